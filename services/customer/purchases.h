/* Accounts' orders, and the points that they earn. */
#pragma once

#include "common/base/settings.h"
#include "common/events/event.h"
#include "services/customer/state.pb-c.h"

extern const Setting points_settings[];
extern const Aggregate purchases;

EventHandler on_order_placed;
EventHandler on_payment_captured;
EventHandler on_order_shipped;
EventHandler on_order_delivered;
EventHandler on_order_refunded;
EventHandler on_order_cancelled;
