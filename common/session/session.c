#include "common/session/session.h"

#include <glib.h>
#include <string.h>

#include "common/base/secret.h"
#include "common/session/layout.h"

#define TOKEN_PREFIX "ses_"

enum {
    PREFIX_LENGTH = sizeof TOKEN_PREFIX - 1,
    ID_LENGTH = 36,
    SECRET_SIZE = 24,
    TOKEN_LENGTH = PREFIX_LENGTH + ID_LENGTH + 1 + 2 * SECRET_SIZE,
};

const char *session_token_new(const char *customer_id)
{
    return text_format(TOKEN_PREFIX "%s_%s", customer_id, secret_new(SECRET_SIZE));
}

const char *session_key(const char *customer_id)
{
    return text_format("session:%s", customer_id);
}

const char *session_field(const char *token)
{
    return text_format(SESSION_FIELD_PREFIX "%s", digest_of(bytes_of(token)));
}

bool is_session_token(const char *token)
{
    return token && g_str_has_prefix(token, TOKEN_PREFIX);
}

static const Problem *no_session(void)
{
    return problem_new(401, "invalid_session", "The session is unknown or has ended. Sign in.");
}

const Problem *session_find(const char *token, const Session **session)
{
    *session = NULL;
    if (!token)
        return NULL;
    if (!is_session_token(token) || strlen(token) != TOKEN_LENGTH)
        return no_session();

    const char *customer_id = text_from((Bytes){token + PREFIX_LENGTH, ID_LENGTH});
    Words command = WORDS("HMGET", session_key(customer_id), session_field(token), "email",
                          "price_list", "may_pay_by_invoice");
    const RedisReply *reply = NULL;
    const Problem *problem = redis_run(&durable_redis, command, &reply);
    if (problem)
        return problem;

    const RedisReply *fields = reply->items;
    if (fields[0].integer <= time_now())
        return no_session();

    Session *found = NEW(Session);
    *found = (Session){.customer_id = customer_id,
                       .email = fields[1].text,
                       .price_list = fields[2].length ? fields[2].text : NULL,
                       .may_pay_by_invoice = fields[3].integer == 1};
    *session = found;
    return NULL;
}

const Problem *session_require(const char *token, const Session **session)
{
    return token ? session_find(token, session) : no_session();
}
