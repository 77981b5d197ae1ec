/*
 * Replicas take turns as the relay: lock, read the oldest rows, produce them, wait for Kafka,
 * delete what it acknowledged, unlock. There is no cursor, so a late commit is never skipped.
 * A relay that lost its lock can only repeat events, and in their order.
 */
#include "common/events/outbox.h"

#include "common/base/crash.h"
#include "common/events/producer.h"
#include "common/runtime/worker.h"
#include "common/sql/array.h"
#include "common/sql/connection.h"

enum {
    LINGER_MS = 5,
    LINGER_MS_A_ROW = 30,
    BUSY_LINGER_MS = 120,
    TURN_ROWS = 5000,
    TURN_BYTES = 8 * 1024 * 1024,
    TIMEOUT_MS = 20 * SECONDS,
    HEARTBEAT_MS = 2 * SECONDS,
};

/* Dead letters have a lane of their own, so that trouble with their topic holds nothing else. */
typedef struct Lane {
    bool carries_dead_letters;
    /* How often it looks for what a dead replica left. */
    int64_t patrol_ms;
    const char *const *topics;
    Connection connection;
    Producer *producer;
    bool has_work;
    Deadline rests_until;
    Waiters idle;
} Lane;

/* The timeout frees the lock of a relay that is frozen. */
#define RELAY_SETUP PLAN_BY_KEY "SET idle_session_timeout = '6s';"

static Lane main_lane = {false, 2 * SECONDS, .connection = {.setup = RELAY_SETUP}};
static Lane dead_letter_lane = {true, 1 * MINUTES, .connection = {.setup = RELAY_SETUP}};

Sql outbox_insert(const Batch *batch)
{
    SqlTable events = {0};
    SqlValue now = sql_time(batch->now);
    for (guint i = 0; i < batch->publications->len; i++) {
        const Publication *event = batch->publications->pdata[i];
        SqlValue row[] = {sql_text(event->topic),
                          sql_text(event->key),
                          sql_text(event->id),
                          sql_text(event->type->name),
                          sql_text(event->trace.correlation_id),
                          sql_text(event->trace.event_id),
                          sql_text(event->trace.traceparent),
                          sql_bytes(event->payload),
                          now};
        sql_table_add(&events, row, COUNT_OF(row));
    }
    return sql_table("INSERT INTO outbox (topic, key, event_id, event_type, correlation_id,"
                     "                    causation_id, traceparent, payload, occurred_at)"
                     " SELECT * FROM unnest($1, $2, $3, $4, $5, $6, $7, $8, $9)",
                     &events);
}

void outbox_notice(const Batch *batch)
{
    for (guint i = 0; i < batch->publications->len; i++) {
        const Publication *event = batch->publications->pdata[i];
        Lane *lane = g_str_has_suffix(event->topic, ".dlq") ? &dead_letter_lane : &main_lane;
        lane->has_work = true;
        wake_one(&lane->idle);
    }
}

/* Gives no rows while another replica has the turn. */
static const Problem *lock_and_read(Lane *lane, Rows **rows)
{
    SqlValue which = sql_boolean(lane->carries_dead_letters);
    Sql statements[] = {
        SQL("SELECT pg_try_advisory_lock(hashtext('outbox'), $1::int)", which),
        SQL("SELECT * FROM ("
            "    SELECT id, topic, key, event_id, event_type, correlation_id, causation_id,"
            "           traceparent, occurred_at, payload,"
            "           sum(length(payload)) OVER (ORDER BY id ROWS UNBOUNDED PRECEDING)"
            "               - length(payload) AS bytes_before"
            "    FROM outbox WHERE (topic LIKE '%.dlq') = $1 ORDER BY id LIMIT $2"
            ") oldest WHERE bytes_before < $3",
            which, sql_integer(TURN_ROWS), sql_integer(TURN_BYTES)),
    };
    Rows *results[COUNT_OF(statements)];
    const Problem *problem =
        connection_run(&lane->connection, statements, COUNT_OF(statements), results, TIMEOUT_MS);
    *rows = !problem && rows_boolean(results[0], 0, 0) ? results[1] : NULL;
    return problem;
}

static Event event_of(const Rows *rows, size_t row)
{
    return (Event){.topic = rows_text(rows, row, 1),
                   .key = rows_text(rows, row, 2),
                   .id = rows_text(rows, row, 3),
                   .type = rows_text(rows, row, 4),
                   .correlation_id = rows_text(rows, row, 5),
                   .causation_id = rows_text(rows, row, 6),
                   .traceparent = rows_text(rows, row, 7),
                   .occurred_at = rows_time(rows, row, 8),
                   .payload = rows_bytes(rows, row, 9)};
}

