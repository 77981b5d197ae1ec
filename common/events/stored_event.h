/* An event, and the message that keeps it. Each borrows the other's memory. */
#pragma once

#include "common/events/event.h"
#include "proto/dead_letters.pb-c.h"

StoredEvent *event_to_stored(const Event *event);
Event event_from_stored(const StoredEvent *stored);
