#include "common/redis/connection.h"

#include <glib.h>

#include "common/observe/log.h"
#include "common/observe/metrics.h"
#include "common/runtime/loop.h"
#include "common/runtime/worker.h"

enum {
    MAX_CALLS = 65536,
    FIRST_PAUSE_MS = 20,
    LONGEST_PAUSE_MS = 250,
};

typedef struct Call {
    redisReply *reply;
    bool is_over;
    Waiters caller;
} Call;

typedef struct Connection {
    const Redis *redis;
    RedisAddress address;
    redisContext *context; /* NULL while the server is down */
    Watch *watch;
    /* The calls that await replies, oldest first. One whose caller gave up is NULL. */
    GQueue calls;
    Deadline must_speak_by;
    int64_t number;
    int64_t failures;
    /* Why to leave a server that still answers. */
    const char *farewell;
    Waiters first_attempt;
} Connection;

static Metric reachable = {.name = "pazar_redis_up",
                           .help = "1 while this replica is connected to the Redis server.",
                           .labels = {"server"}};

static void finish_oldest_call(Connection *connection, redisReply *reply)
{
    Call *call = g_queue_pop_head(&connection->calls);
    if (!call) {
        freeReplyObject(reply);
        return;
    }
    call->reply = reply;
    call->is_over = true;
    wake_one(&call->caller);
}

static bool receive_replies(Connection *connection)
{
    redisContext *context = connection->context;
    size_t unread = context->reader->len - context->reader->pos;
    if (redisBufferRead(context) != REDIS_OK)
        return false;
    if (context->reader->len - context->reader->pos > unread)
        connection->must_speak_by = deadline_in(connection->redis->timeout_ms);

    void *reply = NULL;
    while (redisGetReplyFromReader(context, &reply) == REDIS_OK && reply) {
        /* Its name may lead to the new primary by now. */
        if (reply_is_error(reply, "READONLY"))
            connection->farewell = "it has become a replica";
        finish_oldest_call(connection, reply);
    }
    return !context->err;
}

/* Returns why the connection ended. */
static const char *exchange(Connection *connection)
{
    while (!connection->farewell) {
        int has_sent_all = 0;
        if (redisBufferWrite(connection->context, &has_sent_all) != REDIS_OK)
            return connection->context->errstr;

        watch_wait(connection->watch, UV_READABLE | (has_sent_all ? 0 : UV_WRITABLE),
                   connection->calls.length ? connection->must_speak_by : NO_DEADLINE);
        if (!receive_replies(connection))
            return connection->context->errstr;
        if (connection->calls.length && deadline_left(connection->must_speak_by) == 0)
            return "it does not answer";
    }
    return connection->farewell;
}

static void serve(Connection *connection)
{
    const char *name = connection->redis->name;
    if (connection->failures)
        log_info("The Redis at %s is back.", name);
    metric_set(&reachable, LABELS(name), 1);
    connection->failures = 0;
    connection->number++;
    connection->watch = watch_new(connection->context->fd);

    log_warning("Lost the Redis at %s: %s", name, exchange(connection));

    g_clear_pointer(&connection->watch, watch_free);
    g_clear_pointer(&connection->context, redisFree);
    while (connection->calls.length)
        finish_oldest_call(connection, NULL);
}

static void keep_connected(void *argument)
{
    Connection *connection = argument;
    const Redis *redis = connection->redis;
    do {
        Scope scope;
        scope_enter(&scope);
        connection->farewell = NULL;
        const Problem *problem =
            redis_dial(connection->address, redis->timeout_ms, &connection->context);
        wake_all(&connection->first_attempt);
        if (!problem)
            serve(connection);
        else if (connection->failures % 100 == 0)
            log_warning("Cannot reach the Redis at %s: %s", redis->name, problem->detail);
        metric_set(&reachable, LABELS(redis->name), 0);
        scope_leave(&scope);
        task_sleep(backoff_ms(++connection->failures, FIRST_PAUSE_MS, LONGEST_PAUSE_MS));
    } while (!workers_stopping());
}

static void connect_first_time(Connection *connection)
{
    task_start(keep_connected, connection);
    task_wait(&connection->first_attempt, NO_DEADLINE);
}

void connection_start(Redis *redis, RedisAddress address)
{
    redis->connection = g_new(Connection, 1);
    *redis->connection = (Connection){.redis = redis, .address = address};
    if (address.host)
        connect_first_time(redis->connection);
}

void connection_move(Redis *redis, const char *host, int port)
{
    Connection *connection = redis->connection;
    RedisAddress before = connection->address;
    if (text_equal(before.host, host) && before.port == port)
        return;

    connection->address.host = host;
    connection->address.port = port;
    connection->farewell = "another server is the primary now";
    if (!before.host)
        connect_first_time(connection);
    else if (connection->watch)
        watch_interrupt(connection->watch);
}

bool redis_is_up(const Redis *redis)
{
    return redis->connection && redis->connection->context;
}

int64_t connection_number(const Redis *redis)
{
    return redis->connection ? redis->connection->number : 0;
}

static void append_command(redisContext *context, Words command)
{
    const char **words = NEW_ARRAY(const char *, command.count);
    size_t *lengths = NEW_ARRAY(size_t, command.count);
    for (size_t i = 0; i < command.count; i++) {
        words[i] = command.items[i].data;
        lengths[i] = command.items[i].length;
    }
    if (redisAppendCommandArgv(context, (int)command.count, words, lengths) != REDIS_OK)
        g_error("no memory for a Redis command");
}

const Problem *connection_call(Redis *redis, Words command, const redisReply **reply)
{
    Connection *connection = redis->connection;
    if (!redis_is_up(redis))
        return problem_unavailable("Redis cannot be reached.");
    if (connection->calls.length >= MAX_CALLS)
        return problem_unavailable("Too many commands wait for Redis.");

    if (!connection->calls.length)
        connection->must_speak_by = deadline_in(redis->timeout_ms);
    Call call = {0};
    g_queue_push_tail(&connection->calls, &call);
    GList *place = connection->calls.tail;
    append_command(connection->context, command);
    watch_interrupt(connection->watch);

    task_wait(&call.caller, scope_current()->deadline);
    if (!call.is_over)
        place->data = NULL;
    *reply = scope_own(call.reply, freeReplyObject);
    return call.reply ? NULL : problem_unavailable("Redis did not answer.");
}
