/* Rules as quotes read them: through the caches, all that a request needs in one go. */
#pragma once

#include "common/cache/cache.h"
#include "common/price/price.h"

/* These may wait. */
const Problem *rules_preload(RuleKeys keys);
const Problem *cached_rule(const char *key, const PriceRule **rule);

/*
 * Prices the request as of now. `price_list` may be NULL. What is cold costs one trip to Redis
 * and one query for each key space.
 */
const Problem *price_from_cache(const QuoteRequest *request, const char *price_list,
                                Priced *priced);

/* Whatever is cached is tagged with the keys of the rules that it was made from. */
CacheTagger tag_changed_rule;
