#include "common/takeover/takeover.h"

#include "common/takeover/schedule.h"

#define SCHEDULE_KEY "schedule"

/* Orders are timed by another machine's clock, so the next moments count as past. */
#define NOTICE (1 * MINUTES)

static const Aggregate takeover = {.table = "takeover", .type = &takeover_schedule__descriptor};

static bool is_finished(const TakeoverSchedule *schedule, Time now)
{
    const TakeoverStep *last = schedule->steps[schedule->n_steps - 1];
    return last->percent == 100 && last->since <= now;
}

static const Problem *check_edit(const TakeoverSchedule *before, const TakeoverSchedule *wanted,
                                 Time now)
{
    if (schedules_part_at(before, wanted) >= now + NOTICE)
        return NULL;
    return problem_new(422, "invalid_setting",
                       "A takeover of \"%s\" would move placed orders to the other side. The "
                       "schedule in force is \"%s\". Keep it as it is up to %s, and change only "
                       "what comes later.",
                       schedule_format(wanted), schedule_format(before), time_format(now + NOTICE));
}

const Problem *takeover_record(Change *change, void *input)
{
    const TakeoverEdit *edit = input;
    const TakeoverSchedule *recorded = change_get(change, &takeover, SCHEDULE_KEY);
    if (text_is_empty(edit->setting) && (!recorded || is_finished(recorded, change_now(change))))
        return NULL;

    TakeoverSchedule *wanted;
    const Problem *problem = schedule_parse(text_or(edit->setting, "100"), &wanted);
    if (!problem && (recorded || edit->has_orders))
        problem =
            check_edit(recorded ? recorded : schedule_of_all_orders(), wanted, change_now(change));
    if (!problem && !edit->is_trial)
        change_put(change, &takeover, SCHEDULE_KEY, wanted);
    return problem;
}

bool takeover_includes(Change *change, const OrderSummary *order)
{
    const TakeoverSchedule *schedule = change_peek(change, &takeover, SCHEDULE_KEY);
    return !schedule || order_bucket(order->id) < schedule_percent_at(schedule, order->placed_at);
}

bool takeover_includes_all(Change *change)
{
    const TakeoverSchedule *schedule = change_peek(change, &takeover, SCHEDULE_KEY);
    return !schedule || schedules_part_at(schedule, schedule_of_all_orders()) == NEVER;
}
