#pragma once

#include "common/base/settings.h"

typedef struct Config {
    const char *listen;
    const char *smtp_listen;
    const char *data_file;
    const char *public_url;
    const char *shop_url;
    const char *stripe_key;
    const char *stripe_webhook_secret;
    const char *easypost_key;
    const char *easypost_webhook_secret;
} Config;

extern Config config;
extern const Setting config_settings[];
