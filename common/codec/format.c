#include "common/codec/format.h"

#include <glib.h>
#include <string.h>

#include "common/base/scope.h"
#include "common/base/text.h"

enum {
    MAX_EMAIL_LENGTH = 254,
    MAX_MAILBOX_LENGTH = 64,
};

/* ISO 3166-1, and XK, which carriers use for Kosovo. */
static const char countries[] =
    "AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ "
    "BR BS BT BV BW BY BZ CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM "
    "DO DZ EC EE EG EH ER ES ET FI FJ FK FM FO FR GA GB GD GE GF GG GH GI GL GM GN GP GQ GR GS "
    "GT GU GW GY HK HM HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE JM JO JP KE KG KH KI KM KN "
    "KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO MP MQ "
    "MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM "
    "PN PR PS PT PW PY QA RE RO RS RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV "
    "SX SY SZ TC TD TF TG TH TJ TK TL TM TN TO TR TT TV TW TZ UA UG UM US UY UZ VA VC VE VG VI "
    "VN VU WF WS XK YE YT ZA ZM ZW";

static bool is_country(const char *text)
{
    return strlen(text) == 2 && !strchr(text, ' ') && strstr(countries, text);
}

/* Refuses quoted mailboxes and comments: what passes is one address in any header or envelope. */
static bool is_email(const char *text)
{
    const char *at = strchr(text, '@');
    size_t length = strlen(text);
    if (!at || at == text || at - text > MAX_MAILBOX_LENGTH || length > MAX_EMAIL_LENGTH)
        return false;

    const char *domain = at + 1;
    bool has_stray_dot = text[0] == '.' || at[-1] == '.' || domain[0] == '.' ||
                         text[length - 1] == '.' || strstr(text, "..");
    return !has_stray_dot && strchr(domain, '.') && !strpbrk(text, " \"(),:;<>[\\]") &&
           !strpbrk(domain, "@!#$%&'*+/=?^`{|}~");
}

static bool is_url(const char *text)
{
    g_autoptr(GUri) uri = g_uri_parse(text, G_URI_FLAGS_ENCODED, NULL);
    if (!uri || text_is_empty(g_uri_get_host(uri)) || strchr(text, ' '))
        return false;
    const char *scheme = g_uri_get_scheme(uri);
    return text_equal(scheme, "http") || text_equal(scheme, "https");
}

static bool is_uuid(const char *text)
{
    return g_uuid_string_is_valid(text);
}

static bool is_date(const char *text)
{
    Time midnight = 0;
    return strlen(text) == strlen("2027-01-31") &&
           time_parse(text_format("%sT00:00:00Z", text), &midnight);
}

static const struct {
    const char *name;
    bool (*fits)(const char *text);
    const char *complaint;
} formats[] = {
    {"email", is_email, "Must be an e-mail address."},
    {"country", is_country, "Must be a two-letter ISO 3166 country code, such as TR."},
    {"url", is_url, "Must be an http or https URL."},
    {"uuid", is_uuid, "Must be a UUID."},
    {"date", is_date, "Must be a date such as 2027-01-31."},
};

const char *format_complaint(const char *format, const char *text)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (text_equal(format, formats[i].name))
            return formats[i].fits(text) ? NULL : formats[i].complaint;
    }
    return NULL;
}

const char *format_tidy(const char *format, const char *text)
{
    if (text_equal(format, "email"))
        return g_strstrip(text_copy(text));
    if (text_equal(format, "country"))
        return scope_own(g_ascii_strup(text, -1), g_free);
    return text;
}
