#include "common/base/trace.h"

#include <glib.h>
#include <string.h>

#include "common/base/secret.h"

bool trace_id_is_valid(const char *id)
{
    if (text_is_empty(id))
        return false;
    for (size_t i = 0; id[i]; i++) {
        if (i == TRACE_ID_SIZE - 1 || !(g_ascii_isalnum(id[i]) || strchr(".-:_", id[i])))
            return false;
    }
    return true;
}

/* W3C Trace Context: version, trace id, parent id and flags. */
static const char traceparent_shape[] = "00-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx-xxxxxxxxxxxxxxxx-xx";

static bool traceparent_is_valid(const char *text)
{
    if (!text)
        return false;
    for (size_t i = 0; i < sizeof traceparent_shape; i++) {
        bool is_hex = g_ascii_isxdigit(text[i]) && !g_ascii_isupper(text[i]);
        if (traceparent_shape[i] == 'x' ? !is_hex : text[i] != traceparent_shape[i])
            return false;
    }
    /* Neither id may be all zeros. */
    return strspn(text + 3, "0") < 32 && strspn(text + 36, "0") < 16;
}

static void write_new_traceparent(char *text)
{
    stpcpy(stpcpy(stpcpy(stpcpy(stpcpy(text, "00-"), secret_new(16)), "-"), secret_new(8)), "-00");
}

static void copy_if_valid(char *destination, const char *id)
{
    if (trace_id_is_valid(id))
        g_strlcpy(destination, id, TRACE_ID_SIZE);
}

Trace trace_from(const char *correlation_id, const char *event_id, const char *causation_id,
                 const char *traceparent)
{
    Trace trace = {0};
    g_strlcpy(trace.correlation_id, trace_id_is_valid(correlation_id) ? correlation_id : id_new(),
              TRACE_ID_SIZE);
    copy_if_valid(trace.event_id, event_id);
    copy_if_valid(trace.causation_id, causation_id);
    trace.has_new_traceparent = !traceparent_is_valid(traceparent);
    if (trace.has_new_traceparent)
        write_new_traceparent(trace.traceparent);
    else
        memcpy(trace.traceparent, traceparent, TRACEPARENT_SIZE);
    return trace;
}
