#include "common/mail/connection.h"

#include <glib.h>

#include "common/http/transfer.h"
#include "common/runtime/loop.h"

struct SmtpConnection {
    CURL *handle;
    CURLcode result;
    uv_async_t performed;
    Waiters user;
};

static GThreadPool *threads;
static GQueue spare = G_QUEUE_INIT;
static int64_t in_use;
static Waiters line;

static void perform_on_thread(void *argument, void *)
{
    SmtpConnection *connection = argument;
    connection->result = curl_easy_perform(connection->handle);
    uv_async_send(&connection->performed);
}

static void on_performed(uv_async_t *performed)
{
    SmtpConnection *connection = performed->data;
    wake_one(&connection->user);
}

static SmtpConnection *connection_new(void)
{
    SmtpConnection *connection = g_new0(SmtpConnection, 1);
    connection->handle = transfer_take();
    uv_async_init(runtime_loop(), &connection->performed, on_performed);
    connection->performed.data = connection;
    return connection;
}

SmtpConnection *smtp_take(int64_t most, Deadline deadline)
{
    while (in_use >= most) {
        if (!task_wait(&line, deadline))
            return NULL;
    }
    in_use++;
    return spare.length > 0 ? g_queue_pop_head(&spare) : connection_new();
}

void smtp_give_back(SmtpConnection *connection)
{
    curl_easy_reset(connection->handle);
    g_queue_push_head(&spare, connection);
    in_use--;
    wake_one(&line);
}

CURL *smtp_handle(const SmtpConnection *connection)
{
    return connection->handle;
}

CURLcode smtp_perform(SmtpConnection *connection, Deadline deadline)
{
    if (!threads)
        threads = g_thread_pool_new(perform_on_thread, NULL, -1, false, NULL);

    /* The thread uses the caller's memory, so it is libcurl that must keep the deadline. */
    long time_left = deadline_left(deadline);
    curl_easy_setopt(connection->handle, CURLOPT_TIMEOUT_MS, MAX(time_left, 1));
    curl_easy_setopt(connection->handle, CURLOPT_NOSIGNAL, 1L);
    g_thread_pool_push(threads, connection, NULL);
    task_wait(&connection->user, NO_DEADLINE);
    return connection->result;
}
