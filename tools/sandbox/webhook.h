#pragma once

#include "common/http/client.h"

/* Gives the header that signs `body`. It is called again for each attempt. */
typedef Pair WebhookSigner(const char *body);

/* Posts to the shop in the background, again and again until it answers 2xx. */
void webhook_send(const char *path, const char *body, WebhookSigner *sign);
