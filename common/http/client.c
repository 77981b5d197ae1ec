#include "common/http/client.h"

#include <glib.h>
#include <string.h>

#include "common/base/crash.h"
#include "common/http/address.h"
#include "common/http/transfer.h"

enum {
    DEFAULT_MAX_REPLY = 16 << 20,
    DEFAULT_TIMEOUT_MS = 30000,
    /* Below the idle timeout of our own servers and of common proxies. */
    MAX_IDLE_SECONDS = 55,
};

/* A connection that was made without the address check must never serve a call that needs it. */
static ConnectionPool any_addresses;
static ConnectionPool public_addresses;

typedef struct Progress {
    Scope *scope;
    Buffer body;
    size_t max_reply;
    bool too_large;
    bool met_private_address;
    bool met_public_address;
    char error[CURL_ERROR_SIZE];
} Progress;

static size_t receive(char *data, size_t, size_t size, void *argument)
{
    Progress *progress = argument;
    if (size > progress->max_reply - progress->body.length) {
        progress->too_large = true;
        return CURL_WRITEFUNC_ERROR;
    }
    Scope *outer = scope_switch(progress->scope);
    buffer_add(&progress->body, data, size);
    scope_switch(outer);
    return size;
}

/* This sees the very address that is connected to, so a name cannot change after the check. */
static curl_socket_t open_public_socket(void *argument, curlsocktype, struct curl_sockaddr *address)
{
    Progress *progress = argument;
    if (!address_is_public(&address->addr)) {
        progress->met_private_address = true;
        return CURL_SOCKET_BAD;
    }
    progress->met_public_address = true;
    return socket(address->family, address->socktype | SOCK_CLOEXEC, address->protocol);
}

static void add_header(struct curl_slist **list, const char *name, const char *value)
{
    Buffer line = {0};
    buffer_add_text(&line, name);
    buffer_add_text(&line, ": ");
    buffer_add_text(&line, value);

    /* libcurl only reads the list, so it can live in the scope. */
    struct curl_slist *item = NEW(struct curl_slist);
    *item = (struct curl_slist){.data = (char *)buffer_text(&line), .next = *list};
    *list = item;
}

/* An empty value removes a header that libcurl would add. */
static const Problem *list_headers(const HttpCall *call, struct curl_slist **list)
{
    add_header(list, "Expect", "");
    add_header(list, "Content-Type", text_or(call->content_type, ""));
    if (!text_is_empty(call->bearer))
        add_header(list, "Authorization", text_format("Bearer %s", call->bearer));
    for (const Pair *header = call->headers; header && header->name; header++)
        add_header(list, header->name, text_or(header->value, ""));

    for (const struct curl_slist *item = *list; item; item = item->next) {
        if (strpbrk(item->data, "\r\n"))
            return problem_new(500, "invalid_header", "The header %.*s holds a line break.",
                               (int)strcspn(item->data, ":\r\n"), item->data);
    }
    return NULL;
}

static void set_method(CURL *handle, const HttpCall *call)
{
    const char *method = text_or(call->method, "GET");
    bool expects_body = method[0] == 'P'; /* POST, PUT and PATCH */
    if (expects_body || call->body.length > 0) {
        curl_easy_setopt(handle, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)call->body.length);
        curl_easy_setopt(handle, CURLOPT_POSTFIELDS, call->body.length > 0 ? call->body.data : "");
    }
    if (text_equal(method, "HEAD"))
        curl_easy_setopt(handle, CURLOPT_NOBODY, 1L);
    curl_easy_setopt(handle, CURLOPT_CUSTOMREQUEST, method);
}

