/* Hears of orders, and passes each piece of news on once. */
#pragma once

#include "common/events/event.h"

extern const Aggregate notices;

EventHandler on_order_placed;
EventHandler on_order_shipped;
EventHandler on_order_delivered;
EventHandler on_order_cancelled;
EventHandler on_order_refunded;

bool names_include(const char *const *names, size_t count, const char *name);
