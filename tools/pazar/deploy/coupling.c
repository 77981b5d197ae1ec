#include "tools/pazar/deploy/coupling.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/scope.h"
#include "tools/pazar/print.h"

typedef struct Couple {
    const char *first;
    const char *second;
    int together;
    int either;
} Couple;

static const char *day_of(Time time)
{
    g_autoptr(GDateTime) local = g_date_time_new_from_unix_local(time / SECONDS);
    return local ? scope_own(g_date_time_format(local, "%F"), g_free) : "";
}

/* Starting the same binary again, as for a new setting, ships nothing. */
static bool ships(const json_t *entry)
{
    const char *binary = json_text(entry, "binary");
    return text_equal(json_text(entry, "action"), "deploy") &&
           text_equal(json_text(entry, "outcome"), "done") &&
           !(*binary && text_equal(binary, json_text(entry, "from_binary")));
}

/* {service: {day: true}} */
static json_t *days_by_service(const json_t *history, Time since, json_t *all_days)
{
    json_t *services = json_object();
    for (size_t i = 0; i < json_array_size(history); i++) {
        const json_t *entry = json_array_get(history, i);
        Time time = 0;
        if (!ships(entry) || !time_parse(json_text(entry, "time"), &time) || time < since)
            continue;

        const char *service = json_text(entry, "service");
        if (!json_object_get(services, service))
            json_object_set_new(services, service, json_object());
        json_object_set_new(json_object_get(services, service), day_of(time), json_true());
        json_object_set_new(all_days, day_of(time), json_true());
    }
    return services;
}

static Couple couple_of(json_t *services, const char *first, const char *second)
{
    json_t *firsts = json_object_get(services, first), *seconds = json_object_get(services, second);
    json_t *either = json_copy(firsts);
    json_object_update(either, seconds);
    int both = (int)(json_object_size(firsts) + json_object_size(seconds));
    return (Couple){first, second, both - (int)json_object_size(either),
                    (int)json_object_size(either)};
}

static int percent_of(const Couple *couple)
{
    return 100 * couple->together / couple->either;
}

static int most_coupled_first(const void *left_couple, const void *right_couple)
{
    const Couple *left = left_couple, *right = right_couple;
    int order = percent_of(right) - percent_of(left);
    if (!order)
        order = strcmp(left->first, right->first);
    return order ? order : strcmp(left->second, right->second);
}

json_t *coupling_find(const json_t *history, Time since, int *days)
{
    json_t *all_days = json_object();
    json_t *services = days_by_service(history, since, all_days);
    *days = (int)json_object_size(all_days);

    Couple *couples = NULL;
    size_t count = 0;
    for (void *a = json_object_iter(services); a; a = json_object_iter_next(services, a)) {
        for (void *b = json_object_iter(services); b; b = json_object_iter_next(services, b)) {
            Couple couple = couple_of(services, json_object_iter_key(a), json_object_iter_key(b));
            if (strcmp(couple.first, couple.second) < 0 && couple.together >= COUPLING_LEAST_DAYS &&
                percent_of(&couple) >= COUPLING_LEAST_PERCENT)
                PUSH(couples, count, couple);
        }
    }
    if (count)
        qsort(couples, count, sizeof(Couple), most_coupled_first);

    json_t *found = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(
            found, json_pack("{s:[s, s], s:i, s:i, s:i}", "services", couples[i].first,
                             couples[i].second, "days_together", couples[i].together, "days_either",
                             couples[i].either, "percent", percent_of(&couples[i])));
    return found;
}
