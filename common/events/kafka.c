#include "common/events/kafka.h"

#include <glib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/observe/log.h"

enum {
    ERROR_SIZE = 512,
    ADMIN_TIMEOUT_MS = 3 * SECONDS,
};

static const char *brokers;
static const char *extra_options;
static int64_t partitions;
static int64_t replicas;

const Setting kafka_settings[] = {
    {"kafka-brokers", "Kafka's bootstrap servers, as host:port,host:port.", NULL, .text = &brokers},
    {"kafka-options", "More librdkafka properties, such as TLS and SASL, as name=value;name=value.",
     "", .text = &extra_options},
    {"topic-partitions", "The partitions of a new topic, which bound its consumers' replicas.", "4",
     .number = &partitions, .min = 1, .max = 1000},
    {"topic-replicas", "The copies of a new topic. -1 takes the brokers' default.", "-1",
     .number = &replicas, .min = -1, .max = 16},
    {0},
};

static const Problem *set_option(rd_kafka_conf_t *configuration, const char *name,
                                 const char *value)
{
    char error[ERROR_SIZE];
    if (rd_kafka_conf_set(configuration, name, value, error, sizeof error) == RD_KAFKA_CONF_OK)
        return NULL;
    return problem_new(422, "bad_setting", "The setting kafka-options is wrong: %s", error);
}

static const Problem *set_extra_options(rd_kafka_conf_t *configuration)
{
    g_auto(GStrv) options = g_strsplit(extra_options, ";", -1);
    const Problem *problem = NULL;
    for (char **option = options; *option && !problem; option++) {
        g_auto(GStrv) parts = g_strsplit(g_strstrip(*option), "=", 2);
        if (parts[0])
            problem = set_option(configuration, parts[0], text_or(parts[1], ""));
    }
    return problem;
}

const Problem *kafka_check_settings(void)
{
    rd_kafka_conf_t *configuration = rd_kafka_conf_new();
    const Problem *problem = set_extra_options(configuration);
    rd_kafka_conf_destroy(configuration);
    return problem;
}

rd_kafka_conf_t *kafka_configure(const Pair *options)
{
    const Pair shared[] = {
        {"bootstrap.servers", brokers},
        /* Its own log lines are not JSON. What matters also arrives as an error event. */
        {"log_level", "0"},
        {"reconnect.backoff.max.ms", "1000"},
        {"socket.nagle.disable", "true"},
        {"message.max.bytes", "10485760"},
        {"enable.metrics.push", "false"},
    };
    rd_kafka_conf_t *configuration = rd_kafka_conf_new();
    const Problem *problem = NULL;
    for (size_t i = 0; i < COUNT_OF(shared) && !problem; i++)
        problem = set_option(configuration, shared[i].name, shared[i].value);
    for (; options->name && !problem; options++)
        problem = set_option(configuration, options->name, options->value);
    if (!problem)
        problem = set_extra_options(configuration);
    if (problem)
        g_error("%s", problem->detail);
    return configuration;
}

rd_kafka_t *kafka_client_new(rd_kafka_type_t type, rd_kafka_conf_t *configuration)
{
    char error[ERROR_SIZE];
    rd_kafka_t *client = rd_kafka_new(type, configuration, error, sizeof error);
    if (!client) {
        log_error("Kafka's client cannot start: %s", error);
        _exit(EXIT_FAILURE);
    }
    return client;
}

void kafka_report(const char *trouble)
{
    static Deadline quiet_until;
    if (!deadline_left(quiet_until)) {
        log_warning("Kafka: %s", trouble);
        quiet_until = deadline_in(5 * SECONDS);
    }
}

KafkaQueue kafka_queue_open(rd_kafka_queue_t *events)
{
    int bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    g_assert(bell >= 0);
    rd_kafka_queue_io_event_enable(events, bell, &(eventfd_t){1}, sizeof(eventfd_t));
    return (KafkaQueue){events, bell, watch_new(bell)};
}

void kafka_queue_close(KafkaQueue *queue)
{
    rd_kafka_queue_io_event_enable(queue->events, -1, NULL, 0);
    rd_kafka_queue_destroy(queue->events);
    watch_free(queue->watch);
    close(queue->bell);
}

void kafka_queue_wait(KafkaQueue *queue, Deadline deadline)
{
    watch_wait(queue->watch, UV_READABLE, deadline);
    eventfd_read(queue->bell, &(eventfd_t){0});
}

static void destroy_event(void *event)
{
    rd_kafka_event_destroy(event);
}

rd_kafka_event_t *kafka_queue_next(KafkaQueue *queue, Deadline deadline)
{
    for (;;) {
        rd_kafka_event_t *event = rd_kafka_queue_poll(queue->events, 0);
        if (event || !deadline_left(deadline))
            return scope_own(event, destroy_event);
        kafka_queue_wait(queue, deadline);
    }
}

bool topic_is_compacted(const char *topic)
{
    return !g_str_has_suffix(topic, ".events") && !g_str_has_suffix(topic, ".dlq");
}

static const Problem *read_creation(const char *topic, rd_kafka_event_t *answer)
{
    if (!answer || rd_kafka_event_error(answer))
        return problem_unavailable("No broker answered about the topic %s.", topic);

    size_t count = 0;
    const rd_kafka_topic_result_t *result =
        rd_kafka_CreateTopics_result_topics(rd_kafka_event_CreateTopics_result(answer), &count)[0];
    switch (rd_kafka_topic_result_error(result)) {
    case RD_KAFKA_RESP_ERR_NO_ERROR:
    case RD_KAFKA_RESP_ERR_TOPIC_ALREADY_EXISTS:
    /* Where services may not create topics, the operator has. */
    case RD_KAFKA_RESP_ERR_TOPIC_AUTHORIZATION_FAILED:
        return NULL;
    default:
        return problem_unavailable("The topic %s cannot be created: %s", topic,
                                   text_or(rd_kafka_topic_result_error_string(result), "refused"));
    }
}

const Problem *topic_ensure(rd_kafka_t *client, const char *topic)
{
    char error[ERROR_SIZE];
    rd_kafka_NewTopic_t *wish =
        rd_kafka_NewTopic_new(topic, (int)partitions, (int)replicas, error, sizeof error);
    g_assert(wish);
    rd_kafka_NewTopic_set_config(wish, "max.message.bytes", "10485760");
    if (topic_is_compacted(topic))
        rd_kafka_NewTopic_set_config(wish, "cleanup.policy", "compact");
    else
        rd_kafka_NewTopic_set_config(wish, "retention.ms", "-1");

    rd_kafka_AdminOptions_t *options =
        rd_kafka_AdminOptions_new(client, RD_KAFKA_ADMIN_OP_CREATETOPICS);
    rd_kafka_AdminOptions_set_request_timeout(options, ADMIN_TIMEOUT_MS, error, sizeof error);
    KafkaQueue answers = kafka_queue_open(rd_kafka_queue_new(client));
    rd_kafka_CreateTopics(client, &wish, 1, options, answers.events);
    rd_kafka_AdminOptions_destroy(options);
    rd_kafka_NewTopic_destroy(wish);

    const Problem *problem =
        read_creation(topic, kafka_queue_next(&answers, deadline_in(ADMIN_TIMEOUT_MS + SECONDS)));
    kafka_queue_close(&answers);
    return problem;
}
