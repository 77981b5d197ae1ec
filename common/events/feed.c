#include "common/events/feed.h"

#include <glib.h>
#include <string.h>

#include "common/base/secret.h"
#include "common/events/kafka.h"
#include "common/observe/log.h"
#include "common/observe/metrics.h"
#include "common/runtime/worker.h"

enum {
    BATCH_EVENTS = 256,
    BATCH_BYTES = 8 * 1024 * 1024,
    /* A batch gathers for longer when the one before it was large. */
    LINGER_MS = 10,
    BUSY_LINGER_MS = 50,
    IDLE_MS = 250,
    /* Longer keys and headers than this would not fit an index. */
    MAX_TEXT = 1024,
};

static const char *instance;

const Setting feed_settings[] = {
    {"instance",
     "This replica's own lasting name. With one, a restart takes over its partitions at once.", "",
     .text = &instance},
    {0},
};

static Metric consumed = {
    .name = "pazar_events_consumed_total", .help = "Events read.", .labels = {"topic"}};
static Metric ages = {.name = "pazar_event_age_seconds",
                      .help = "The time from an event's commit until it was applied here."};

typedef struct Reader {
    const Feed *feed;
    rd_kafka_t *client;
    KafkaQueue queue;
    /* In a standby: it has reached its topics, and waits to join its group. */
    bool is_held;
    bool is_assigned;
    bool is_reading;
    bool is_stopped;
    bool is_broken;
} Reader;

typedef struct Records {
    rd_kafka_message_t *messages[BATCH_EVENTS];
    size_t count;
    size_t bytes;
} Records;

static GSList *readers;

static bool must_stop(const Reader *reader)
{
    return reader->is_stopped || workers_stopping();
}

static bool starts_now(const Feed *feed)
{
    return feed->starts_now || !feed->group;
}

static void on_rebalance(rd_kafka_t *client, rd_kafka_resp_err_t change,
                         rd_kafka_topic_partition_list_t *partitions, void *argument)
{
    Reader *reader = argument;
    reader->is_assigned = change == RD_KAFKA_RESP_ERR__ASSIGN_PARTITIONS;
    rd_kafka_assign(client, reader->is_assigned ? partitions : NULL);
    /* "Now" is fixed only once the end of the log has been found. */
    if (reader->is_assigned && (!starts_now(reader->feed) || partitions->cnt == 0))
        reader->is_reading = true;
}

static void on_error(rd_kafka_t *, int, const char *reason, void *)
{
    kafka_report(reason);
}

static void open_client(Reader *reader)
{
    const Feed *feed = reader->feed;
    const Pair options[] = {
        {"group.id", feed->group ? feed->group : text_format("replica-%s", id_new())},
        {"auto.offset.reset", starts_now(feed) ? "latest" : "earliest"},
        {"enable.partition.eof", starts_now(feed) ? "true" : "false"},
        {"enable.auto.commit", feed->group ? "true" : "false"},
        {"auto.commit.interval.ms", "500"},
        /* An offset is stored only after its event's commit. */
        {"enable.auto.offset.store", "false"},
        {"session.timeout.ms", "6000"},
        {"heartbeat.interval.ms", "500"},
        {"fetch.queue.backoff.ms", "10"},
        {"fetch.error.backoff.ms", "100"},
        {"queued.max.messages.kbytes", "8192"},
        {"topic.metadata.refresh.interval.ms", "10000"},
        {feed->group && *instance ? "group.instance.id" : NULL, instance},
        {0},
    };
    rd_kafka_conf_t *configuration = kafka_configure(options);
    rd_kafka_conf_set_opaque(configuration, reader);
    rd_kafka_conf_set_rebalance_cb(configuration, on_rebalance);
    rd_kafka_conf_set_error_cb(configuration, on_error);
    reader->client = kafka_client_new(RD_KAFKA_CONSUMER, configuration);
    rd_kafka_poll_set_consumer(reader->client);
    reader->queue = kafka_queue_open(rd_kafka_queue_get_consumer(reader->client));
}

typedef struct Inquiry {
    rd_kafka_t *client;
    const char *topic;
    bool is_unknown;
} Inquiry;

static void ask_for_topic(void *argument)
{
    Inquiry *inquiry = argument;
    const struct rd_kafka_metadata *cluster;
    inquiry->is_unknown = !rd_kafka_metadata(inquiry->client, true, NULL, &cluster, 1 * SECONDS);
    if (!inquiry->is_unknown)
        return;

    for (int i = 0; i < cluster->topic_cnt; i++)
        inquiry->is_unknown &= !text_equal(cluster->topics[i].topic, inquiry->topic);
    rd_kafka_metadata_destroy(cluster);
}

