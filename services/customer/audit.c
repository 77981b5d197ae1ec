#include "services/customer/audit.h"

#include <glib.h>

#include "services/customer/accounts.h"
#include "services/customer/purchases.h"

static void testify(AuditFacts *facts, const void *state)
{
    const Purchase *purchase = state;
    if (text_is_empty(purchase->customer_id))
        return;
    facts->purchase = audit_purchase_new();
    facts->purchase->points = purchase->points;
    facts->purchase->spend_per_point = purchase->spend_per_point;
}

const Problem *audit_purchases(Request *request)
{
    return audit_reply_facts(request, &purchases, testify);
}

static void record_balance(Tally *tally, const char *customer_id, const void *state)
{
    const Account *account = state;
    tally_counter(tally, customer_id)->recorded = account->points;
}

static void count_points(Tally *tally, const char *, const void *state)
{
    const Purchase *purchase = state;
    tally_counter(tally, purchase->customer_id)->counted += purchase->points;
}

const Problem *audit_points(Request *request)
{
    return audit_reply_recount(request, (Census){&accounts, "true", record_balance},
                               (Census){&purchases, "customer_id IS NOT NULL", count_points});
}
