#include "tools/pazar/stack/probe.h"

#include <arpa/inet.h>
#include <errno.h>
#include <hiredis/hiredis.h>
#include <jansson.h>
#include <libpq-fe.h>
#include <librdkafka/rdkafka.h>
#include <string.h>
#include <unistd.h>

#include "common/http/client.h"
#include "tools/pazar/command.h"

enum {
    PROBE_SECONDS = 2
};

static struct sockaddr_in loopback(int port)
{
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)(home.port + port)),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

/* Returns the errno of binding it as a server would, or 0. */
static int try_to_bind(int port)
{
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0)
        return errno;

    struct sockaddr_in address = loopback(port);
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    int error = bind(listener, (struct sockaddr *)&address, sizeof address) == 0 ? 0 : errno;
    close(listener);
    return error;
}

const Problem *ports_check_free(int first, int count, const char *wanted_by)
{
    for (int port = first; port < first + count; port++) {
        int error = try_to_bind(port);
        if (error)
            return problem_failed("Port %d, for %s, is taken (%s). `pazar up --port N` moves the "
                                  "stack to ports N to N+99.",
                                  home.port + port, wanted_by, strerror(error));
    }
    return NULL;
}

static bool postgres_answers(void)
{
    const char *url = home_postgres_url(NULL);
    return PQping(text_format("%s?connect_timeout=%d", url, PROBE_SECONDS)) == PQPING_OK;
}

static bool redis_accepts(redisContext *redis, const char *command)
{
    redisReply *reply = redisCommand(redis, command);
    bool accepted = reply && reply->type == REDIS_REPLY_STATUS;
    freeReplyObject(reply);
    return accepted;
}

static bool redis_answers(const Process *server)
{
    struct timeval timeout = {.tv_sec = PROBE_SECONDS};
    redisContext *redis = redisConnectWithTimeout("127.0.0.1", home.port + server->port, timeout);
    bool answers =
        redis && !redis->err && redisSetTimeout(redis, timeout) == REDIS_OK &&
        redis_accepts(redis, text_format("AUTH %s", home_password(server->name, NULL))) &&
        redis_accepts(redis, "PING");
    redisFree(redis);
    return answers;
}

/* The client keeps trying until its timeout, so this takes that long while Kafka starts. */
static bool kafka_answers(void)
{
    rd_kafka_conf_t *settings = rd_kafka_conf_new();
    rd_kafka_conf_set(settings, "bootstrap.servers", home_kafka_brokers(), NULL, 0);
    rd_kafka_conf_set(settings, "reconnect.backoff.max.ms", "100", NULL, 0);
    rd_kafka_conf_set_log_cb(settings, NULL);
    rd_kafka_t *client = rd_kafka_new(RD_KAFKA_PRODUCER, settings, NULL, 0);
    if (!client)
        return false;

    const struct rd_kafka_metadata *cluster;
    bool answers = !rd_kafka_metadata(client, true, NULL, &cluster, PROBE_SECONDS * SECONDS);
    if (answers) {
        answers = cluster->broker_cnt > 0;
        rd_kafka_metadata_destroy(cluster);
    }
    rd_kafka_destroy(client);
    return answers;
}

static Health http_health(const Process *process, const char *path)
{
    HttpCall call = {.method = "GET",
                     .url = text_format("%s%s", process_url(process), path),
                     .timeout_ms = PROBE_SECONDS * SECONDS};
    HttpReply reply;
    if (http_send(&call, &reply))
        return (Health){0};
    if (reply.status != 200)
        return (Health){.answers = true};

    json_t *answer = json_loadb(reply.body.data, reply.body.length, 0, NULL);
    return (Health){.ready = true,
                    .answers = true,
                    .consuming = !json_is_false(json_object_get(answer, "consuming")),
                    .standby = json_is_true(json_object_get(answer, "standby")),
                    .lacks_redis = json_is_true(json_object_get(answer, "lacks_redis")),
                    .version = json_string_value(json_object_get(answer, "version"))};
}

Health process_health(const Process *process)
{
    const char *name = process->name;
    if (process_program(process) || text_equal(name, "gateway"))
        return http_health(process, "/readyz");
    if (text_equal(name, "opensearch"))
        return http_health(process, "/_cluster/health?wait_for_status=yellow&timeout=1s");
    if (text_equal(name, "kafka"))
        return (Health){.ready = kafka_answers()};
    if (text_equal(name, "postgres"))
        return (Health){.ready = postgres_answers()};
    return (Health){.ready = redis_answers(process)};
}
