/* POST /v1/orders: admit, reserve, authorise, record the outcome. */
#pragma once

#include "common/base/settings.h"
#include "common/http/server.h"

extern const Setting checkout_settings[];

const Problem *check_out(Request *request);
