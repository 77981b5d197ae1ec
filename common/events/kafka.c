#include "common/events/kafka.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/observe/log.h"
#include "common/runtime/worker.h"

enum {
    ERROR_SIZE = 512,
    FIRST_PATIENCE_MS = 2 * SECONDS,
    LONGEST_PATIENCE_MS = 30 * SECONDS,
    LOOK_UP_EVERY_MS = 250,
};

static const char *brokers;
static const char *extra_options;
static const char *tls;
static const char *ca_file;
static const char *user;
static const char *password;
static const char *mechanism;
static int64_t partitions;
static int64_t replicas;

const Setting kafka_settings[] = {
    {"kafka-brokers", "Kafka's bootstrap servers, as host:port,host:port.", NULL, .text = &brokers},
    {"kafka-tls", "Whether the brokers speak TLS. With auto they do if there is a CA file or user.",
     "auto", .text = &tls, .choices = "auto|on|off"},
    {"kafka-ca-file", "The PEM file of the authorities to trust, in place of the system's.", "",
     .text = &ca_file},
    {"kafka-user", "The name to sign in with, by SASL.", "", .text = &user},
    {"kafka-password", "That user's password.", "", .text = &password},
    {"kafka-mechanism", "The SASL mechanism.", "SCRAM-SHA-512", .text = &mechanism,
     .choices = "SCRAM-SHA-512|SCRAM-SHA-256|PLAIN"},
    {"kafka-options", "More librdkafka properties, as name=value;name=value.", "",
     .text = &extra_options},
    {"topic-partitions", "The partitions of a new topic, which bound its consumers' replicas.", "4",
     .number = &partitions, .min = 1, .max = 1000},
    {"topic-replicas", "The copies of a new topic. An event is taken once most of them have it.",
     "3", .number = &replicas, .min = 1, .max = 16},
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
        /* The rest of a password that holds a semicolon must not be quoted as a name. */
        if (parts[0] && (!parts[1] || !g_regex_match_simple("^[a-z0-9._]+$", parts[0], 0, 0)))
            return problem_new(422, "bad_setting",
                               "The setting kafka-options must look like name=value;name=value.");
        if (parts[0])
            problem = set_option(configuration, parts[0], parts[1]);
    }
    return problem;
}

static const char *security_protocol(void)
{
    bool has_tls = text_equal(tls, "auto") ? *ca_file || *user : text_equal(tls, "on");
    if (*user)
        return has_tls ? "sasl_ssl" : "sasl_plaintext";
    return has_tls ? "ssl" : "plaintext";
}

static const Problem *set_options(rd_kafka_conf_t *configuration, const Pair *options)
{
    const Problem *problem = NULL;
    for (; options->name && !problem; options++) {
        if (*options->value)
            problem = set_option(configuration, options->name, options->value);
    }
    return problem;
}

/*
 * Why a connection last failed, such as a certificate or password. librdkafka's threads put it
 * here, as a call that it spoils only times out.
 */
static char *last_failure;

static void note_failure(const rd_kafka_t *, int, const char *facility, const char *line)
{
    if (!text_equal(facility, "FAIL"))
        return;

    /* librdkafka blames the authority, also when it is the name that is wrong. */
    const char *refusal = strstr(line, "certificate verify failed");
    char *failure = refusal ? g_strdup_printf("%.*scertificate verify failed. It must name that "
                                              "host, and come from an authority in kafka-ca-file.",
                                              (int)(refusal - line), line)
                            : g_strdup(line);
    g_free(g_atomic_pointer_exchange(&last_failure, failure));
}

const Problem *kafka_check_settings(void)
{
    if (!*user != !*password)
        return problem_new(422, "bad_setting",
                           "The settings kafka-user and kafka-password need each other.");
    const Problem *problem = setting_check_file("kafka-ca-file", ca_file);
    if (problem)
        return problem;

    rd_kafka_conf_t *configuration = rd_kafka_conf_new();
    problem = set_extra_options(configuration);
    rd_kafka_conf_destroy(configuration);
    return problem;
}

