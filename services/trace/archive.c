/*
 * A batch is one INSERT, and the primary key drops repeats. Nothing that an event can hold makes
 * the statement fail, so none is ever parked here.
 */
#include "services/trace/archive.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "common/codec/codec.h"
#include "common/events/feed.h"
#include "common/runtime/worker.h"
#include "common/service/manifest.h"
#include "common/sql/array.h"
#include "proto/order_events.pb-c.h"
#include "services/trace/staff_actions.h"

#define COLUMNS_READ                                                                               \
    "event_id, key, correlation_id, causation_id, topic, event_type, partition, \"offset\","       \
    " occurred_at, payload"

enum {
    /* After a smaller batch the next may gather for a while, which saves commits. */
    WORTHWHILE_BATCH = 128,
    GATHER_MS = 50,
    MAX_NUMBER_LENGTH = 32,
};

static const char *topics;
static int64_t retention;
static GHashTable *reached;

const Setting archive_settings[] = {
    {"topics", "The topics whose events are kept, with commas between.", NULL, .text = &topics},
    {"retention", "How long events are kept.", "30d", .duration = &retention, .min = 1 * SECONDS},
    {0},
};

/* How every UUIDv7 of that moment begins. */
static const char *id_prefix_at(Time time)
{
    return text_format("%08" PRIx64 "-%04" PRIx64, MAX(time, 0) >> 16, time & 0xffff);
}

static bool tells_age(const char *id, const char *near_future)
{
    return strlen(id) == 36 && id[14] == '7' && strcmp(id, near_future) < 0;
}

static const char *order_number_of(const Event *event)
{
    OrderPlaced *placed = NULL;
    OrderFailed *failed = NULL;
    const char *number = "";
    if (text_equal(event->type, order_placed__descriptor.name) &&
        !codec_from_protobuf(&order_placed__descriptor, event->payload, &placed))
        number = placed->order->number;
    else if (text_equal(event->type, order_failed__descriptor.name) &&
             !codec_from_protobuf(&order_failed__descriptor, event->payload, &failed))
        number = failed->number;
    return *number && strlen(number) <= MAX_NUMBER_LENGTH ? number : NULL;
}

static void add_row(SqlTable *table, const Event *event, const char *near_future)
{
    SqlValue row[] = {sql_text(event->id),
                      sql_text(event->key),
                      sql_text(event->correlation_id),
                      sql_text(event->causation_id),
                      sql_text(event->topic),
                      sql_text(event->type),
                      sql_integer(event->partition),
                      sql_integer(event->offset),
                      sql_time(MAX(event->occurred_at, 1)),
                      sql_bytes(event->payload),
                      sql_text(order_number_of(event)),
                      sql_time(tells_age(event->id, near_future) ? 0 : time_now())};
    sql_table_add(table, row, COUNT_OF(row));
}

static const char *partition_name(const char *topic, int32_t partition)
{
    return text_format("%s:%d", topic, partition);
}

static void note_reached(const Event *event)
{
    int64_t next = event->offset + 1;
    g_hash_table_insert(reached, g_strdup(partition_name(event->topic, event->partition)),
                        g_memdup2(&next, sizeof next));
}

int64_t archive_reached(const char *topic, int32_t partition)
{
    const int64_t *next = g_hash_table_lookup(reached, partition_name(topic, partition));
    return next ? *next : 0;
}

static const Problem *keep(Event *events, size_t count)
{
    const char *near_future = id_prefix_at(time_now() + 1 * HOURS);
    SqlTable table = {0};
    for (Event *event = events; event < events + count; event++) {
        if (!trace_id_is_valid(event->id))
            event->id = text_format("%s:%" PRId64, partition_name(event->topic, event->partition),
                                    event->offset);
        add_row(&table, event, near_future);
    }

    const Problem *problem = staff_actions_keep(events, count);
    if (!problem)
        problem = sql_run(
            sql_table("INSERT INTO events (" COLUMNS_READ ", order_number, stored_at)"
                      " SELECT * FROM unnest($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)"
                      " ON CONFLICT DO NOTHING",
                      &table),
            NULL);
    if (problem)
        return problem;

    for (size_t i = 0; i < count; i++)
        note_reached(&events[i]);
    if (count < WORTHWHILE_BATCH)
        worker_sleep(GATHER_MS);
    return NULL;
}

void archive_start(void)
{
    static Feed feed = {.apply = keep};
    reached = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    feed.topics = (const char *const *)g_strsplit(topics, ",", -1);
    feed.group = manifest_name();
    feed_start(&feed);
}

const Problem *archive_prune(void)
{
    Time cutoff = time_now() - retention;
    return sql_prune(SQL("DELETE FROM events WHERE event_id = ANY("
                         "    ARRAY(SELECT event_id FROM events"
                         "          WHERE event_id < $1 AND stored_at IS NULL"
                         "          ORDER BY event_id LIMIT 5000 FOR UPDATE SKIP LOCKED) ||"
                         "    ARRAY(SELECT event_id FROM events WHERE stored_at < $2"
                         "          ORDER BY stored_at LIMIT 5000 FOR UPDATE SKIP LOCKED))",
                         sql_text(id_prefix_at(cutoff)), sql_time(cutoff)));
}

static const Problem *search(Sql sql, Found *found)
{
    Rows *rows = NULL;
    const Problem *problem = sql_run(sql, &rows);
    for (size_t i = 0; !problem && i < rows_count(rows); i++)
        APPEND(found, events, rows_message(rows, i, &stored_event__descriptor));
    return problem;
}

const Problem *archive_find(const char *id, Found *found)
{
    return search(SQL("SELECT " COLUMNS_READ " FROM events WHERE event_id = $1"
                      " UNION ALL SELECT " COLUMNS_READ " FROM events WHERE order_number = $1"
                      " UNION ALL SELECT " COLUMNS_READ " FROM events WHERE key = $1"
                      " UNION ALL SELECT " COLUMNS_READ " FROM events WHERE correlation_id = $1"
                      " LIMIT $2",
                      sql_text(id), sql_integer(MAX_FOUND)),
                  found);
}

const Problem *archive_find_correlated(const char *const *ids, size_t count, Found *found)
{
    return search(SQL("SELECT " COLUMNS_READ " FROM events WHERE correlation_id = ANY($1) LIMIT $2",
                      sql_texts(ids, count), sql_integer(MAX_FOUND)),
                  found);
}
