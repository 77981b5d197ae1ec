#pragma once

#include "common/base/problem.h"

/* Replays deploy/demo/shop.jsonl through the gateway, and returns when its goods can be bought. */
const Problem *seed_demo_shop(void);
