#include "common/service/on_call.h"

#include <glib.h>

#include "common/base/secret.h"
#include "common/events/consumer.h"
#include "common/events/dead_letters.h"
#include "common/service/health.h"
#include "common/service/manifest.h"
#include "proto/on_call.pb-c.h"

static Interest *interest_in(const Feed *feed, const char *topic)
{
    const Subscription *table = consumer_subscriptions(feed);
    Interest *interest = interest_new();
    interest->group = feed->group;
    interest->topic = topic;
    interest->starts_now = feed->starts_now;
    interest->keeps_ids = table != NULL;
    for (; table && table->topic; table++) {
        if (!text_equal(table->topic, topic))
            continue;
        if (!table->type) {
            interest->n_event_types = 0;
            break;
        }
        APPEND(interest, event_types, table->type->name);
    }
    return interest;
}

static const Problem *show_vitals(Request *request)
{
    static const char *run_id;
    if (!run_id)
        run_id = g_intern_string(id_new());

    Vitals *vitals = vitals_new();
    vitals->version = manifest_version();
    vitals->run_id = run_id;
    for (const Feed *const *feed = feeds_running(); *feed; feed++) {
        for (const char *const *topic = (*feed)->topics; (*feed)->group && *topic; topic++)
            APPEND(vitals, interests, interest_in(*feed, *topic));
    }
    const VitalsRequest *wish = request->input;
    if (wish->with_metrics && !texts_have(wish->known_run_ids, wish->n_known_run_ids, run_id))
        vitals->metrics = health_metrics();
    return reply(request, vitals);
}

static const Problem *find_handled(const Inquiry *inquiry, Unfinished *found)
{
    Rows *rows = NULL;
    const Problem *problem = sql_run(SQL("SELECT key FROM processed_events WHERE key = ANY($1)",
                                         sql_texts(inquiry->event_ids, inquiry->n_event_ids)),
                                     &rows);
    for (size_t i = 0; !problem && i < rows_count(rows); i++)
        APPEND(found, handled_event_ids, rows_text(rows, i, 0));
    return problem;
}

static const Problem *find_jobs(const Inquiry *inquiry, Unfinished *found)
{
    Rows *rows = NULL;
    const Problem *problem = sql_run(
        SQL("SELECT $2 AS service, kind, key, lease IS NOT NULL AS running, failures,"
            "       CASE WHEN lease IS NULL THEN run_at END AS run_at, event_id AS causation_id"
            " FROM jobs, substr(id, length(kind) + 2) AS key"
            " WHERE key = ANY($1) OR correlation_id = ANY($1) LIMIT 200",
            sql_texts(inquiry->ids, inquiry->n_ids), sql_text(manifest_name())),
        &rows);
    for (size_t i = 0; !problem && i < rows_count(rows); i++)
        APPEND(found, jobs, rows_message(rows, i, &pending_job__descriptor));
    return problem;
}

static const Problem *find_unsent(const Inquiry *inquiry, Unfinished *found)
{
    Rows *rows = NULL;
    const Problem *problem =
        sql_run(SQL("SELECT topic, key, event_id, event_type, correlation_id, causation_id,"
                    "       occurred_at, payload FROM outbox"
                    " WHERE key = ANY($1) OR correlation_id = ANY($1) OR event_id = ANY($1)"
                    " ORDER BY id LIMIT 200",
                    sql_texts(inquiry->ids, inquiry->n_ids)),
                &rows);
    for (size_t i = 0; !problem && i < rows_count(rows); i++)
        APPEND(found, unsent, rows_message(rows, i, &stored_event__descriptor));
    return problem;
}

static bool asks_about(const Inquiry *inquiry, const char *id)
{
    return texts_have(inquiry->ids, inquiry->n_ids, id);
}

static bool concerns(const Inquiry *inquiry, const DeadLetter *letter)
{
    if (asks_about(inquiry, letter->key))
        return true;
    if (letter->work_case == DEAD_LETTER__WORK_EVENT)
        return asks_about(inquiry, letter->event->correlation_id) ||
               asks_about(inquiry, letter->event->event_id);
    return letter->job->lineage && asks_about(inquiry, letter->job->lineage->correlation_id);
}

/* The table has no columns for these ids, so it is searched for their bytes. */
static const Problem *find_parked(const Inquiry *inquiry, Unfinished *found)
{
    Rows *rows = NULL;
    const Problem *problem =
        sql_run(SQL("SELECT state FROM dead_letters WHERE EXISTS ("
                    "    SELECT FROM unnest($1) AS id"
                    "    WHERE position(convert_to(id, 'UTF8') IN state) > 0) LIMIT 200",
                    sql_texts(inquiry->ids, inquiry->n_ids)),
                &rows);
    for (size_t i = 0; !problem && i < rows_count(rows); i++) {
        const DeadLetter *letter = rows_state(rows, i, 0, &dead_letter__descriptor);
        if (letter && concerns(inquiry, letter))
            APPEND(found, dead_letters, dead_letter_without_bytes(letter));
    }
    return problem;
}

static const Problem *find_held(const Inquiry *inquiry, Unfinished *found)
{
    Rows *rows = NULL;
    const Problem *problem =
        sql_run(SQL("SELECT state FROM held_keys WHERE substr(key, strpos(key, '/') + 1) = ANY($1)",
                    sql_texts(inquiry->ids, inquiry->n_ids)),
                &rows);
    for (size_t i = 0; !problem && i < rows_count(rows); i++) {
        const HeldKey *hold = rows_state(rows, i, 0, &held_key__descriptor);
        for (size_t j = 0; hold && j < hold->n_waiting; j++)
            APPEND(found, held_event_ids, hold->waiting[j]->event_id);
    }
    return problem;
}

/* It looks in the order in which work moves, so that what moves meanwhile is not missed. */
static const Problem *show_unfinished(Request *request)
{
    static const Problem *(*const searches[])(const Inquiry *, Unfinished *) = {
        find_handled, find_jobs, find_unsent, find_parked, find_held};

    Unfinished *found = unfinished_new();
    const Problem *problem = NULL;
    for (size_t i = 0; i < COUNT_OF(searches) && manifest_has_database() && !problem; i++)
        problem = searches[i](request->input, found);
    return problem ? problem : reply(request, found);
}

const Route on_call_routes[] = {
    {"POST", "/internal/vitals", ACCESS_SERVICE, show_vitals, .takes = &vitals_request__descriptor,
     .gives = &vitals__descriptor},
    {"POST", "/internal/unfinished", ACCESS_SERVICE, show_unfinished, .takes = &inquiry__descriptor,
     .gives = &unfinished__descriptor},
    {0},
};
