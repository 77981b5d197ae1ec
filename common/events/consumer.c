#include "common/events/consumer.h"

#include <glib.h>
#include <inttypes.h>

#include "common/base/crash.h"
#include "common/events/dead_letters.h"
#include "common/events/feed.h"
#include "common/events/kafka.h"
#include "common/events/stored_event.h"
#include "common/observe/log.h"
#include "common/observe/span.h"
#include "common/runtime/worker.h"
#include "common/service/manifest.h"
#include "common/store/store.h"

static int64_t dedup_window;

const Setting consumer_settings[] = {
    {"dedup-window", "How long the ids of handled events are kept.", "7d",
     .duration = &dedup_window, .min = 1 * SECONDS},
    {0},
};

static const Aggregate processed_events = {"processed_events", &empty__descriptor, NULL};
static const Aggregate held_keys = {"held_keys", &held_key__descriptor, NULL};

static const Subscription *subscriptions;

typedef struct Delivery {
    Event event;
    Trace trace;
    Span span;
    EventHandler *handle; /* NULL if the service does not want it */
    /* Why it cannot be handled, where that is known beforehand. */
    const Problem *flaw;
    const Problem *parked_for;
} Delivery;

static Delivery *prepare(Event event)
{
    Delivery *delivery = NEW(Delivery);
    const Subscription *match = subscriptions;
    while (match && match->topic &&
           !(text_equal(match->topic, event.topic) &&
             (!match->type || text_equal(match->type->name, event.type))))
        match++;

    delivery->handle = match ? match->handle : NULL;
    if (text_is_empty(event.type))
        delivery->flaw = problem_new(422, "malformed_event", "The event has no event_type header.");
    else if (!delivery->handle)
        return NULL;
    else if (!trace_id_is_valid(event.id))
        delivery->flaw =
            problem_new(422, "malformed_event", "The event has no valid event_id header.");
    else if (match->type)
        delivery->flaw = codec_from_protobuf(match->type, event.payload, &event.message);

    delivery->event = event;
    delivery->trace =
        trace_from(event.correlation_id, event.id, event.causation_id, event.traceparent);
    return delivery;
}

static const Problem *handle_once(Change *change, void *input)
{
    const Delivery *delivery = input;
    /* This comes first, so that a malformed event that was discarded is not parked again. */
    if (trace_id_is_valid(delivery->event.id) &&
        change_get(change, &processed_events, delivery->event.id))
        return NULL;
    if (delivery->flaw)
        return delivery->flaw;
    change_put(change, &processed_events, delivery->event.id, empty_new());
    return delivery->handle(change, &delivery->event);
}

/* Without an id, only its place in the log tells one event from another. */
static const char *letter_id_of(const Event *event)
{
    if (trace_id_is_valid(event->id))
        return dead_letter_id(text_format("%s/%s", event->topic, event->id));
    return dead_letter_id(
        text_format("%s/%d/%" PRId64, event->topic, event->partition, event->offset));
}

static const char *hold_key(const Event *event)
{
    return text_format("%s/%s", event->topic, event->key);
}

static bool is_blocked_by(const HeldKey *hold, const char *letter_id)
{
    for (size_t i = 0; i < hold->n_dead_letter_ids; i++) {
        if (text_equal(hold->dead_letter_ids[i], letter_id))
            return true;
    }
    return false;
}

static void handle_or_park(Change *change, Delivery *delivery, HeldKey *hold)
{
    delivery->parked_for = change_try(change, &delivery->trace, handle_once, delivery);
    if (!delivery->parked_for || change_is_rehearsal(change))
        return;

    DeadLetter *letter = dead_letter_new();
    letter->id = letter_id_of(&delivery->event);
    letter->key = delivery->event.key;
    dead_letter_set_event(letter, event_to_stored(&delivery->event));
    dead_letter_park(change, letter, delivery->parked_for);
    if (*letter->key && !is_blocked_by(hold, letter->id))
        APPEND(hold, dead_letter_ids, letter->id);
}

static void wait_behind(HeldKey *hold, const Event *event)
{
    if (is_blocked_by(hold, letter_id_of(event)))
        return;
    for (size_t i = 0; i < hold->n_waiting; i++) {
        if (text_equal(hold->waiting[i]->event_id, event->id))
            return;
    }
    APPEND(hold, waiting, event_to_stored(event));
}

static void drop_hold_if_clear(Change *change, const Event *event, const HeldKey *hold)
{
    if (!hold->n_dead_letter_ids)
        change_delete(change, &held_keys, hold_key(event));
}

static const Problem *consume(Change *change, void *input)
{
    Delivery *delivery = input;
    const Event *event = &delivery->event;
    HeldKey *hold = change_open(change, &held_keys, hold_key(event));
    delivery->parked_for = NULL;

    if (topic_is_compacted(event->topic)) {
        /* The newer record says all there is to say about its key. */
        for (; hold->n_dead_letter_ids; hold->n_dead_letter_ids--)
            change_delete(change, &dead_letters,
                          hold->dead_letter_ids[hold->n_dead_letter_ids - 1]);
    }
    if (hold->n_dead_letter_ids && !delivery->flaw)
        wait_behind(hold, event);
    else
        handle_or_park(change, delivery, hold);
    drop_hold_if_clear(change, event, hold);
    return NULL;
}

