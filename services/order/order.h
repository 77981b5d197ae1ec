/* The order aggregate, and what every use case needs to know about it. */
#pragma once

#include "common/events/event.h"
#include "services/order/state.pb-c.h"

extern const Aggregate orders;

/* Its checkout has no outcome yet: it is `pending` or `requires_action`. False for NULL. */
bool order_is_open(const Order *order);

/* Its checkout succeeded, whatever came after. False for NULL. */
bool order_was_placed(const Order *order);

bool order_is_cancelling(const Order *order);
bool order_is_cancelled(const Order *order);

/* Locks the order. NULL unless it was placed. */
Order *order_get_placed(Change *change, const char *id);

/* The one place that sets `status`, from the facts. Call it after changing them. */
void order_update_status(Order *order);

void order_publish(Change *change, const Order *order, const void *event);
