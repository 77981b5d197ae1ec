#include "common/base/settings.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <stdckdint.h>
#include <string.h>
#include <unistd.h>

#include "common/base/scope.h"

static const struct {
    const char *name;
    int64_t milliseconds;
} units[] = {{"ms", 1}, {"s", SECONDS}, {"m", MINUTES}, {"h", HOURS}, {"d", DAYS}};

bool duration_parse(const char *text, int64_t *milliseconds)
{
    size_t digits = strspn(text, "0123456789");
    int64_t count = 0;
    if (!text_to_integer(text_from((Bytes){text, digits}), &count))
        return false;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (g_ascii_strcasecmp(text + digits, units[i].name) == 0)
            return !ckd_mul(milliseconds, count, units[i].milliseconds);
    }
    return false;
}

static const char *variable_of(const Setting *setting)
{
    g_autofree char *upper = g_ascii_strup(setting->name, -1);
    return g_strdelimit(text_format("PAZAR_%s", upper), "-", '_');
}

static const Problem *refuse(const Setting *setting, const char *complaint)
{
    return problem_new(422, "bad_setting", "The setting %s (%s) %s.", setting->name,
                       variable_of(setting), complaint);
}

static bool is_one_of(const char *value, const char *choices)
{
    g_auto(GStrv) list = g_strsplit(choices, "|", -1);
    return g_strv_contains((const char *const *)list, value);
}

/* A duration is spelt in the largest unit that fits it exactly. */
static const char *spell(const Setting *setting, int64_t value)
{
    if (!setting->duration)
        return text_format("%" PRId64, value);

    size_t unit = value ? COUNT_OF(units) - 1 : 0;
    while (value % units[unit].milliseconds)
        unit--;
    return text_format("%" PRId64 "%s", value / units[unit].milliseconds, units[unit].name);
}

static const Problem *check_bounds(const Setting *setting, int64_t value)
{
    if (value < setting->min)
        return refuse(setting, text_format("must be at least %s", spell(setting, setting->min)));
    if (setting->max && value > setting->max)
        return refuse(setting, text_format("must be at most %s", spell(setting, setting->max)));
    return NULL;
}

static const Problem *assign(const Setting *setting, const char *value)
{
    if (!setting->fallback && text_is_empty(value))
        return refuse(setting, "is required");

    if (setting->number) {
        if (!text_to_integer(value, setting->number))
            return refuse(setting, "must be a whole number");
        return check_bounds(setting, *setting->number);
    }
    if (setting->duration) {
        if (!duration_parse(value, setting->duration))
            return refuse(setting, "must be a duration such as 300ms, 5s, 10m, 6h or 7d");
        return check_bounds(setting, *setting->duration);
    }
    if (setting->flag) {
        g_autofree char *word = g_ascii_strdown(value, -1);
        *setting->flag = is_one_of(word, "true|yes|on|1");
        bool is_known = *setting->flag || is_one_of(word, "false|no|off|0");
        return is_known ? NULL : refuse(setting, "must be true or false");
    }
    if (!g_utf8_validate(value, -1, NULL))
        return refuse(setting, "must be UTF-8");
    if (*value && (int64_t)strlen(value) < setting->min)
        return refuse(setting,
                      text_format("must have at least %" PRId64 " characters", setting->min));
    if (setting->choices && !is_one_of(value, setting->choices))
        return refuse(setting, text_format("must be one of %s", setting->choices));
    *setting->text = text_copy(value);
    return NULL;
}

static const Setting *find_option(const Setting *const *tables, const char *option)
{
    for (; *tables; tables++) {
        for (const Setting *setting = *tables; setting->name; setting++) {
            if (g_str_has_prefix(option, "--") && text_equal(option + 2, setting->name))
                return setting;
        }
    }
    return NULL;
}

/* Takes --name=value and --name value; a flag alone is true. */
static const Problem *read_options(const Setting *const *tables, int argc, char **argv,
                                   GHashTable *given)
{
    for (int i = 1; i < argc; i++) {
        const char *equals = strchrnul(argv[i], '=');
        const char *option = text_from((Bytes){argv[i], equals - argv[i]});
        const Setting *setting = find_option(tables, option);
        if (!setting)
            return problem_new(422, "bad_setting", "There is no option %s. Try --help.", option);
        if (!*equals && !setting->flag && i + 1 == argc)
            return refuse(setting, "needs a value");

        const char *value = "true";
        if (*equals)
            value = equals + 1;
        else if (!setting->flag)
            value = argv[++i];
        g_hash_table_insert(given, (void *)setting->name, (void *)value);
    }
    return NULL;
}

const Problem *settings_load(const Setting *const *tables, int argc, char **argv)
{
    g_autoptr(GHashTable) given = g_hash_table_new(g_str_hash, g_str_equal);
    const Problem *problem = read_options(tables, argc, argv, given);
    for (; *tables && !problem; tables++) {
        for (const Setting *setting = *tables; setting->name && !problem; setting++) {
            const char *value = g_hash_table_lookup(given, setting->name);
            if (!value)
                value = g_getenv(variable_of(setting));
            problem = assign(setting, value ? value : setting->fallback);
        }
    }
    return problem;
}

static const char *limits_of(const Setting *setting)
{
    if (setting->choices)
        return text_format(" One of %s.", setting->choices);
    if (setting->max)
        return text_format(" From %s to %s.", spell(setting, setting->min),
                           spell(setting, setting->max));
    return setting->min > 1 ? text_format(" At least %s.", spell(setting, setting->min)) : "";
}

void settings_describe(const Setting *const *tables, FILE *output)
{
    for (; *tables; tables++) {
        for (const Setting *setting = *tables; setting->name; setting++) {
            const char *fallback = "required";
            if (setting->fallback)
                fallback = text_format("default: %s", text_or(setting->fallback, "none"));
            fprintf(output, "  --%s, %s (%s)\n      %s%s\n", setting->name, variable_of(setting),
                    fallback, setting->help, limits_of(setting));
        }
    }
}

const Problem *setting_check_file(const char *name, const char *path)
{
    if (!*path || access(path, R_OK) == 0)
        return NULL;
    return problem_new(422, "bad_setting", "The setting %s cannot be read: %s.", name,
                       g_strerror(errno));
}
