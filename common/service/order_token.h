/*
 * The token that lets a guest see an order. It is a signature of the order's id, so order and
 * notification can both make it, and it is neither stored nor sent in an event.
 */
#pragma once

#include "common/base/settings.h"

extern const Setting order_token_settings[];

const char *order_token(const char *order_id);
