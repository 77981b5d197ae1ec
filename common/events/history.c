#include "common/events/history.h"

#include <glib.h>

#include "common/events/kafka.h"
#include "common/runtime/task.h"

enum {
    CALL_TIMEOUT_MS = 5000
};

struct History {
    rd_kafka_t *client;
    KafkaQueue queue;
    /* Where the client reads next. */
    const char *topic;
    int32_t partition;
    int64_t offset;
};

static void destroy_client(void *client)
{
    rd_kafka_destroy_flags(client, RD_KAFKA_DESTROY_F_NO_CONSUMER_CLOSE);
}

History *history_open(void)
{
    const Pair options[] = {
        /* librdkafka wants a group's name, though none is joined. */
        {"group.id", "history"},
        {"enable.auto.commit", "false"},
        {"auto.offset.reset", "error"},
        {"fetch.wait.max.ms", "10"},
        {"fetch.queue.backoff.ms", "10"},
        {"queued.max.messages.kbytes", "8192"},
        {0},
    };
    History *history = NEW(History);
    history->client = kafka_client_new(RD_KAFKA_CONSUMER, kafka_configure(options));
    rd_kafka_poll_set_consumer(history->client);
    history->queue = kafka_queue_open(rd_kafka_queue_get_consumer(history->client));
    return history;
}

void history_close(History *history)
{
    kafka_queue_close(&history->queue);
    task_offload(destroy_client, history->client);
}

typedef struct Question {
    rd_kafka_t *client;
    const char *topic;
    int partitions;
    LogSpan *span;
    rd_kafka_resp_err_t error;
} Question;

static void ask_partitions(void *argument)
{
    Question *question = argument;
    rd_kafka_topic_t *topic = rd_kafka_topic_new(question->client, question->topic, NULL);
    const rd_kafka_metadata_t *metadata = NULL;
    question->error = rd_kafka_metadata(question->client, 0, topic, &metadata, CALL_TIMEOUT_MS);
    if (!question->error) {
        question->error = metadata->topics[0].err;
        question->partitions = metadata->topics[0].partition_cnt;
        rd_kafka_metadata_destroy(metadata);
    }
    rd_kafka_topic_destroy(topic);
}

static void ask_offsets(void *argument)
{
    Question *question = argument;
    LogSpan *span = question->span;
    question->error = rd_kafka_query_watermark_offsets(
        question->client, span->topic, span->partition, &span->next, &span->end, CALL_TIMEOUT_MS);
}

static const Problem *problem_reading(const char *topic, rd_kafka_resp_err_t error)
{
    return problem_unavailable("Kafka does not give %s: %s.", topic, rd_kafka_err2str(error));
}

const Problem *history_measure(History *history, const char *topic, Rebuild *rebuild)
{
    Question question = {.client = history->client, .topic = topic};
    task_offload(ask_partitions, &question);
    for (int partition = 0; partition < question.partitions && !question.error; partition++) {
        question.span = log_span_new();
        question.span->topic = topic;
        question.span->partition = partition;
        task_offload(ask_offsets, &question);
        APPEND(rebuild, spans, question.span);
    }
    return question.error ? problem_reading(topic, question.error) : NULL;
}

static void seek(History *history, const LogSpan *span)
{
    if (text_equal(history->topic, span->topic) && history->partition == span->partition &&
        history->offset == span->next)
        return;

    rd_kafka_topic_partition_list_t *list = rd_kafka_topic_partition_list_new(1);
    rd_kafka_topic_partition_list_add(list, span->topic, span->partition)->offset = span->next;
    rd_kafka_assign(history->client, list);
    rd_kafka_topic_partition_list_destroy(list);
    history->topic = g_intern_string(span->topic);
    history->partition = span->partition;
    history->offset = span->next;
}

static void destroy_message(void *message)
{
    rd_kafka_message_destroy(message);
}

const Problem *history_read(History *history, const LogSpan *span, size_t most, Event **events,
                            size_t *count)
{
    seek(history, span);
    *events = NEW_ARRAY(Event, most);
    *count = 0;
    Deadline deadline = deadline_in(CALL_TIMEOUT_MS);
    while (*count < most && history->offset < span->end && deadline_left(deadline)) {
        rd_kafka_message_t *message =
            scope_own(rd_kafka_consumer_poll(history->client, 0), destroy_message);
        if (!message) {
            if (rd_kafka_queue_length(history->queue.events) == 0)
                kafka_queue_wait(&history->queue, deadline);
        } else if (message->err == RD_KAFKA_RESP_ERR__AUTO_OFFSET_RESET) {
            return problem_new(409, "log_incomplete", "%s lost events while it was being read.",
                               span->topic);
        } else if (!message->err) {
            (*events)[(*count)++] = kafka_event_of(message);
            history->offset = message->offset + 1;
        }
    }
    return *count ? NULL : problem_reading(span->topic, RD_KAFKA_RESP_ERR__TIMED_OUT);
}
