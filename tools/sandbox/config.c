#include "tools/sandbox/config.h"

Config config;

const Setting config_settings[] = {
    {"listen", "Where the APIs and pages are served, as host:port.", .text = &config.listen},
    {"smtp-listen", "Where mail is accepted, as host:port.", .text = &config.smtp_listen},
    {"data-file", "The journal that keeps the ledger.", .text = &config.data_file},
    {"public-url", "How a browser reaches the sandbox. Empty is http://LISTEN.", "",
     .text = &config.public_url},
    {"shop-url", "The gateway that gets the webhooks. Empty sends none.", "",
     .text = &config.shop_url},
    {"stripe-key", "The secret key that payment calls must carry.", .text = &config.stripe_key},
    {"stripe-webhook-secret", "Signs payment webhooks.", .text = &config.stripe_webhook_secret},
    {"easypost-key", "The API key that carrier calls must carry.", .text = &config.easypost_key},
    {"easypost-webhook-secret", "Signs carrier webhooks.", .text = &config.easypost_webhook_secret},
    {0},
};
