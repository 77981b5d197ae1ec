/* Lets the storefronts that the operator lists call us from a browser. */
#include <string.h>

#include "common/http/exchange.h"

static bool is_listed(const char *origin, const char *list)
{
    static const char separators[] = ", ";

    for (size_t length = 0; *list; list += length) {
        list += strspn(list, separators);
        length = strcspn(list, separators);
        size_t without_slash = length > 0 && list[length - 1] == '/' ? length - 1 : length;
        if (without_slash == strlen(origin) &&
            g_ascii_strncasecmp(origin, list, without_slash) == 0)
            return true;
    }
    return false;
}

/* The value of Access-Control-Allow-Origin, or NULL. */
static const char *allowed_origin(const Request *request)
{
    const char *list = server_options()->cors_origins;
    const char *origin = request_header(request, "Origin");
    if (text_is_empty(list) || text_is_empty(origin))
        return NULL;
    if (text_equal(list, "*"))
        return "*";
    return is_listed(origin, list) ? origin : NULL;
}

void cors_add_headers(Request *request)
{
    if (text_is_empty(server_options()->cors_origins))
        return;

    reply_header(request, "Vary", "Origin");
    const char *origin = allowed_origin(request);
    if (!origin)
        return;
    reply_header(request, "Access-Control-Allow-Origin", origin);
    reply_header(request, "Access-Control-Expose-Headers",
                 "Correlation-Id, Retry-After, ETag, Location, Content-Disposition");
}

void cors_answer_preflight(Request *request, const char *methods)
{
    if (!allowed_origin(request))
        return;

    reply_header(request, "Access-Control-Allow-Methods", methods);
    reply_header(request, "Access-Control-Allow-Headers",
                 "Authorization, Content-Type, Idempotency-Key, Correlation-Id, If-Match, "
                 "If-None-Match, traceparent, tracestate");
    reply_header(request, "Access-Control-Max-Age", "7200");
}