/* Brokers list a new topic a moment later. A subscriber that is early waits for the next refresh.
 */
static void wait_until_listed(const Reader *reader, const char *topic)
{
    Inquiry inquiry = {.client = reader->client, .topic = topic};
    Deadline deadline = deadline_in(3 * SECONDS);
    do
        task_offload(ask_for_topic, &inquiry);
    while (inquiry.is_unknown && deadline_left(deadline) && worker_sleep(50));
}

/* A feed without a group takes nothing from others, and keeps what a standby has cached right. */
static void wait_until_released(Reader *reader)
{
    reader->is_held = reader->feed->group != NULL;
    while (reader->is_held && workers_are_held() && !must_stop(reader))
        worker_sleep(LINGER_MS);
    reader->is_held = false;
}

static void subscribe(Reader *reader)
{
    rd_kafka_topic_partition_list_t *topics = rd_kafka_topic_partition_list_new(0);
    for (const char *const *topic = reader->feed->topics; *topic && !must_stop(reader);) {
        Scope turn;
        scope_enter(&turn);
        const Problem *problem = topic_ensure(reader->client, *topic);
        if (problem) {
            kafka_report(problem->detail);
            worker_sleep(IDLE_MS);
        } else {
            wait_until_listed(reader, *topic);
            rd_kafka_topic_partition_list_add(topics, *topic++, RD_KAFKA_PARTITION_UA);
        }
        scope_leave(&turn);
    }
    wait_until_released(reader);
    if (!must_stop(reader))
        rd_kafka_subscribe(reader->client, topics);
    rd_kafka_topic_partition_list_destroy(topics);
}

static void destroy_message(void *message)
{
    rd_kafka_message_destroy(message);
}

static bool is_full(const Records *records)
{
    return records->count == BATCH_EVENTS || records->bytes >= BATCH_BYTES;
}

static void take_queued(Reader *reader, Records *records)
{
    while (!is_full(records)) {
        rd_kafka_message_t *message =
            scope_own(rd_kafka_consumer_poll(reader->client, 0), destroy_message);
        if (!message && rd_kafka_queue_length(reader->queue.events) == 0)
            return;
        if (!message)
            continue;

        if (message->err == RD_KAFKA_RESP_ERR__FATAL) {
            log_warning("Kafka's consumer starts again: %s", rd_kafka_message_errstr(message));
            reader->is_broken = true;
        } else if (message->err == RD_KAFKA_RESP_ERR__PARTITION_EOF) {
            reader->is_reading = true;
        } else if (message->err) {
            kafka_report(rd_kafka_message_errstr(message));
        } else {
            records->messages[records->count++] = message;
            records->bytes += message->len;
        }
    }
}

static const char *text_if_plain(const void *data, size_t length)
{
    bool is_plain = data && length <= MAX_TEXT && g_utf8_validate_len(data, length, NULL);
    return is_plain ? text_from((Bytes){data, length}) : "";
}

static const char *header_of(const rd_kafka_message_t *message, const char *name)
{
    rd_kafka_headers_t *headers = NULL;
    const void *value = NULL;
    size_t length = 0;
    if (rd_kafka_message_headers(message, &headers) == RD_KAFKA_RESP_ERR_NO_ERROR)
        rd_kafka_header_get_last(headers, name, &value, &length);
    return text_if_plain(value, length);
}

Event kafka_event_of(const rd_kafka_message_t *message)
{
    Event event = {
        .topic = rd_kafka_topic_name(message->rkt),
        .partition = message->partition,
        .offset = message->offset,
        .key = text_if_plain(message->key, message->key_len),
        .id = header_of(message, "event_id"),
        .type = header_of(message, "event_type"),
        .correlation_id = header_of(message, "correlation_id"),
        .causation_id = header_of(message, "causation_id"),
        .traceparent = header_of(message, "traceparent"),
        .payload = {message->payload ? message->payload : "", message->len},
    };
    if (!time_parse(header_of(message, "occurred_at"), &event.occurred_at))
        event.occurred_at = rd_kafka_message_timestamp(message, NULL);
    return event;
}

