#include "common/takeover/schedule.h"

#include <glib.h>
#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "common/base/buffer.h"

enum {
    MAX_STEPS = 100
};

int64_t order_bucket(const char *order_id)
{
    unsigned char digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, (const unsigned char *)order_id, strlen(order_id));
    uint32_t head;
    memcpy(&head, digest, sizeof head);
    return GUINT32_FROM_BE(head) % 100;
}

TakeoverSchedule *schedule_of_all_orders(void)
{
    TakeoverStep *step = takeover_step_new();
    step->percent = 100;
    TakeoverSchedule *schedule = takeover_schedule_new();
    APPEND(schedule, steps, step);
    return schedule;
}

/* Says what is wrong with the step, or gives NULL. `previous` is NULL for the first. */
static const char *read_step(const char *text, const TakeoverStep *previous, TakeoverStep *step)
{
    g_auto(GStrv) parts = g_regex_split_simple("\\s+from\\s+", text, 0, 0);
    guint count = g_strv_length(parts);
    if (count < 1 || count > 2 || !text_to_integer(parts[0], &step->percent))
        return "is not like \"25\" or \"25 from 2027-03-01T09:00:00Z\"";
    if (step->percent < 0 || step->percent > 100)
        return "is not a percentage from 0 to 100";
    if (!previous)
        return count == 1 ? NULL : "needs a percentage before it, for the earlier orders";
    if (count == 1)
        return "does not say from when";
    if (!time_parse(parts[1], &step->since))
        return "needs a time with an offset, such as 2027-03-01T09:00:00Z";
    return step->since > previous->since ? NULL : "is not later than the step before it";
}

const Problem *schedule_parse(const char *text, TakeoverSchedule **parsed)
{
    g_auto(GStrv) steps = g_strsplit(text, ",", 0);
    if (!g_utf8_validate(text, -1, NULL) || !steps[0] || g_strv_length(steps) > MAX_STEPS)
        return problem_new(422, "invalid_setting", "takeover takes 1 to %d steps, as plain text.",
                           MAX_STEPS);

    TakeoverSchedule *schedule = takeover_schedule_new();
    for (size_t i = 0; steps[i]; i++) {
        TakeoverStep *step = takeover_step_new();
        const char *flaw = read_step(g_strstrip(steps[i]), i ? schedule->steps[i - 1] : NULL, step);
        if (flaw)
            return problem_new(422, "invalid_setting", "In takeover, the step \"%s\" %s.", steps[i],
                               flaw);
        APPEND(schedule, steps, step);
    }
    *parsed = schedule;
    return NULL;
}

const char *schedule_format(const TakeoverSchedule *schedule)
{
    Buffer text = {0};
    buffer_add_integer(&text, schedule->steps[0]->percent);
    for (size_t i = 1; i < schedule->n_steps; i++)
        buffer_add_format(&text, ", %" PRId64 " from %s", schedule->steps[i]->percent,
                          time_format(schedule->steps[i]->since));
    return buffer_text(&text);
}

int64_t schedule_percent_at(const TakeoverSchedule *schedule, Time time)
{
    size_t at = schedule->n_steps - 1;
    while (at > 0 && schedule->steps[at]->since > time)
        at--;
    return schedule->steps[at]->percent;
}

static Time first_step_unlike(const TakeoverSchedule *schedule, const TakeoverSchedule *other)
{
    for (size_t i = 0; i < schedule->n_steps; i++) {
        const TakeoverStep *step = schedule->steps[i];
        if (step->percent != schedule_percent_at(other, step->since))
            return step->since;
    }
    return NEVER;
}

Time schedules_part_at(const TakeoverSchedule *left, const TakeoverSchedule *right)
{
    return MIN(first_step_unlike(left, right), first_step_unlike(right, left));
}
