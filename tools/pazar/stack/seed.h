#pragma once

#include "common/base/problem.h"

/* Replays the requests in deploy/demo through the gateway, and returns when its goods can be bought. */
const Problem *seed_demo_shop(void);
