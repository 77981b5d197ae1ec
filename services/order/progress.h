/* Follows a placed order through payment and shipping. Events may come in any order, and twice. */
#pragma once

#include "common/events/event.h"

const Problem *on_payment_captured(Change *change, const Event *event);
const Problem *on_label_created(Change *change, const Event *event);
const Problem *on_label_voided(Change *change, const Event *event);
const Problem *on_production_started(Change *change, const Event *event);
const Problem *on_shipment_dispatched(Change *change, const Event *event);
const Problem *on_shipment_tracked(Change *change, const Event *event);
const Problem *on_shipment_delivered(Change *change, const Event *event);
