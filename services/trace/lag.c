#include "services/trace/lag.h"

#include <glib.h>

#include "common/observe/metrics.h"

static Metric lag_events = {.name = "pazar_consumer_lag_events",
                            .help = "Events that a consumer group has yet to handle.",
                            .labels = {"group", "topic"}};
static Metric lag_seconds = {.name = "pazar_consumer_lag_seconds",
                             .help = "The age of the oldest of them.",
                             .labels = {"group", "topic"}};
static Metric kafka_up = {.name = "pazar_kafka_up",
                          .help = "1 if Kafka last answered about its consumer groups."};

const Problem *lag_read_positions(Positions *positions)
{
    Reading *readings = NULL;
    size_t count = 0;
    for (size_t i = 0; i < fleet_size(); i++) {
        const ServiceProfile *profile = fleet_profile(fleet_member(i));
        for (size_t j = 0; j < profile->n_interests; j++) {
            const Interest *interest = profile->interests[j];
            PUSH(readings, count,
                 ((Reading){interest->group, interest->topic, interest->starts_now}));
        }
    }
    const Problem *problem = positions_read(readings, count, positions);
    metric_set(&kafka_up, NO_LABELS, !problem);
    return problem;
}

ConsumerLag *lag_of(const Positions *positions, const char *group, const char *topic)
{
    ConsumerLag *lag = consumer_lag_new();
    lag->group = group;
    lag->topic = text_or(topic, "");
    for (size_t i = 0; i < positions->count; i++) {
        const Position *position = &positions->items[i];
        if (!text_equal(position->reading->group, group) ||
            (topic && !text_equal(position->reading->topic, topic)))
            continue;

        lag->events += position->end - position->next;
        Time since = position_waiting_since(position);
        if (since)
            lag->seconds = MAX(lag->seconds, (double)(time_now() - since) / SECONDS);
    }
    return lag;
}

static void set_gauges(const ConsumerLag *lag)
{
    metric_set(&lag_events, LABELS(lag->group, lag->topic), (double)lag->events);
    metric_set(&lag_seconds, LABELS(lag->group, lag->topic), lag->seconds);
}

ConsumerLag *lag_report(const Positions *positions, const Member *member, Overview *overview)
{
    const ServiceProfile *profile = fleet_profile(member);
    ConsumerLag *sum = consumer_lag_new();
    sum->group = member->name;
    for (size_t i = 0; i < profile->n_interests; i++) {
        const Interest *interest = profile->interests[i];
        ConsumerLag *lag = lag_of(positions, interest->group, interest->topic);
        APPEND(overview, lags, lag);
        sum->events += lag->events;
        sum->seconds = MAX(sum->seconds, lag->seconds);
    }
    return profile->n_interests ? sum : NULL;
}

/* A group that was given up must not keep its last reading, and an alert, for ever. */
static void replace_gauges(const Overview *overview)
{
    static GBytes *shown;
    if (shown) {
        Bytes packed = {0};
        packed.data = g_bytes_get_data(shown, &packed.length);
        const Overview *old = message_unpack(&overview__descriptor, packed);
        for (size_t i = 0; i < old->n_lags; i++)
            set_gauges(&(ConsumerLag){.group = old->lags[i]->group, .topic = old->lags[i]->topic});
        g_bytes_unref(shown);
    }
    for (size_t i = 0; i < overview->n_lags; i++)
        set_gauges(overview->lags[i]);
    Bytes packed = message_pack(overview);
    shown = g_bytes_new(packed.data, packed.length);
}

const Problem *lag_watch(void)
{
    fleet_call_roll(false);
    Positions positions;
    /* The gauge tells of it, and the feed logs it. */
    if (lag_read_positions(&positions))
        return NULL;

    Overview *overview = overview_new();
    for (size_t i = 0; i < fleet_size(); i++)
        lag_report(&positions, fleet_member(i), overview);
    replace_gauges(overview);
    return NULL;
}
