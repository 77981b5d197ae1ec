#include <glib.h>
#include <inttypes.h>
#include <math.h>

#include "common/codec/check.h"
#include "common/codec/decimal.h"
#include "common/codec/format.h"

enum {
    MAX_ERRORS = 20,
    MAX_KEY_LENGTH = 255,
};

static void write_pointer(Buffer *pointer, const Place *place)
{
    if (!place)
        return;
    write_pointer(pointer, place->parent);
    buffer_add_char(pointer, '/');
    if (!place->name) {
        buffer_add_integer(pointer, (int64_t)place->index);
        return;
    }
    for (const char *at = place->name; *at; at++) {
        if (*at == '~' || *at == '/')
            buffer_add_text(pointer, *at == '~' ? "~0" : "~1");
        else
            buffer_add_char(pointer, *at);
    }
}

bool checker_is_full(const Checker *checker)
{
    return checker->problem && checker->problem->n_errors >= MAX_ERRORS;
}

void complain(Checker *checker, const Place *place, const char *format, ...)
{
    if (checker_is_full(checker))
        return;

    va_list arguments;
    va_start(arguments, format);
    const char *detail = text_format_list(format, arguments);
    va_end(arguments);

    Buffer pointer = {0};
    write_pointer(&pointer, place);
    if (checker->problem)
        problem_add_field(checker->problem, buffer_text(&pointer), detail);
    else
        checker->problem = problem_in_field(buffer_text(&pointer), "%s", detail);
}

void complain_of_absence(Checker *checker, const Place *place)
{
    complain(checker, place, "Is required.");
}

static bool passes(Checker *checker, const Place *place, const char *complaint)
{
    if (complaint)
        complain(checker, place, "%s", complaint);
    return !complaint;
}

typedef struct Survey {
    int64_t characters;
    bool has_ink;
    bool has_breaks;
    bool has_controls;
} Survey;

static Survey survey_text(const char *text)
{
    Survey survey = {0};
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        survey.characters++;
        if (*at > ' ' && *at <= '~') {
            survey.has_ink = true;
            continue;
        }
        gunichar character = g_utf8_get_char(at);
        bool is_separator = character == 0x2028 || character == 0x2029;
        if (character == '\t' || character == '\n' || character == '\r' || is_separator)
            survey.has_breaks = true;
        else if (g_unichar_iscntrl(character))
            survey.has_controls = true;
        else if (!g_unichar_isspace(character) && !g_unichar_iszerowidth(character))
            survey.has_ink = true;
    }
    return survey;
}

static const char *text_complaint(const Checker *checker, const FieldRule *rule, const char *text)
{
    if (!g_utf8_validate(text, -1, NULL))
        return "Must be UTF-8.";

    Survey survey = survey_text(text);
    int64_t max_length = rule->max_length ? rule->max_length : checker->default_length;
    if (max_length && survey.characters > max_length)
        return text_format("Must have at most %" PRId64 " characters.", max_length);
    if (rule->required && !survey.has_ink)
        return "Must not be blank.";
    if (!rule->format && checker->allows_controls)
        return NULL;
    if (survey.has_controls)
        return "Must not hold control characters.";
    if (survey.has_breaks && !text_equal(rule->format, "multiline"))
        return "Must not hold line breaks or tabs.";
    return rule->format && *text ? format_complaint(rule->format, text) : NULL;
}

bool check_text(Checker *checker, const Place *place, const FieldRule *rule, const char *text)
{
    return passes(checker, place, text_complaint(checker, rule, text ? text : ""));
}

bool check_key(Checker *checker, const Place *place, const FieldRule *rule)
{
    FieldRule key_rule = {.required = true, .max_length = MIN(rule->max_length, MAX_KEY_LENGTH)};
    const char *complaint = text_complaint(checker, &key_rule, place->name);
    if (complaint)
        complain(checker, place, "The name m%s", complaint + 1);
    return !complaint;
}

static const char *bound_complaint(const FieldRule *rule, bool is_below, bool is_above)
{
    if (rule->has_min && is_below)
        return text_format("Must be at least %s.", decimal_format(rule->min, rule->decimals));
    if (rule->has_max && is_above)
        return text_format("Must be at most %s.", decimal_format(rule->max, rule->decimals));
    return NULL;
}

bool check_integer(Checker *checker, const Place *place, const FieldRule *rule, int64_t number)
{
    bool is_below = number < rule->min;
    bool is_above = number > rule->max;
    return passes(checker, place, bound_complaint(rule, is_below, is_above));
}

bool check_double(Checker *checker, const Place *place, const FieldRule *rule, double number)
{
    if (!isfinite(number))
        return passes(checker, place, "Is out of range.");
    bool is_below = number < (double)rule->min;
    bool is_above = number > (double)rule->max;
    return passes(checker, place, bound_complaint(rule, is_below, is_above));
}

static const char *amount_complaint(const FieldRule *rule, size_t amount, int64_t most,
                                    const char *unit)
{
    if (rule->required && amount == 0)
        return "Must not be empty.";
    if (most && (int64_t)amount > most)
        return text_format("Must have at most %" PRId64 " %s.", most, unit);
    return NULL;
}

bool check_size(Checker *checker, const Place *place, const FieldRule *rule, size_t bytes)
{
    return passes(checker, place, amount_complaint(rule, bytes, rule->max_length, "bytes"));
}

bool check_count(Checker *checker, const Place *place, const FieldRule *rule, size_t count)
{
    return passes(checker, place, amount_complaint(rule, count, rule->max_items, "entries"));
}
