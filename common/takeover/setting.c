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

const Problem *takeover_start(const Aggregate *orders)
{
    StorePage page;
    const Problem *problem = store_list(orders, "", "", 1, &page);
    return problem ? problem : store_run(takeover_record, &(TakeoverEdit){setting, page.count > 0});
}
