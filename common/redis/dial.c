#include "common/redis/dial.h"

#include <fcntl.h>
#include <glib.h>

#include "common/redis/tls.h"
#include "common/runtime/task.h"

typedef struct Attempt {
    RedisAddress address;
    struct timeval timeout;
    redisContext *context;
    char failure[128];
} Attempt;

bool reply_is_error(const redisReply *reply, const char *kind)
{
    return reply->type == REDIS_REPLY_ERROR && g_str_has_prefix(reply->str, kind);
}

const char *reply_field(const redisReply *reply, const char *name)
{
    for (size_t i = 0; i + 1 < reply->elements; i += 2) {
        if (text_equal(reply->element[i]->str, name))
            return text_or(reply->element[i + 1]->str, "");
    }
    return "";
}

static const char *fault_of(const redisContext *context, const redisReply *reply)
{
    if (!reply)
        return context->errstr;
    if (reply->type != REDIS_REPLY_ERROR)
        return text_equal(reply_field(reply, "role"), "replica") ? "it is a replica" : NULL;
    /* This error goes on to quote the arguments, and so the password. */
    return reply_is_error(reply, "ERR unknown command") ? "it is not Redis 7 or later" : reply->str;
}

static bool was_accepted(Attempt *attempt, redisReply *reply)
{
    const char *fault = fault_of(attempt->context, reply);
    if (fault)
        g_strlcpy(attempt->failure, fault, sizeof attempt->failure);
    freeReplyObject(reply);
    return !fault;
}

/* A frozen server still accepts connections, so even one without a password must answer once. */
static bool sign_in(Attempt *attempt)
{
    const RedisAddress *address = &attempt->address;
    redisContext *context = attempt->context;
    redisReply *greeting = address->password ? redisCommand(context, "HELLO 2 AUTH %s %s",
                                                            address->user, address->password)
                                             : redisCommand(context, "HELLO 2");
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
    REDIS_OPTIONS_SET_TCP(&options, attempt->address.host, attempt->address.port);
    attempt->context = redisConnectWithOptions(&options);
    g_assert(attempt->context);

    if (!attempt->context->err && attempt->address.tls)
        tls_start(attempt->context, attempt->address.tls, attempt->address.host);
    if (attempt->context->err)
        g_strlcpy(attempt->failure, attempt->context->errstr, sizeof attempt->failure);
    else if (sign_in(attempt))
        return;
    g_clear_pointer(&attempt->context, redisFree);
}

const Problem *redis_dial(RedisAddress address, int64_t timeout_ms, redisContext **context)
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
