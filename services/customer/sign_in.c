#include "services/customer/accounts.h"
#include "services/customer/handlers.h"
#include "services/customer/password.h"
#include "services/customer/sessions.h"

static const Problem *reply_privately(Request *request, const void *message)
{
    reply_header(request, "Cache-Control", "no-store");
    return reply(request, message);
}

const Problem *sign_in(Request *request)
{
    const Credentials *credentials = request->input;
    Account *account = NULL;
    const Problem *problem = account_by_email(credentials->email, &account);
    if (problem)
        return problem;

    const char *hash = account ? account->password_hash : "";
    problem =
        password_verify(credentials->email, request_network(request), credentials->password, hash);
    if (problem)
        return problem;

    NewSession *session = NULL;
    problem = sessions_open(account, &session);
    if (problem)
        return problem;
    return session ? reply_privately(request, session) : wrong_credentials();
}

const Problem *sign_out(Request *request)
{
    const Session *session = NULL;
    const Problem *problem = session_require(request_bearer(request), &session);
    return problem ? problem : sessions_close(session, request_bearer(request));
}

const Problem *show_me(Request *request)
{
    const Session *session = NULL;
    Customer *customer = NULL;
    const Problem *problem = session_require(request_bearer(request), &session);
    if (!problem)
        problem = sessions_describe(session, &customer);
    return problem ? problem : reply_privately(request, customer);
}