static bool try_to_apply(const Reader *reader, const Records *records, bool is_first_try)
{
    Scope attempt;
    scope_enter(&attempt);
    attempt.deadline = deadline_in(1 * MINUTES);
    Event *events = NEW_ARRAY(Event, records->count);
    for (size_t i = 0; i < records->count; i++)
        events[i] = kafka_event_of(records->messages[i]);
    Time oldest = events[0].occurred_at;

    const Problem *problem = reader->feed->apply(events, records->count);
    if (problem && is_first_try)
        log_warning("Events wait, and will be tried again: %s", problem->detail);
    if (!problem)
        metric_observe(&ages, NO_LABELS, (double)MAX(time_now() - oldest, 0) / SECONDS);
    scope_leave(&attempt);
    return !problem;
}

static void apply(const Reader *reader, const Records *records)
{
    for (int64_t failures = 0; !try_to_apply(reader, records, failures == 0);) {
        if (!worker_sleep(backoff_ms(++failures, 50, 1 * SECONDS)) || reader->is_stopped)
            return;
    }
    for (size_t i = 0; i < records->count; i++) {
        rd_kafka_message_t *message = records->messages[i];
        metric_count(&consumed, LABELS(rd_kafka_topic_name(message->rkt)), 1);
        /* It fails for a partition that has moved, whose new reader will drop the repeats. */
        rd_kafka_error_destroy(rd_kafka_offset_store_message(message));
    }
}

/* Commits the offsets and hands the partitions over, without a close that could block. */
static void leave_group(Reader *reader)
{
    rd_kafka_unsubscribe(reader->client);
    Deadline deadline = deadline_in(1 * SECONDS);
    bool was_assigned = reader->is_assigned;
    while (reader->is_assigned && deadline_left(deadline)) {
        task_sleep(LINGER_MS);
        take_queued(reader, &(Records){0});
    }
    if (was_assigned)
        task_sleep(IDLE_MS);
}

static void destroy_client(void *client)
{
    rd_kafka_destroy_flags(client, RD_KAFKA_DESTROY_F_NO_CONSUMER_CLOSE);
}

static void close_client(Reader *reader)
{
    kafka_queue_close(&reader->queue);
    task_offload(destroy_client, reader->client);
}

/* A broker that restarts may fence its static members. That must not end their requests. */
static void replace_client(Reader *reader)
{
    Scope turn;
    scope_enter(&turn);
    close_client(reader);
    *reader = (Reader){.feed = reader->feed, .is_stopped = reader->is_stopped};
    worker_sleep(IDLE_MS);
    open_client(reader);
    subscribe(reader);
    scope_leave(&turn);
}

static void read_feed(void *argument)
{
    Reader reader = {.feed = argument};
    scope_current()->trace = (Trace){0};
    readers = g_slist_prepend(readers, &reader);
    open_client(&reader);
    subscribe(&reader);

    for (int64_t linger_ms = LINGER_MS; !must_stop(&reader);) {
        Scope turn;
        scope_enter(&turn);
        Records records = {0};
        take_queued(&reader, &records);
        if (!records.count) {
            kafka_queue_wait(&reader.queue, deadline_in(IDLE_MS));
        } else {
            task_sleep(is_full(&records) ? 0 : linger_ms);
            take_queued(&reader, &records);
            linger_ms = CLAMP((int64_t)records.count, LINGER_MS, BUSY_LINGER_MS);
            if (!reader.is_stopped)
                apply(&reader, &records);
        }
        scope_leave(&turn);
        if (reader.is_broken)
            replace_client(&reader);
    }
    readers = g_slist_remove(readers, &reader);
    leave_group(&reader);
    if (!workers_stopping())
        close_client(&reader);
}

void feed_start(const Feed *feed)
{
    worker_start_even_if_held(read_feed, (void *)feed);
}

void feed_stop(const Feed *feed)
{
    for (const GSList *item = readers; item; item = item->next) {
        Reader *reader = item->data;
        reader->is_stopped |= reader->feed == feed;
    }
}

const Feed *const *feeds_running(void)
{
    const Feed **feeds = NEW_ARRAY(const Feed *, g_slist_length(readers) + 1);
    size_t count = 0;
    for (const GSList *item = readers; item; item = item->next) {
        const Reader *reader = item->data;
        if (!reader->is_stopped)
            feeds[count++] = reader->feed;
    }
    return feeds;
}

bool feeds_are_reading(void)
{
    for (const GSList *item = readers; item; item = item->next) {
        const Reader *reader = item->data;
        if (!reader->is_reading && !(reader->is_held && workers_are_held()))
            return false;
    }
    return true;
}