/* Waits for as long as Kafka is away, and shows the database meanwhile that it is not frozen. */
static const Problem *send_rows(Lane *lane, const Rows *rows, bool *is_delivered)
{
    if (!lane->producer)
        lane->producer = producer_new();

    const Problem *problem = NULL;
    for (size_t i = 0; i < rows_count(rows) && !problem; i++) {
        Event event = event_of(rows, i);
        crash_point("before_publish", event.type);
        problem = producer_send(lane->producer, &event, &is_delivered[i]);
    }
    while (!producer_wait(lane->producer, deadline_in(HEARTBEAT_MS))) {
        Scope beat;
        scope_enter(&beat);
        connection_run(&lane->connection, &SQL("SELECT 1"), 1, NULL, TIMEOUT_MS);
        scope_leave(&beat);
    }
    for (size_t i = 0; i < rows_count(rows); i++)
        crash_point("after_publish", rows_text(rows, i, 4));
    return problem;
}

/* A patrol usually finds nothing, and this tells it so in one statement. */
static bool may_have_events(Lane *lane)
{
    Sql probe = SQL("SELECT FROM outbox WHERE (topic LIKE '%.dlq') = $1 ORDER BY id LIMIT 1",
                    sql_boolean(lane->carries_dead_letters));
    Rows *rows = NULL;
    return lane->has_work || connection_run(&lane->connection, &probe, 1, &rows, TIMEOUT_MS) ||
           rows_count(rows) > 0;
}

static const Problem *take_turn(Lane *lane)
{
    Rows *rows = NULL;
    lane->has_work = false;
    const Problem *problem = lock_and_read(lane, &rows);
    if (!rows) {
        /* The other replica may have read before our commit. */
        lane->has_work = true;
        return problem ? problem : problem_new(503, "locked", "Another replica is relaying.");
    }

    bool *is_delivered = NEW_ARRAY(bool, rows_count(rows));
    if (rows_count(rows))
        problem = send_rows(lane, rows, is_delivered);

    SqlArray delivered = {0};
    size_t bytes = 0;
    for (size_t i = 0; i < rows_count(rows); i++) {
        bytes += rows_bytes(rows, i, 9).length;
        if (is_delivered[i])
            sql_array_add(&delivered, sql_integer(rows_integer(rows, i, 0)));
        else if (!problem)
            problem = problem_unavailable("The topic %s refused an event.", rows_text(rows, i, 1));
    }
    /*
     * A turn costs Kafka and every consumer about the same however many events it has. So the
     * busier the relay is, the longer it gathers, unless it is behind.
     */
    bool is_behind = rows_count(rows) == TURN_ROWS || bytes >= TURN_BYTES;
    lane->has_work |= is_behind;
    lane->rests_until = deadline_in(
        is_behind ? 0 : MIN((int64_t)rows_count(rows) * LINGER_MS_A_ROW, BUSY_LINGER_MS));

    /* The transaction's own lock keeps the turn until the delete is committed. */
    Sql ending[] = {
        SQL("DELETE FROM outbox WHERE id = ANY($1)", sql_array(&delivered)),
        SQL("SELECT pg_try_advisory_xact_lock(hashtext('outbox'), $1::int),"
            "       pg_advisory_unlock(hashtext('outbox'), $1::int)",
            sql_boolean(lane->carries_dead_letters)),
    };
    size_t skipped = delivered.count ? 0 : 1;
    const Problem *failure = connection_run(&lane->connection, ending + skipped,
                                            COUNT_OF(ending) - skipped, NULL, TIMEOUT_MS);
    return failure ? failure : problem;
}

static const Problem *create_topics(Lane *lane)
{
    for (; lane->topics && *lane->topics; lane->topics++) {
        if (!lane->producer)
            lane->producer = producer_new();
        const Problem *problem = producer_prepare(lane->producer, *lane->topics);
        if (problem)
            return problem;
    }
    return NULL;
}

static void relay(void *argument)
{
    Lane *lane = argument;
    for (int64_t failures = 0;;) {
        Scope turn;
        scope_enter(&turn);
        const Problem *problem = create_topics(lane);
        if (!problem && may_have_events(lane))
            problem = take_turn(lane);
        /* An idle producer still reports errors, which must not be logged as news later. */
        if (lane->producer)
            producer_wait(lane->producer, deadline_in(0));
        failures = problem ? failures + 1 : 0;
        if (problem && !problem_is(problem, "locked"))
            connection_close(&lane->connection);
        scope_leave(&turn);

        if (!failures && !lane->has_work)
            task_wait(&lane->idle, deadline_in(lane->patrol_ms));
        task_sleep(failures ? backoff_ms(failures, LINGER_MS, 1 * SECONDS)
                            : deadline_left(lane->rests_until));
    }
}

void relay_start(const char *const *topics)
{
    main_lane.topics = topics;
    task_start(relay, &main_lane);
    task_start(relay, &dead_letter_lane);
}

void relay_drain(Deadline deadline)
{
    while ((main_lane.has_work || !main_lane.idle.first) && deadline_left(deadline))
        task_sleep(LINGER_MS);
}
