#include "services/customer/sessions.h"

#include "common/base/embedded.h"
#include "common/session/layout.h"
#include "common/store/store.h"
#include "services/customer/accounts.h"

static int64_t lifetime_ms;

const Setting session_settings[] = {
    {"session-lifetime", "How long a sign-in lasts.", "30d", .duration = &lifetime_ms,
     .min = SECONDS, .max = 365 * DAYS},
    {0},
};

static const Problem *write_account(const Account *account, const NewSession *session,
                                    const RedisReply **is_current)
{
    static Script script;
    if (!script.source)
        script.source = embedded_file("assets/sessions.lua")->content;

    Words words = WORDS(session_key(account->id));
    words_add_integer(&words, account->revision);
    words_add_integer(&words, account->password_number);
    words_add_text(&words, account->email);
    words_add_text(&words, account->price_list);
    words_add_integer(&words, account->may_pay_by_invoice);
    words_add_integer(&words, account->points);
    words_add_integer(&words, account->created_at);
    if (session) {
        words_add_integer(&words, lifetime_ms);
        words_add_text(&words, SESSION_FIELD_PREFIX);
        words_add_text(&words, session_field(session->token));
        words_add_integer(&words, session->expires_at);
    }
    return redis_eval(&durable_redis, &script, 1, words, is_current);
}

const Problem *sessions_open(const Account *account, NewSession **opened)
{
    NewSession *session = new_session_new();
    session->token = session_token_new(account->id);
    session->customer_id = account->id;
    session->expires_at = time_now() + lifetime_ms;

    const RedisReply *is_current = NULL;
    const Problem *problem = write_account(account, session, &is_current);
    *opened = !problem && is_current->integer ? session : NULL;
    return problem;
}

const Problem *sessions_close(const Session *session, const char *token)
{
    Words command = WORDS("HDEL", session_key(session->customer_id), session_field(token));
    return redis_run(&durable_redis, command, NULL);
}

const Problem *sessions_update(const Account *account)
{
    return write_account(account, NULL, NULL);
}

static const Problem *update_sessions(const Job *job)
{
    Account *account = NULL;
    const Problem *problem = store_read(&accounts, job->key, (void *)&account, NULL);
    return problem || !account ? problem : sessions_update(account);
}

const JobKind update_sessions_job = {.name = "update-sessions", .run = update_sessions};

const Problem *sessions_describe(const Session *session, Customer **customer)
{
    Words command = WORDS("HMGET", session_key(session->customer_id), "points", "created_at");
    const RedisReply *reply = NULL;
    const Problem *problem = redis_run(&durable_redis, command, &reply);
    if (problem)
        return problem;

    *customer = customer_of(&(Account){.id = session->customer_id,
                                       .email = session->email,
                                       .price_list = text_or(session->price_list, ""),
                                       .may_pay_by_invoice = session->may_pay_by_invoice,
                                       .points = reply->items[0].integer,
                                       .created_at = reply->items[1].integer});
    return NULL;
}
