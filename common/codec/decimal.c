#include "common/codec/decimal.h"

#include <glib.h>
#include <stdckdint.h>

/* Beyond the length of any input, so that no run of zeros can bring the number back in range. */
static const int64_t huge_exponent = INT64_C(1) << 40;

static const char *skip_digits(const char *at, const char *end)
{
    while (at < end && g_ascii_isdigit(*at))
        at++;
    return at;
}

size_t decimal_length(Bytes text)
{
    const char *start = text.data;
    const char *end = start + text.length;
    const char *digits = start + (start < end && *start == '-');
    const char *at = skip_digits(digits, end);
    if (at == digits || (*digits == '0' && at - digits > 1))
        return 0;

    if (at < end && *at == '.') {
        digits = at + 1;
        at = skip_digits(digits, end);
    }
    if (at > digits && at < end && g_ascii_tolower(*at) == 'e') {
        digits = at + 1;
        digits += digits < end && (*digits == '+' || *digits == '-');
        at = skip_digits(digits, end);
    }
    return at > digits ? (size_t)(at - start) : 0;
}

static int64_t read_exponent(const char *letter, const char *end)
{
    int64_t exponent = 0;
    for (const char *at = letter; at < end; at++) {
        if (g_ascii_isdigit(*at))
            exponent = MIN(exponent * 10 + (*at - '0'), huge_exponent);
    }
    return letter < end && letter[1] == '-' ? -exponent : exponent;
}

static bool append_digit(int64_t *number, int digit)
{
    return !ckd_mul(number, *number, 10) && !ckd_add(number, *number, digit);
}

DecimalResult decimal_parse(Bytes text, int decimals, int64_t *scaled)
{
    if (text.length == 0 || decimal_length(text) != text.length)
        return DECIMAL_MALFORMED;

    const char *start = text.data;
    const char *end = start + text.length;
    int sign = *start == '-' ? -1 : 1;
    const char *digits = start + (sign < 0);
    const char *point = skip_digits(digits, end);
    const char *letter = point < end && *point == '.' ? skip_digits(point + 1, end) : point;

    int64_t whole_digits = (point - digits) + read_exponent(letter, end) + decimals;
    int64_t number = 0;
    for (const char *at = digits; at < letter; at++) {
        if (at == point)
            continue;
        if (whole_digits-- > 0) {
            if (!append_digit(&number, sign * (*at - '0')))
                return DECIMAL_TOO_LARGE;
        } else if (*at != '0') {
            return DECIMAL_TOO_PRECISE;
        }
    }
    for (; whole_digits > 0 && number != 0; whole_digits--) {
        if (!append_digit(&number, 0))
            return DECIMAL_TOO_LARGE;
    }
    *scaled = number;
    return DECIMAL_EXACT;
}

void decimal_write(Buffer *output, int64_t scaled, int decimals)
{
    for (; decimals > 0 && scaled % 10 == 0; decimals--)
        scaled /= 10;

    char text[48];
    char *start = text + sizeof text;
    uint64_t rest = scaled < 0 ? -(uint64_t)scaled : (uint64_t)scaled;
    for (int place = 0; rest > 0 || place <= decimals; place++, rest /= 10) {
        if (place == decimals && place > 0)
            *--start = '.';
        *--start = (char)('0' + rest % 10);
    }
    if (scaled < 0)
        *--start = '-';
    buffer_add(output, start, (size_t)(text + sizeof text - start));
}

const char *decimal_format(int64_t scaled, int decimals)
{
    Buffer text = {0};
    decimal_write(&text, scaled, decimals);
    return buffer_text(&text);
}
