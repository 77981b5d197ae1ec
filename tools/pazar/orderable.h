#pragma once

#include <jansson.h>

#include "common/base/problem.h"

/*
 * Prices reach the order service by event. This returns once it can price all the `lines`, an
 * array of {sku, quantity}. It places nothing: its checkout confirms an impossible total.
 */
const Problem *wait_until_orderable(json_t *lines);
