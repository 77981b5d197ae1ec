/* Windows on order's own copy of the price rules. Neither changes anything. */
#pragma once

#include "common/http/server.h"

const Problem *check_rules(Request *request);
const Problem *quote_from_own_rules(Request *request);
