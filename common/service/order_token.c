#include "common/service/order_token.h"

#include "common/base/secret.h"

static const char *secret;

const Setting order_token_settings[] = {
    {"order-token-secret", "Signs orders' tokens. Changing it ends every guest's link.", NULL,
     .text = &secret, .min = MIN_SECRET_LENGTH},
    {0},
};

const char *order_token(const char *order_id)
{
    return hex_of(signature_of(bytes_of(secret), bytes_of(order_id)));
}