static const Problem *give_up(Change *change, void *input)
{
    const Event *event = input;
    if (trace_id_is_valid(event->id))
        change_put(change, &processed_events, event->id, empty_new());
    return NULL;
}

const Problem *consumer_resolve(Change *change, const DeadLetter *letter, bool replays)
{
    Event event = event_from_stored(letter->event);
    HeldKey *hold = change_open(change, &held_keys, hold_key(&event));
    Delivery *delivery = prepare(event);
    if (delivery) {
        const Problem *problem = replays
                                     ? change_try(change, &delivery->trace, handle_once, delivery)
                                     : change_try(change, &delivery->trace, give_up, &event);
        if (problem)
            return problem;
    }

    size_t others = 0;
    for (size_t i = 0; i < hold->n_dead_letter_ids; i++) {
        if (!text_equal(hold->dead_letter_ids[i], letter->id))
            hold->dead_letter_ids[others++] = hold->dead_letter_ids[i];
    }
    hold->n_dead_letter_ids = others;

    for (; hold->n_waiting && !hold->n_dead_letter_ids; hold->n_waiting--) {
        Delivery *next = prepare(event_from_stored(*hold->waiting++));
        if (next)
            handle_or_park(change, next, hold);
    }
    drop_hold_if_clear(change, &event, hold);
    return NULL;
}

/* An event whose changes the database refuses is found by going one at a time, and is parked. */
static const Problem *consume_singly(Command *commands, size_t count)
{
    for (Command *command = commands; command < commands + count; command++) {
        store_run_all(command, 1);
        if (command->problem && !problem_is_transient(command->problem)) {
            ((Delivery *)command->input)->flaw = command->problem;
            store_run_all(command, 1);
        }
        if (command->problem)
            return command->problem;
    }
    return NULL;
}

static void end_span(const Delivery *delivery, const Problem *problem)
{
    if (!delivery->span.is_sampled)
        return;
    const Event *event = &delivery->event;
    span_end(&delivery->span, text_format("process %s", event->topic),
             problem ? problem : delivery->parked_for,
             ATTRIBUTES({"messaging.system", "kafka"}, {"messaging.destination.name", event->topic},
                        {"messaging.message.id", delivery->trace.event_id},
                        {"pazar.event_type", event->type}));
}

static const Problem *consume_all(Event *events, size_t event_count)
{
    Command *commands = NEW_ARRAY(Command, event_count);
    size_t count = 0;
    for (size_t i = 0; i < event_count; i++) {
        Delivery *delivery = prepare(events[i]);
        if (!delivery)
            continue;
        delivery->span = span_begin(SPAN_CONSUMER, &delivery->trace);
        crash_point("before_consume", delivery->event.type);
        commands[count++] = (Command){consume, delivery, delivery->trace, NULL};
    }
    if (count)
        store_run_all(commands, count);

    const Problem *problem = NULL;
    for (size_t i = 0; i < count && !problem; i++)
        problem = commands[i].problem;
    if (problem && !problem_is_transient(problem))
        problem = consume_singly(commands, count);
    for (size_t i = 0; i < count; i++)
        end_span(commands[i].input, commands[i].problem);

    for (size_t i = 0; i < count && !problem; i++) {
        const Delivery *delivery = commands[i].input;
        crash_point("after_consume", delivery->event.type);
        if (!delivery->parked_for)
            continue;
        scope_current()->trace = delivery->trace;
        log_error("An event of %s is parked: %s", delivery->event.topic,
                  delivery->parked_for->detail);
    }
    return problem;
}

const Subscription *consumer_subscriptions(const Feed *feed)
{
    return feed->apply == consume_all ? subscriptions : NULL;
}

/* A UUIDv7 begins with its time, so the primary key finds the old ones. */
static const Problem *prune_processed_events(void)
{
    Time cutoff = time_now() - dedup_window;
    const char *first_kept = text_format("%08" PRIx64 "-%04" PRIx64, cutoff >> 16, cutoff & 0xffff);
    return sql_prune(SQL("DELETE FROM processed_events WHERE key = ANY(ARRAY("
                         "    SELECT key FROM processed_events WHERE key < $1 AND processed_at < $2"
                         "    ORDER BY key LIMIT 5000 FOR UPDATE SKIP LOCKED))",
                         sql_text(first_kept), sql_time(cutoff)));
}

void consumer_start(const Subscription *table, bool starts_now)
{
    subscriptions = table;
    const char **topics = NEW_ARRAY(const char *, 1);
    size_t count = 0;
    for (; table->topic; table++) {
        if (g_strv_contains(topics, table->topic))
            continue;
        topics[count++] = table->topic;
        size_t with_end = count;
        PUSH(topics, with_end, NULL);
    }

    static Feed feed;
    feed = (Feed){topics, manifest_name(), starts_now, consume_all};
    feed_start(&feed);

    static Chore chores[2];
    chores[0] = (Chore){"prune dedup rows", MIN(dedup_window, 1 * MINUTES), prune_processed_events};
    chores_start(chores);
}
