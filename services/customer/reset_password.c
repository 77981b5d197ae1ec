#include "common/store/store.h"
#include "proto/shop.pb-c.h"
#include "services/customer/accounts.h"
#include "services/customer/handlers.h"
#include "services/customer/password.h"
#include "services/customer/reset_mail.h"
#include "services/customer/sessions.h"
#include "services/customer/throttle.h"

static const Problem *ask_for_mail(Change *change, void *input)
{
    const PasswordResetRequest *asked = input;
    schedule_reset_mail(change, asked->email);
    return NULL;
}

const Problem *request_reset(Request *request)
{
    const PasswordResetRequest *asked = request->input;
    const Problem *problem = throttle_sign_up(request_network(request));
    if (!problem)
        problem = throttle_reset_mail(asked->email);
    if (!problem)
        problem = store_run(ask_for_mail, request->input);
    return problem ? problem : reply(request, empty_new());
}

typedef struct Replacement {
    const char *token;
    const char *password_hash;
    Account *account;
} Replacement;

static const Problem *dead_link(void)
{
    Problem *problem = problem_new(422, "invalid_reset_token", "The link is used up or too old.");
    problem_add_field(problem, "/token", problem->detail);
    return problem;
}

static const Problem *replace_password(Change *change, void *input)
{
    Replacement *replacement = input;
    Account *account = change_get(change, &accounts, reset_token_customer(replacement->token));
    if (!reset_token_opens(replacement->token, account, change_now(change)))
        return dead_link();

    account->password_hash = replacement->password_hash;
    account->password_number++;
    account->reset_digest = "";
    account->reset_expires_at = 0;
    account_revise(change, account);
    replacement->account = account;
    return NULL;
}

/* Comes before the hashing, so that made-up tokens cannot fill its queue. */
static const Problem *check_token(const char *token)
{
    Account *account = NULL;
    const Problem *problem =
        store_read(&accounts, reset_token_customer(token), (void *)&account, NULL);
    if (problem)
        return problem;
    return reset_token_opens(token, account, time_now()) ? NULL : dead_link();
}

const Problem *reset_password(Request *request)
{
    const PasswordReset *reset = request->input;
    Replacement replacement = {.token = reset->token};
    const Problem *problem = password_check_strength(reset->password);
    if (!problem)
        problem = check_token(reset->token);
    if (!problem)
        problem = password_hash(reset->password, &replacement.password_hash);
    if (!problem)
        problem = store_run(replace_password, &replacement);
    if (problem)
        return problem;

    /* The link is spent, so this must succeed. If Redis is down, the job ends the sessions. */
    sessions_update(replacement.account);
    throttle_clear(replacement.account->email);
    return NULL;
}
