#include "common/service/shop.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

Shop shop = {"Pazar", "", "TRY", "Europe/Istanbul", "en", true};

const Setting shop_settings[] = {
    {"shop-name", "The shop's name, as buyers see it.", "Pazar", .text = &shop.name},
    {"shop-url", "The gateway's address, as buyers reach it.", NULL, .text = &shop.url},
    {"currency", "The shop's one currency (ISO 4217).", "TRY", .text = &shop.currency},
    {"time-zone", "The zone in which the shop's days begin (IANA).", "Europe/Istanbul",
     .text = &shop.time_zone},
    {"language", "The language of e-mails to buyers who chose none.", "en", .text = &shop.language,
     .choices = "en|tr"},
    {"prices-include-tax", "Whether tax is inside prices, or is added to them.", "true",
     .flag = &shop.prices_include_tax},
    {0},
};

const Problem *shop_check(void)
{
    if (!g_regex_match_simple("^[A-Z]{3}$", shop.currency, G_REGEX_DOLLAR_ENDONLY, 0))
        return problem_new(422, "bad_setting", "The setting currency must be a code such as TRY.");

    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier(shop.time_zone);
    if (!zone)
        return problem_new(422, "bad_setting",
                           "The setting time-zone must be a zone such as Europe/Istanbul.");

    if (!g_regex_match_simple("^https?://\\S*[^/\\s]$", shop.url, G_REGEX_DOLLAR_ENDONLY, 0))
        return problem_new(422, "bad_setting",
                           "The setting shop-url must begin with http:// or https://, and not "
                           "end with a slash.");
    return NULL;
}

int shop_currency_digits(void)
{
    if (strstr("BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF", shop.currency))
        return 0;
    return strstr("BHD IQD JOD KWD LYD OMR TND", shop.currency) ? 3 : 2;
}

const char *shop_format_amount(int64_t amount)
{
    static const int64_t units[] = {1, 10, 100, 1000};

    int digits = shop_currency_digits();
    if (digits == 0)
        return text_format("%" PRId64, amount);
    return text_format("%s%" PRId64 ".%0*" PRId64, amount < 0 ? "-" : "",
                       imaxabs(amount / units[digits]), digits, imaxabs(amount % units[digits]));
}
