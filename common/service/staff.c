#include "common/service/staff.h"

#include <string.h>

#include "common/base/secret.h"
#include "common/http/peer.h"
#include "common/runtime/memo.h"
#include "common/service/manifest.h"
#include "common/service/service.h"

#define TOKEN_PREFIX "staff_"

enum {
    RANDOM_BYTES = 20,
    SIGNATURE_BYTES = 12,
    SIGNED_LENGTH = sizeof TOKEN_PREFIX - 1 + 2 * (size_t)RANDOM_BYTES,
    ROSTER_LASTS_MS = 500,
};

static const char *trace_url;

const Setting staff_settings[] = {
    {"trace-url", "Where the trace service listens. Without it, staff tokens are refused.", "",
     .text = &trace_url},
    {0},
};

static const char *with_signature(const char *head)
{
    Bytes signature = signature_of(bytes_of(admin_token()), bytes_of(head));
    return text_format("%s%s", head, hex_of((Bytes){signature.data, SIGNATURE_BYTES}));
}

const char *staff_token_new(void)
{
    return with_signature(text_format(TOKEN_PREFIX "%s", secret_new(RANDOM_BYTES)));
}

const char *staff_token_digest(const char *token)
{
    return digest_of(bytes_of(token));
}

bool staff_token_is_signed(const char *token)
{
    if (text_is_empty(trace_url) || strlen(token) < SIGNED_LENGTH)
        return false;

    Scope scratch;
    scope_enter(&scratch);
    bool is_signed = secret_equal(token, with_signature(text_from((Bytes){token, SIGNED_LENGTH})));
    scope_leave(&scratch);
    return is_signed;
}

static const Problem *fetch_roster(void *message)
{
    Peer trace = {trace_url, service_token(), 3 * SECONDS, {.name = "trace"}};
    StaffRoster *fetched = NULL;
    if (peer_call(&trace, "/internal/staff-roster", NULL, &staff_roster__descriptor, &fetched))
        return problem_unavailable("Staff tokens cannot be checked while the trace service does "
                                   "not answer. The admin token still works.");
    *(StaffRoster *)message = *fetched;
    return NULL;
}

static const Problem *look_up(const char *digest, int64_t max_age_ms, const char **name)
{
    static Memo memo = {.type = &staff_roster__descriptor, .load = fetch_roster};
    StaffRoster *roster = NULL;
    const Problem *problem = memo_get(&memo, max_age_ms, &roster);
    if (problem)
        return problem;

    for (size_t i = 0; i < roster->n_keys; i++) {
        if (secret_equal(roster->keys[i]->digest, digest)) {
            *name = roster->keys[i]->name;
            return NULL;
        }
    }
    return problem_new(401, "unauthorized", "This staff token has been revoked.");
}

const Problem *staff_token_owner(const char *token, const char **name)
{
    const char *digest = staff_token_digest(token);
    const Problem *problem = look_up(digest, ROSTER_LASTS_MS, name);
    /* It may be newer than the list. */
    return problem_is(problem, "unauthorized") ? look_up(digest, 0, name) : problem;
}

StaffActed *staff_deed(const char *action, const char *subject, const char *reason)
{
    StaffActed *deed = staff_acted_new();
    deed->action = action;
    deed->subject = subject;
    deed->reason = text_or(reason, "");
    return deed;
}

void staff_record(Change *change, StaffActed *deed)
{
    if (text_is_empty(scope_current()->staff))
        return;
    deed->by = scope_current()->staff;
    deed->service = manifest_name();
    deed->at = change_now(change);
    change_publish(change, STAFF_EVENTS, deed->subject, deed);
}
