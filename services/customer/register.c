#include "common/base/secret.h"
#include "common/store/store.h"
#include "services/customer/accounts.h"
#include "services/customer/handlers.h"
#include "services/customer/password.h"
#include "services/customer/reset_mail.h"
#include "services/customer/throttle.h"

typedef struct Opening {
    const Account *wanted;
    /* From staff, or NULL. */
    const CustomerTerms *terms;
    Account *opened;
} Opening;

static const Problem *open_account(Change *change, void *input)
{
    Opening *opening = input;
    Account *account = opening->opened = message_copy(opening->wanted);
    const Problem *problem = account_open(change, account);
    if (problem)
        return problem;

    if (opening->terms)
        account_set_terms(change, account, opening->terms);
    if (text_is_empty(account->password_hash))
        schedule_reset_mail(change, account->email);
    return NULL;
}

static Account *draft_account(const char *email, const char *language)
{
    Account *account = account_new();
    account->id = id_new();
    account->email = email;
    account->language = language;
    return account;
}

static const Problem *open_and_reply(Request *request, Opening opening)
{
    const Problem *problem = store_run(open_account, &opening);
    return problem ? problem : reply(request, customer_of(opening.opened));
}

const Problem *register_customer(Request *request)
{
    const Registration *registration = request->input;
    Account *account = draft_account(registration->email, registration->language);
    const Problem *problem = password_check_strength(registration->password);
    if (!problem)
        problem = throttle_sign_up(request_network(request));
    if (!problem)
        problem = password_hash(registration->password, &account->password_hash);
    return problem ? problem : open_and_reply(request, (Opening){.wanted = account});
}

const Problem *invite_customer(Request *request)
{
    const CustomerInvitation *invitation = request->input;
    const Account *account = draft_account(invitation->email, invitation->language);
    return open_and_reply(request, (Opening){.wanted = account, .terms = invitation->terms});
}
