/* Applies a service's subscriptions through the store, once each. Private to common. */
#pragma once

#include "common/base/settings.h"
#include "common/events/feed.h"
#include "proto/dead_letters.pb-c.h"

extern const Setting consumer_settings[];

/* `table` must last. */
void consumer_start(const Subscription *table, bool starts_now);

/* The table that `feed` serves, or NULL if it is not the consumer's. */
const Subscription *consumer_subscriptions(const Feed *feed);

/*
 * Applies a parked event again, or else gives it up, and then lets its key's waiting events go
 * on. Returns why it failed again, in which case they keep waiting.
 */
const Problem *consumer_resolve(Change *change, const DeadLetter *letter, bool replays);
