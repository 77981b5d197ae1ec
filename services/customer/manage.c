#include "common/store/store.h"
#include "services/customer/accounts.h"
#include "services/customer/handlers.h"
#include "services/customer/sessions.h"

static const Problem *list_by_email(Request *request, const char *email)
{
    Account *account = NULL;
    const Problem *problem = account_by_email(email, &account);
    if (problem)
        return problem;

    CustomerList *list = customer_list_new();
    if (account)
        APPEND(list, items, customer_of(account));
    return reply(request, list);
}

const Problem *list_customers(Request *request)
{
    const CustomerQuery *query = request->input;
    if (!text_is_empty(query->email))
        return list_by_email(request, query->email);

    StorePage page;
    const Problem *problem = store_list(&accounts, "", query->cursor, query->limit, &page);
    if (problem)
        return problem;

    CustomerList *list = customer_list_new();
    list->next_cursor = page.next_cursor;
    for (size_t i = 0; i < page.count; i++)
        APPEND(list, items, customer_of(page.states[i]));
    return reply(request, list);
}

const Problem *show_customer(Request *request)
{
    Account *account = NULL;
    const Problem *problem =
        store_read(&accounts, request_parameter(request, "id"), (void *)&account, NULL);
    if (problem)
        return problem;
    return account ? reply(request, customer_of(account)) : problem_not_found("customer");
}

typedef struct NewTerms {
    const char *customer_id;
    const CustomerTerms *terms;
    Account *account;
} NewTerms;

static const Problem *set_terms(Change *change, void *input)
{
    NewTerms *wanted = input;
    wanted->account = change_get(change, &accounts, wanted->customer_id);
    if (!wanted->account)
        return problem_not_found("customer");

    account_set_terms(change, wanted->account, wanted->terms);
    return NULL;
}

const Problem *change_terms(Request *request)
{
    NewTerms wanted = {request_parameter(request, "id"), request->input, NULL};
    const Problem *problem = store_run(set_terms, &wanted);
    if (problem)
        return problem;

    if (sessions_update(wanted.account))
        return problem_unavailable(
            "The terms are saved, and reach open sessions once Redis is up.");
    return reply(request, customer_of(wanted.account));
}