static void set_route(CURL *handle, const HttpCall *call, Progress *progress)
{
    curl_easy_setopt(handle, CURLOPT_URL, call->url);
    curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(handle, CURLOPT_PATH_AS_IS, 1L);
    curl_easy_setopt(handle, CURLOPT_MAXAGE_CONN, (long)MAX_IDLE_SECONDS);
    if (!text_is_empty(call->ca_file)) {
        curl_easy_setopt(handle, CURLOPT_CAINFO, call->ca_file);
        curl_easy_setopt(handle, CURLOPT_CAPATH, NULL);
    }

    /* A proxy would connect for us, past the address check. */
    if (call->direct || call->public_only || host_is_loopback(text_or(url_host(call->url), "")))
        curl_easy_setopt(handle, CURLOPT_PROXY, "");
    if (call->public_only) {
        curl_easy_setopt(handle, CURLOPT_OPENSOCKETFUNCTION, open_public_socket);
        curl_easy_setopt(handle, CURLOPT_OPENSOCKETDATA, progress);
    }
}

static void read_answer(CURL *handle, const Progress *progress, HttpReply *answer)
{
    long status = 0;
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
    answer->status = (int)status;
    answer->body = (Bytes){buffer_text(&progress->body), progress->body.length};

    for (struct curl_header *header = NULL;
         (header = curl_easy_nextheader(handle, CURLH_HEADER, -1, header));)
        APPEND(answer, headers, ((Pair){text_copy(header->name), text_copy(header->value)}));
}

/* It names the host alone, as the rest of a URL may hold a secret. */
static const Problem *explain(CURLcode result, const HttpCall *call, const Progress *progress)
{
    const char *host = url_host(call->url);
    if (!host || result == CURLE_URL_MALFORMAT || result == CURLE_UNSUPPORTED_PROTOCOL)
        return problem_new(422, "invalid_url", "The address is not an http or https URL.");
    if (progress->met_private_address && !progress->met_public_address)
        return problem_new(422, "private_address", "%s is not a public address.", host);
    if (progress->too_large)
        return problem_new(502, "reply_too_large", "%s answered with more than %zu bytes.", host,
                           progress->max_reply);
    if (result == CURLE_PEER_FAILED_VERIFICATION)
        return problem_unavailable("%s is not trusted: %s.", host, progress->error);
    return problem_unavailable("No answer from %s: %s.", host, curl_easy_strerror(result));
}

const Problem *http_send(const HttpCall *call, HttpReply *answer)
{
    *answer = (HttpReply){.body = bytes_of("")};
    struct curl_slist *headers = NULL;
    const Problem *problem = list_headers(call, &headers);
    if (problem)
        return problem;

    Deadline deadline = deadline_within(call->timeout_ms ? call->timeout_ms : DEFAULT_TIMEOUT_MS);
    if (deadline_left(deadline) == 0)
        return problem_unavailable("There was no time left for a call.");

    Progress progress = {
        .scope = scope_current(),
        .max_reply = call->max_reply ? call->max_reply : DEFAULT_MAX_REPLY,
    };
    CURL *handle = transfer_take();
    set_method(handle, call);
    set_route(handle, call, &progress);
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(handle, CURLOPT_USERAGENT, "Pazar");
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, &progress);
    curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, progress.error);

    crash_point("before_call", call->url);
    CURLcode result =
        transfer_run(call->public_only ? &public_addresses : &any_addresses, handle, deadline);
    crash_point("after_call", call->url);
    if (result == CURLE_OK || progress.too_large)
        read_answer(handle, &progress, answer);
    transfer_give_back(handle);
    return result == CURLE_OK ? NULL : explain(result, call, &progress);
}

const char *http_reply_header(const HttpReply *answer, const char *name)
{
    for (size_t i = 0; i < answer->n_headers; i++) {
        if (g_ascii_strcasecmp(answer->headers[i].name, name) == 0)
            return answer->headers[i].value;
    }
    return NULL;
}

int64_t http_retry_after_ms(const HttpReply *answer)
{
    const char *header = http_reply_header(answer, "Retry-After");
    int64_t seconds = 0;
    if (!header || !text_to_integer(header, &seconds))
        return 0;
    return CLAMP(seconds, 0, DAYS / SECONDS) * SECONDS;
}
