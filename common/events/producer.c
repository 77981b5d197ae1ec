#include "common/events/producer.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "common/events/kafka.h"
#include "common/observe/log.h"
#include "common/observe/metrics.h"

struct Producer {
    rd_kafka_t *client;
    KafkaQueue reports;
    GHashTable *known_topics;
    size_t in_flight;
};

static Metric published = {.name = "pazar_events_published_total",
                           .help = "Events that Kafka acknowledged."};

Producer *producer_new(void)
{
    static const Pair options[] = {
        {"enable.idempotence", "true"},
        /* An event that timed out would be overtaken by the later ones of its key. */
        {"message.timeout.ms", "0"},
        /* The same partitions as Java's clients choose. */
        {"partitioner", "murmur2_random"},
        /* Below the time of an acknowledgement, librdkafka spins while the next batch waits. */
        {"linger.ms", "10"},
        {"topic.metadata.propagation.max.ms", "5000"},
        {0},
    };
    rd_kafka_conf_t *configuration = kafka_configure(options);
    rd_kafka_conf_set_events(configuration, RD_KAFKA_EVENT_DR | RD_KAFKA_EVENT_ERROR);

    Producer *producer = g_new0(Producer, 1);
    producer->client = kafka_client_new(RD_KAFKA_PRODUCER, configuration);
    producer->reports = kafka_queue_open(rd_kafka_queue_get_main(producer->client));
    producer->known_topics = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return producer;
}

const Problem *producer_prepare(Producer *producer, const char *topic)
{
    if (g_hash_table_contains(producer->known_topics, topic))
        return NULL;
    const Problem *problem = topic_ensure(producer->client, topic);
    if (problem)
        kafka_report(problem->detail);
    else
        g_hash_table_add(producer->known_topics, g_strdup(topic));
    return problem;
}

static rd_kafka_headers_t *headers_of(const Event *event)
{
    const Pair pairs[] = {
        {"event_id", event->id},
        {"event_type", event->type},
        {"correlation_id", event->correlation_id},
        {"causation_id", event->causation_id},
        {"occurred_at", time_format(event->occurred_at)},
        {"traceparent", event->traceparent},
    };
    rd_kafka_headers_t *headers = rd_kafka_headers_new(COUNT_OF(pairs));
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (!text_is_empty(pairs[i].value))
            rd_kafka_header_add(headers, pairs[i].name, -1, pairs[i].value, -1);
    }
    return headers;
}

static void report_refusal(const char *topic, rd_kafka_resp_err_t error)
{
    kafka_report(text_format("The topic %s refused an event: %s", topic, rd_kafka_err2str(error)));
}

const Problem *producer_send(Producer *producer, const Event *event, bool *is_delivered)
{
    const Problem *problem = producer_prepare(producer, event->topic);
    if (problem)
        return problem;

    rd_kafka_headers_t *headers = headers_of(event);
    rd_kafka_resp_err_t error = rd_kafka_producev(
        producer->client, RD_KAFKA_V_TOPIC(event->topic),
        RD_KAFKA_V_KEY(event->key, strlen(event->key)),
        RD_KAFKA_V_VALUE((void *)event->payload.data, event->payload.length),
        RD_KAFKA_V_HEADERS(headers), RD_KAFKA_V_OPAQUE(is_delivered), RD_KAFKA_V_END);
    if (!error) {
        producer->in_flight++;
        return NULL;
    }
    rd_kafka_headers_destroy(headers);
    g_hash_table_remove(producer->known_topics, event->topic);
    report_refusal(event->topic, error);
    /* Serving its queue is how a producer that has failed for good is noticed. */
    producer_wait(producer, deadline_in(0));
    return problem_unavailable("The topic %s takes no events.", event->topic);
}

static void take_report(Producer *producer, rd_kafka_event_t *report)
{
    if (rd_kafka_event_type(report) == RD_KAFKA_EVENT_ERROR) {
        if (rd_kafka_event_error_is_fatal(report)) {
            /* The outbox still has every event that was not acknowledged. */
            log_error("Kafka's producer needs a restart: %s", rd_kafka_event_error_string(report));
            _exit(EXIT_FAILURE);
        }
        kafka_report(rd_kafka_event_error_string(report));
        return;
    }
    for (const rd_kafka_message_t *sent; (sent = rd_kafka_event_message_next(report));) {
        producer->in_flight--;
        *(bool *)sent->_private = !sent->err;
        metric_count(&published, NO_LABELS, !sent->err);
        if (sent->err) {
            report_refusal(rd_kafka_topic_name(sent->rkt), sent->err);
            g_hash_table_remove_all(producer->known_topics);
        }
    }
}

bool producer_wait(Producer *producer, Deadline deadline)
{
    Scope scope;
    scope_enter(&scope);
    for (rd_kafka_event_t *report;
         (report = kafka_queue_next(&producer->reports, producer->in_flight ? deadline : 0));)
        take_report(producer, report);
    scope_leave(&scope);
    return producer->in_flight == 0;
}
