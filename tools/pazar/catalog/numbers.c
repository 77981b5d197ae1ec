#include "tools/pazar/catalog/numbers.h"

#include <string.h>

#include "common/codec/decimal.h"
#include "tools/pazar/command.h"

#define DIGITS "0123456789"

/* A number taken apart. Its digits keep their points and commas, and any other gap is a space. */
typedef struct Written {
    char digits[40];
    bool is_negative;
    const char *unit;
} Written;

static bool is_gap(gunichar character)
{
    return g_unichar_isspace(character) || character == '\'' || character == 0x2019;
}

static bool take_apart(const char *text, Written *written)
{
    *written = (Written){.unit = ""};
    const char *first = text + strcspn(text, DIGITS ".,");
    const char *end = text + strlen(text);
    while (end > first && !g_ascii_isdigit(end[-1]))
        end--;
    if (end == first || (size_t)(end - first) >= sizeof written->digits)
        return false;

    Buffer unit = {0};
    char *out = written->digits;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (at >= first && at < end)
            *out++ = (char)(is_gap(character) ? ' ' : *at);
        else if (at < first && (character == '-' || character == 0x2212))
            written->is_negative = true;
        else if (!is_gap(character) && !(at < first && character == '+'))
            buffer_add(&unit, at, (size_t)(g_utf8_next_char(at) - at));
    }
    written->unit = buffer_text(&unit);
    return true;
}

/* Groups are of three digits, or of two before the last as in India, behind one kind of gap. */
static bool is_whole_part(const char *start, const char *end)
{
    const char *at = start + strspn(start, DIGITS);
    if (at == end)
        return true;
    if (at == start || at - start > 3 || *start == '0' || !strchr("., ", *at))
        return false;

    for (char gap = *at; *at == gap;) {
        size_t length = strspn(at + 1, DIGITS);
        at += length + 1;
        if (at == end)
            return length == 3;
        if (length != 3 && !(length == 2 && gap == ','))
            return false;
    }
    return false;
}

/* The number as JSON spells it if `mark` is its decimal mark, or NULL if it cannot be. */
static const char *read_with(const Written *written, char mark)
{
    const char *digits = written->digits;
    const char *end = strchrnul(digits, mark);
    const char *fraction = *end ? end + 1 : "0";
    if (!is_whole_part(digits, end) || fraction[strspn(fraction, DIGITS)])
        return NULL;

    Buffer plain = {0};
    for (const char *at = digits + strspn(digits, "0"); at < end; at++)
        if (g_ascii_isdigit(*at))
            buffer_add_char(&plain, *at);
    return text_format("%s%s.%s", written->is_negative ? "-" : "",
                       text_or(buffer_text(&plain), "0"), fraction);
}

/* 2.5E+03 has no thousands, so either mark is a decimal one. */
static const char *read_scientific(const Written *written)
{
    return g_strdelimit(text_format("%s%s", written->is_negative ? "-" : "", written->digits), ",",
                        '.');
}

void number_observe(NumberStyle *style, const char *text)
{
    Written written;
    if (!strpbrk(text, ".,") || !take_apart(text, &written))
        return;

    bool fits_point = read_with(&written, '.') != NULL;
    bool fits_comma = read_with(&written, ',') != NULL;
    style->shows_point |= fits_point && !fits_comma;
    style->shows_comma |= fits_comma && !fits_point;
}

/*
 * For 1.250 and 1,250. The rest of the file can show that the mark parts thousands. That it is a
 * decimal mark is believed only where three decimals make sense.
 */
static char settle_mark(const NumberStyle *style, const Written *written, int decimals)
{
    if (style->shows_point == style->shows_comma)
        return '\0';

    char mark = style->shows_point ? '.' : ',';
    return (char)(decimals >= 3 || !strchr(written->digits, mark) ? mark : '\0');
}

static const Problem *scale(const char *plain, int decimals, int64_t *scaled)
{
    switch (plain ? decimal_parse(bytes_of(plain), decimals, scaled) : DECIMAL_MALFORMED) {
    case DECIMAL_EXACT:
        return NULL;
    case DECIMAL_TOO_PRECISE:
        return decimals ? problem_failed("has more than %d decimals.", decimals)
                        : problem_failed("is not a whole number.");
    case DECIMAL_TOO_LARGE:
        return problem_failed("is too large.");
    default:
        return problem_failed("is not a number.");
    }
}

const Problem *number_read(const NumberStyle *style, const char *text, int decimals, Number *number)
{
    Written written;
    if (!take_apart(text, &written))
        return problem_failed("is not a number.");

    number->unit = written.unit;
    if (strpbrk(written.digits, "Ee"))
        return scale(read_scientific(&written), decimals, &number->scaled);

    char mark = style->given_mark;
    if (!mark) {
        const char *with_point = read_with(&written, '.');
        const char *with_comma = read_with(&written, ',');
        mark = with_point ? '.' : ',';
        if (with_point && with_comma && !text_equal(with_point, with_comma))
            mark = settle_mark(style, &written, decimals);
    }
    if (!mark)
        return problem_failed("is ambiguous: its mark may part thousands or decimals. Write it "
                              "without, or give --decimal point or --decimal comma.");

    return scale(read_with(&written, mark), decimals, &number->scaled);
}
