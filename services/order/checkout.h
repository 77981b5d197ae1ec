/* POST /v1/orders: admit, reserve, authorise, record the outcome. */
#pragma once

#include "common/base/settings.h"
#include "common/http/gate.h"
#include "common/http/server.h"

extern const Setting checkout_settings[];

/* Under overload it refuses checkouts before they have written or reserved anything. */
extern Gate checkout_gate;

void checkout_start(void);

const Problem *check_out(Request *request);
