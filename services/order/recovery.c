#include "services/order/recovery.h"

#include "common/observe/log.h"
#include "common/store/store.h"
#include "services/order/outcome.h"
#include "services/order/peers.h"

enum {
    SWEEP_SIZE = 500
};

static int64_t retention_ms;

const Setting recovery_settings[] = {
    {"failed-retention", "How long a checkout that never became an order is kept.", "30d",
     .duration = &retention_ms, .min = 1 * SECONDS},
    {0},
};

static const Problem *release_stock(const Job *job)
{
    return stock_release(job->key);
}

static const Problem *void_payment(const Job *job)
{
    return payment_void(job->key);
}

/* The buyer may have passed the challenge while its webhook was lost, so payment is asked first. */
static const Problem *expire_challenge(const Job *job)
{
    Order *order;
    const Problem *problem = store_read(&orders, job->key, &order, NULL);
    if (problem || !order_is_open(order))
        return problem;

    Authorization *authorization;
    problem = payment_read_authorization(job->key, &authorization);
    if (problem)
        return problem;

    Outcome outcome = {.order_id = job->key, .holds = HOLDS_STOCK_AND_MONEY};
    if (authorization->result == AUTHORIZATION_RESULT_DECLINED)
        outcome.failure = problem_declined(authorization->reason);
    else if (authorization->result != AUTHORIZATION_RESULT_AUTHORIZED)
        outcome.failure = problem_new(402, "challenge_expired",
                                      "The bank's challenge was not completed in time.");
    return store_run(record_outcome, &outcome);
}

const JobKind release_stock_job = {.name = "release_stock", .run = release_stock};
const JobKind void_payment_job = {.name = "void_payment", .run = void_payment};
const JobKind expire_challenge_job = {.name = "expire_challenge", .run = expire_challenge};

static const Problem *select_overdue(Rows **rows)
{
    return sql_run(SQL("SELECT key FROM orders"
                       " WHERE expires_at < $1 AND status = 'pending'"
                       " ORDER BY expires_at LIMIT $2",
                       sql_time(time_now()), sql_integer(SWEEP_SIZE)),
                   rows);
}

static Command give_up_on(const char *order_id)
{
    Outcome *outcome = NEW(Outcome);
    outcome->order_id = order_id;
    outcome->failure =
        problem_new(503, "interrupted", "The checkout was interrupted. Nothing was charged.");
    outcome->holds = HOLDS_STOCK_AND_MONEY;
    outcome->only_if_pending = true;
    return (Command){.decide = record_outcome, .input = outcome, .trace = scope_current()->trace};
}

const Problem *sweep_checkouts(void)
{
    Rows *rows;
    const Problem *problem = select_overdue(&rows);
    if (problem || rows_count(rows) == 0)
        return problem;

    size_t count = rows_count(rows);
    log_warning("giving up on %zu interrupted checkouts", count);
    Command *commands = NEW_ARRAY(Command, count);
    for (size_t i = 0; i < count; i++)
        commands[i] = give_up_on(rows_text(rows, i, 0));
    store_run_all(commands, count);

    for (size_t i = 0; i < count && !problem; i++)
        problem = commands[i].problem;
    return problem;
}

/* They hold no claim, their jobs need only the id, and a late event passes over a missing order. */
const Problem *prune_failed_checkouts(void)
{
    return sql_prune(SQL("DELETE FROM orders WHERE key = ANY(ARRAY("
                         "    SELECT key FROM orders WHERE failed_at < $1"
                         "    ORDER BY failed_at LIMIT 5000 FOR UPDATE SKIP LOCKED))",
                         sql_time(time_now() - retention_ms)));
}
