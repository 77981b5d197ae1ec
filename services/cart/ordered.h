#pragma once

#include "common/events/feed.h"

/* Takes each placed order's lines out of the cart that it names. */
extern const Feed placed_orders;
