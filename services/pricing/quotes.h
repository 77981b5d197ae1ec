/* What buyers ask, all of it answered from the caches, and the route that fills them. */
#pragma once

#include "common/http/server.h"

Handler get_quote, post_quote, get_public_sheet, get_public_shipping_methods, warm_caches;

/* Answers a guest's GET /v1/quote if this process has it rendered. It never waits. */
bool reply_with_rendered_quote(Request *request);
