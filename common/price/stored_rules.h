/* Price rules in a service's own PostgreSQL, in a table `price_rules` with no extra columns. */
#pragma once

#include "common/cache/cache.h"
#include "common/events/event.h"
#include "common/price/price.h"

extern const Aggregate price_rules;

/* Keeps a service's copy: {"pricing.rules", &price_rule__descriptor, on_price_rule}. */
const Problem *on_price_rule(Change *change, const Event *event);

/* A RuleLookup whose source is a Change. */
const PriceRule *lookup_stored_rule(void *change, const char *key);

/* The loader of a Cache of rules. Each rule is tagged with its own key. */
const Problem *load_stored_rules(CacheLoad *loads, size_t count);
