/* The demo shop: the requests in deploy/demo, replayed once through the gateway. */
#pragma once

#include "common/base/problem.h"

/* Changes the home's state, without saving it. */
void seed_set_wanted(bool wanted);

/* Returns when the goods can be bought. If it fails, the shop is still wanted the next time. */
const Problem *seed_if_wanted(void);
