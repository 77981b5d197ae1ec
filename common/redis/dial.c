#include "common/redis/dial.h"

#include <fcntl.h>
#include <glib.h>

#include "common/runtime/task.h"

enum {
    DEFAULT_PORT = 6379
};

const Problem *redis_parse_url(const Redis *redis, RedisAddress *address)
{
    g_autoptr(GUri) url = g_uri_parse(text_or(redis->url, ""), G_URI_FLAGS_HAS_PASSWORD, NULL);
    const char *path = url ? g_uri_get_path(url) : "";
    *address = (RedisAddress){0};
    if (!url || !text_equal(g_uri_get_scheme(url), "redis") || text_is_empty(g_uri_get_host(url)) ||
        (path[0] && path[1] && !text_to_integer(path + 1, &address->database)))
        return problem_new(400, "bad_setting", "%s must look like redis://user:password@host:port.",
                           redis->name);

    address->host = g_strdup(g_uri_get_host(url));
    address->port = g_uri_get_port(url) < 0 ? DEFAULT_PORT : g_uri_get_port(url);
    address->user = g_strdup(text_or(g_uri_get_user(url), "default"));
    address->password = g_strdup(g_uri_get_password(url));
    return NULL;
}

typedef struct Attempt {
    const RedisAddress *address;
    struct timeval timeout;
    redisContext *context;
    char failure[128];
} Attempt;

static bool was_accepted(Attempt *attempt, redisReply *reply)
{
    bool accepted = reply && reply->type != REDIS_REPLY_ERROR;
    if (!accepted)
        g_strlcpy(attempt->failure, reply ? reply->str : attempt->context->errstr,
                  sizeof attempt->failure);
    freeReplyObject(reply);
    return accepted;
}

/* A frozen server still accepts connections, so even one without a password must answer once. */
static bool sign_in(Attempt *attempt)
{
    const RedisAddress *address = attempt->address;
    redisContext *context = attempt->context;
    redisReply *greeting =
        address->password ? redisCommand(context, "AUTH %s %s", address->user, address->password)
                          : redisCommand(context, "PING");
    return was_accepted(attempt, greeting) &&
           (address->database == 0 ||
            was_accepted(attempt, redisCommand(context, "SELECT %d", (int)address->database)));
}

/* Runs off the loop, because looking up a host's name blocks. */
static void connect_and_sign_in(void *argument)
{
    Attempt *attempt = argument;
    redisOptions options = {.connect_timeout = &attempt->timeout,
                            .command_timeout = &attempt->timeout};
    REDIS_OPTIONS_SET_TCP(&options, attempt->address->host, attempt->address->port);
    attempt->context = redisConnectWithOptions(&options);
    g_assert(attempt->context);

    if (attempt->context->err)
        g_strlcpy(attempt->failure, attempt->context->errstr, sizeof attempt->failure);
    else if (sign_in(attempt))
        return;
    g_clear_pointer(&attempt->context, redisFree);
}

const Problem *redis_dial(const RedisAddress *address, int64_t timeout_ms, redisContext **context)
{
    Attempt attempt = {address, {timeout_ms / SECONDS, timeout_ms % SECONDS * 1000}, NULL, ""};
    task_offload(connect_and_sign_in, &attempt);
    if (!attempt.context)
        return problem_unavailable("%s", attempt.failure);

    redisEnableKeepAlive(attempt.context);
    fcntl(attempt.context->fd, F_SETFL, O_NONBLOCK);
    attempt.context->flags &= ~REDIS_BLOCK;
    *context = attempt.context;
    return NULL;
}
