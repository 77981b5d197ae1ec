#include <stdlib.h>
#include <unistd.h>

#include "common/observe/log.h"
#include "common/runtime/worker.h"
#include "common/store/store.h"
#include "common/takeover/takeover.h"

static const char *setting;

const Setting takeover_settings[] = {
    {"takeover",
     "The percentage of orders to act on beside a monolith, as \"5, 25 from "
     "2027-03-01T09:00:00Z\". All of them unless given.",
     "", .text = &setting},
    {0},
};

static const Problem *submit(const Aggregate *orders, bool is_trial)
{
    StorePage page;
    const Problem *problem = store_list(orders, "", "", 1, &page);
    if (problem)
        return problem;
    return store_run(takeover_record, &(TakeoverEdit){setting, page.count > 0, is_trial});
}

/* To go on with another schedule than the monolith's would have both ship an order, or neither. */
static void record_at_switch(void *orders)
{
    const Problem *problem = submit(orders, false);
    for (int64_t failures = 1; problem_is_transient(problem); failures++) {
        if (!worker_sleep(backoff_ms(failures, 100, 1 * SECONDS)))
            return;
        problem = submit(orders, false);
    }
    if (problem) {
        log_error("Cannot take work: %s", problem->detail);
        _exit(EXIT_FAILURE);
    }
}

/* Blue goes by the record too, so a green that is never switched to must leave it alone. */
const Problem *takeover_start(const Aggregate *orders)
{
    bool is_standby = workers_are_held();
    if (is_standby)
        worker_start(record_at_switch, (void *)orders);
    return submit(orders, is_standby);
}
