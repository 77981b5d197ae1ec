#include "services/customer/accounts.h"

#include "proto/customer_events.pb-c.h"
#include "services/customer/sessions.h"

const Aggregate accounts = {"accounts", &account__descriptor, COLUMNS("points")};
const Aggregate email_claims = {"email_claims", &email_claim__descriptor, COLUMNS("customer_id")};

/* One statement, so that the time it takes does not tell whether there is an account. */
const Problem *account_by_email(const char *email, Account **account)
{
    Rows *rows = NULL;
    const Problem *problem = sql_run(SQL("SELECT accounts.state"
                                         "  FROM email_claims"
                                         "  JOIN accounts ON accounts.key = customer_id"
                                         " WHERE email_claims.key = $1",
                                         sql_text(text_fold(email))),
                                     &rows);
    *account = !problem && rows_count(rows) ? rows_state(rows, 0, 0, &account__descriptor) : NULL;
    return problem;
}

const Problem *account_open(Change *change, Account *account)
{
    EmailClaim *claim = change_open(change, &email_claims, text_fold(account->email));
    if (!text_is_empty(claim->customer_id))
        return problem_new(409, "email_taken", "An account has this e-mail address already.");

    claim->customer_id = account->id;
    account->created_at = change_now(change);
    change_put(change, &accounts, account->id, account);

    CustomerRegistered *event = customer_registered_new();
    event->customer_id = account->id;
    event->email = account->email;
    change_publish(change, CUSTOMER_TOPIC, account->id, event);
    return NULL;
}

void account_set_terms(Change *change, Account *account, const CustomerTerms *terms)
{
    CustomerTermsChanged *now = customer_terms_changed_new();
    now->customer_id = account->id;
    now->price_list = terms->has_price_list ? terms->price_list : account->price_list;
    now->may_pay_by_invoice =
        terms->has_may_pay_by_invoice ? terms->may_pay_by_invoice : account->may_pay_by_invoice;
    if (text_equal(now->price_list, account->price_list) &&
        now->may_pay_by_invoice == account->may_pay_by_invoice)
        return;

    account->price_list = now->price_list;
    account->may_pay_by_invoice = now->may_pay_by_invoice;
    account_revise(change, account);
    change_publish(change, CUSTOMER_TOPIC, account->id, now);
}

void account_revise(Change *change, Account *account)
{
    account->revision++;
    change_schedule(change, &update_sessions_job, account->id, NULL, 0);
}

Customer *customer_of(const Account *account)
{
    Customer *customer = customer_new();
    customer->id = account->id;
    customer->email = account->email;
    customer->points = account->points;
    customer->price_list = account->price_list;
    customer->may_pay_by_invoice = account->may_pay_by_invoice;
    customer->created_at = account->created_at;
    return customer;
}
