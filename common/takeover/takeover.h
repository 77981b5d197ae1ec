/*
 * Shares a service's orders with a monolith, as docs/takeover.md describes. Decisions read the
 * schedule from the database, so replicas agree even while their settings differ.
 */
#pragma once

#include "common/base/settings.h"
#include "common/store/change.h"
#include "proto/order_events.pb-c.h"

extern const Setting takeover_settings[];

/*
 * Records the setting, unless that would move a placed order. `orders` has a row for each. A
 * standby only checks it, and records it at the switch.
 */
const Problem *takeover_start(const Aggregate *orders);

/* True if the order is Pazar's, and false if it is the monolith's. */
bool takeover_includes(Change *change, const OrderSummary *order);

/* True if no order, whenever it was placed, is the monolith's. */
bool takeover_includes_all(Change *change);

/* The decision behind takeover_start. */
typedef struct TakeoverEdit {
    const char *setting;
    /* The service has already acted on orders. */
    bool has_orders;
    /* Say whether it would be taken, and record nothing. */
    bool is_trial;
} TakeoverEdit;

Decision takeover_record;
