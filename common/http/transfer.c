#include "common/http/transfer.h"

#include <glib.h>
#include <signal.h>

#include "common/runtime/loop.h"

enum {
    MAX_KEPT_CONNECTIONS = 4096,
    MAX_SPARE_HANDLES = 1024,
};

typedef struct Multi {
    CURLM *handle;
    uv_timer_t timer;
    /*
     * A uv_poll_t for each descriptor. libcurl drops a socket after every transfer, and making
     * a new one each time would cost three more system calls.
     */
    GHashTable *polls;
} Multi;

typedef struct Transfer {
    Waiters owner;
    CURLcode result;
} Transfer;

static CURL *spare_handles[MAX_SPARE_HANDLES];
static size_t spare_count;

void transfers_prepare(void)
{
    static bool prepared;
    if (prepared)
        return;

    prepared = true;
    /* CURLOPT_NOSIGNAL saves system calls on every transfer, and leaves this to us. */
    (void)signal(SIGPIPE, SIG_IGN);
    curl_global_init(CURL_GLOBAL_DEFAULT);
}

CURL *transfer_take(void)
{
    transfers_prepare();
    CURL *handle = spare_count > 0 ? spare_handles[--spare_count] : curl_easy_init();
    if (!handle)
        g_error("libcurl is out of memory");
    curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    return handle;
}

void transfer_give_back(CURL *handle)
{
    if (spare_count == MAX_SPARE_HANDLES) {
        curl_easy_cleanup(handle);
        return;
    }
    curl_easy_reset(handle);
    spare_handles[spare_count++] = handle;
}

static void advance(Multi *multi, curl_socket_t descriptor, int events)
{
    int count = 0;
    curl_multi_socket_action(multi->handle, descriptor, events, &count);

    for (CURLMsg *done; (done = curl_multi_info_read(multi->handle, &count));) {
        char *private = NULL;
        curl_easy_getinfo(done->easy_handle, CURLINFO_PRIVATE, &private);
        Transfer *transfer = (Transfer *)private;
        transfer->result = done->data.result;
        wake_one(&transfer->owner);
    }
}

static void on_timer(uv_timer_t *timer)
{
    advance(timer->data, CURL_SOCKET_TIMEOUT, 0);
}

static void on_socket(uv_poll_t *poll, int status, int events)
{
    int descriptor = -1;
    uv_fileno((uv_handle_t *)poll, &descriptor);
    /* After an error, libcurl finds the cause by trying the socket. */
    if (status < 0)
        events = UV_READABLE | UV_WRITABLE;
    advance(poll->data, descriptor,
            (events & UV_READABLE ? CURL_CSELECT_IN : 0) |
                (events & UV_WRITABLE ? CURL_CSELECT_OUT : 0));
}

static int set_timer(CURLM *, long milliseconds, void *argument)
{
    Multi *multi = argument;
    if (milliseconds < 0)
        uv_timer_stop(&multi->timer);
    else
        uv_timer_start(&multi->timer, on_timer, milliseconds, 0);
    return 0;
}

static uv_poll_t *poll_of(Multi *multi, curl_socket_t descriptor)
{
    uv_poll_t *poll = g_hash_table_lookup(multi->polls, &descriptor);
    if (poll)
        return poll;

    poll = g_new(uv_poll_t, 1);
    if (uv_poll_init_socket(runtime_loop(), poll, descriptor) != 0) {
        g_free(poll);
        return NULL;
    }
    poll->data = multi;
    g_hash_table_insert(multi->polls, g_memdup2(&descriptor, sizeof descriptor), poll);
    return poll;
}

/* A socket that cannot be watched costs its own transfer a timeout; -1 would end them all. */
static int watch_socket(CURL *, curl_socket_t descriptor, int wanted, void *multi, void *)
{
    uv_poll_t *poll = poll_of(multi, descriptor);
    if (!poll)
        return 0;

    if (wanted == CURL_POLL_REMOVE)
        uv_poll_stop(poll);
    else
        uv_poll_start(poll,
                      (wanted & CURL_POLL_IN ? UV_READABLE : 0) |
                          (wanted & CURL_POLL_OUT ? UV_WRITABLE : 0),
                      on_socket);
    return 0;
}

static Multi *multi_new(void)
{
    Multi *multi = g_new0(Multi, 1);
    multi->handle = curl_multi_init();
    multi->polls = g_hash_table_new(g_int_hash, g_int_equal);
    uv_timer_init(runtime_loop(), &multi->timer);
    multi->timer.data = multi;

    curl_multi_setopt(multi->handle, CURLMOPT_MAXCONNECTS, (long)MAX_KEPT_CONNECTIONS);
    curl_multi_setopt(multi->handle, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(multi->handle, CURLMOPT_SOCKETDATA, multi);
    curl_multi_setopt(multi->handle, CURLMOPT_TIMERFUNCTION, set_timer);
    curl_multi_setopt(multi->handle, CURLMOPT_TIMERDATA, multi);
    return multi;
}

static CURLcode run_once(Multi *multi, CURL *handle, Deadline deadline)
{
    Transfer transfer = {.result = CURLE_OPERATION_TIMEDOUT};
    curl_easy_setopt(handle, CURLOPT_PRIVATE, &transfer);
    /* Otherwise, giving up would block the loop until a slow name lookup ends. */
    curl_easy_setopt(handle, CURLOPT_QUICK_EXIT, 1L);
    if (curl_multi_add_handle(multi->handle, handle) != CURLM_OK)
        return CURLE_FAILED_INIT;

    task_wait(&transfer.owner, deadline);
    curl_multi_remove_handle(multi->handle, handle);
    return transfer.result;
}

/* libcurl gives up after six, and a server that reloads closes all its idle connections at once. */
static bool met_only_dead_connections(CURL *handle, CURLcode result)
{
    long opened = 0, received = 0;
    curl_easy_getinfo(handle, CURLINFO_NUM_CONNECTS, &opened);
    curl_easy_getinfo(handle, CURLINFO_HEADER_SIZE, &received);
    return result == CURLE_SEND_ERROR && opened == 0 && received == 0;
}

CURLcode transfer_run(ConnectionPool *pool, CURL *handle, Deadline deadline)
{
    if (!pool->multi)
        pool->multi = multi_new();

    CURLcode result = run_once(pool->multi, handle, deadline);
    if (!met_only_dead_connections(handle, result))
        return result;
    curl_easy_setopt(handle, CURLOPT_FRESH_CONNECT, 1L);
    return run_once(pool->multi, handle, deadline);
}
