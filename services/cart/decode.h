#pragma once

#include "common/events/event.h"

/*
 * The event's message, or NULL if it is of another type. Cart has no database to park an event
 * in, so one that does not decode is logged, counted and passed over.
 */
const void *decode_event(const Event *event, const MessageType *type);
