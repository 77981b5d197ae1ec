/* The settings that describe the shop, which every service has. */
#pragma once

#include "common/base/settings.h"

typedef struct Shop {
    const char *name;
    /* The gateway as buyers reach it, without a closing slash. */
    const char *url;
    const char *currency;  /* ISO 4217 */
    const char *time_zone; /* IANA */
    const char *language;
    bool prices_include_tax;
} Shop;

extern Shop shop;
extern const Setting shop_settings[];

/* Names the setting whose value makes no sense. */
const Problem *shop_check(void);

/* The digits of the currency's minor unit: 2 for TRY, 0 for JPY, 3 for KWD. */
int shop_currency_digits(void);

/* In major units, such as "1234.50". */
const char *shop_format_amount(int64_t amount);
