#include "services/trace/payload.h"

#include <glib.h>

#include "common/base/secret.h"
#include "common/codec/codec.h"
#include "common/codec/registry.h"

enum {
    CAUSE_LENGTH = 8
};

void payload_decode(const StoredEvent *event, bool reveal, const char **json, const char **error)
{
    const MessageType *type = message_type_named(event->event_type);
    if (!type) {
        *error = "This version of the trace service knows no such event type.";
        return;
    }

    void *message = NULL;
    Bytes bytes = {event->payload.data, event->payload.len};
    const Problem *problem = codec_from_protobuf(type, bytes, &message);
    if (problem)
        *error = problem->detail;
    else
        *json = text_from(reveal ? codec_to_json(message) : codec_to_masked_json(message));
}

/* Words with a digit are ids and amounts, in which letters of one cause differ. */
static const char *shape_of(const char *error)
{
    static GRegex *varying;
    if (!varying)
        varying = g_regex_new("(?<![\\w-])[\\w-]*\\d[\\w-]*", 0, 0, NULL);
    return scope_own(g_regex_replace_literal(varying, error, -1, 0, "#", 0, NULL), g_free);
}

static const char *cause_of(const DeadLetterView *view)
{
    char *cause = digest_of(bytes_of(text_format("%s\n%s\n%s\n%s", view->service, view->type,
                                                 view->code, text_or(shape_of(view->error), ""))));
    cause[CAUSE_LENGTH] = '\0';
    return cause;
}

DeadLetterView *letter_view(const DeadLetter *letter)
{
    DeadLetterView *view = dead_letter_view_new();
    view->id = letter->id;
    view->service = letter->service;
    view->key = letter->key;
    view->error = letter->error;
    view->code = letter->code;
    view->parked_at = letter->parked_at;
    view->failures = letter->failures;
    if (letter->work_case == DEAD_LETTER__WORK_EVENT) {
        view->kind = "event";
        view->type = letter->event->event_type;
        view->topic = letter->event->topic;
        view->event_id = letter->event->event_id;
        view->correlation_id = letter->event->correlation_id;
    } else if (letter->work_case == DEAD_LETTER__WORK_JOB) {
        view->kind = "job";
        view->type = letter->job->kind;
        view->correlation_id = letter->job->lineage ? letter->job->lineage->correlation_id : "";
    }
    view->cause = cause_of(view);
    return view;
}