rd_kafka_conf_t *kafka_configure(const Pair *options)
{
    const Pair shared[] = {
        {"bootstrap.servers", brokers},
        {"security.protocol", security_protocol()},
        {"ssl.ca.location", ca_file},
        {"sasl.mechanism", *user ? mechanism : ""},
        {"sasl.username", user},
        {"sasl.password", password},
        {"log_level", "3"},
        {"log.thread.name", "false"},
        {"reconnect.backoff.max.ms", "1000"},
        /* A broker that is frozen or cut off would otherwise hold its requests for a minute. */
        {"socket.timeout.ms", "10000"},
        {"socket.nagle.disable", "true"},
        {"message.max.bytes", "10485760"},
        {"enable.metrics.push", "false"},
        {0},
    };
    rd_kafka_conf_t *configuration = rd_kafka_conf_new();
    rd_kafka_conf_set_log_cb(configuration, note_failure);
    const Problem *problem = set_options(configuration, shared);
    if (!problem)
        problem = set_options(configuration, options);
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
    if (deadline_left(quiet_until))
        return;

    g_autofree char *failure = g_atomic_pointer_exchange(&last_failure, NULL);
    if (failure && !strstr(failure, trouble))
        log_warning("Kafka: %s The last failure: %s", trouble, failure);
    else
        log_warning("Kafka: %s", trouble);
    quiet_until = deadline_in(5 * SECONDS);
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

/*
 * Sends the wish and gives Kafka's answer, or NULL. A timeout drops the connection, and a busy
 * broker would never get past the handshakes of its clients' retries. So each try waits longer.
 */
static rd_kafka_event_t *ask_to_create(rd_kafka_t *client, rd_kafka_NewTopic_t *wish)
{
    static int patience_ms = FIRST_PATIENCE_MS;
    char error[ERROR_SIZE];
    rd_kafka_AdminOptions_t *options =
        rd_kafka_AdminOptions_new(client, RD_KAFKA_ADMIN_OP_CREATETOPICS);
    rd_kafka_AdminOptions_set_request_timeout(options, patience_ms, error, sizeof error);
    KafkaQueue answers = kafka_queue_open(rd_kafka_queue_new(client));
    rd_kafka_CreateTopics(client, &wish, 1, options, answers.events);
    rd_kafka_AdminOptions_destroy(options);

    rd_kafka_event_t *answer = NULL;
    Deadline deadline = deadline_in(patience_ms + SECONDS);
    do
        answer = kafka_queue_next(&answers, deadline_in(LOOK_UP_EVERY_MS));
    while (!answer && deadline_left(deadline) && !workers_stopping());
    kafka_queue_close(&answers);
    if (answer && !rd_kafka_event_error(answer))
        return answer;

    patience_ms = MIN(patience_ms * 2, LONGEST_PATIENCE_MS);
    return NULL;
}

static const Problem *read_creation(const char *topic, rd_kafka_event_t *answer)
{
    if (!answer)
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
    case RD_KAFKA_RESP_ERR_INVALID_REPLICATION_FACTOR:
        return problem_unavailable("The topic %s cannot be created: there are fewer brokers than "
                                   "topic-replicas, which is %" PRId64 ".",
                                   topic, replicas);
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
    rd_kafka_NewTopic_set_config(wish, "min.insync.replicas",
                                 text_format("%" PRId64, (replicas / 2) + 1));
    rd_kafka_NewTopic_set_config(wish, "unclean.leader.election.enable", "false");
    if (topic_is_compacted(topic))
        rd_kafka_NewTopic_set_config(wish, "cleanup.policy", "compact");
    else
        rd_kafka_NewTopic_set_config(wish, "retention.ms", "-1");

    rd_kafka_event_t *answer = ask_to_create(client, wish);
    rd_kafka_NewTopic_destroy(wish);
    return read_creation(topic, answer);
}
