#include "tools/pazar/campaigns.h"

#include "tools/pazar/calls.h"
#include "tools/pazar/command.h"
#include "tools/pazar/print.h"

static const Problem *read_period(const json_t *item, CampaignPeriod *period)
{
    period->id = json_text(item, "id");
    period->is_major = json_is_true(json_object_get(item, "major"));
    if (!time_parse(json_text(item, "starts_at"), &period->starts_at) ||
        !time_parse(json_text(item, "ends_at"), &period->ends_at))
        return problem_failed("The campaign %s lacks its start or end.", period->id);
    return NULL;
}

const Problem *campaigns_not_ended(const CampaignPeriod **campaigns)
{
    CampaignPeriod *found = NULL;
    size_t count = 0;
    const char *cursor = "";
    do {
        json_t *page = NULL;
        const char *path = text_format("/admin/v1/campaigns?cursor=%s", text_for_url(cursor));
        const Problem *problem = gateway_call("GET", path, NULL, &page);
        const json_t *items = json_object_get(page, "items");
        for (size_t i = 0; i < json_array_size(items) && !problem; i++) {
            CampaignPeriod period = {0};
            problem = read_period(json_array_get(items, i), &period);
            if (period.ends_at > time_now())
                PUSH(found, count, period);
        }
        if (problem)
            return problem;
        cursor = json_text(page, "next_cursor");
    } while (*cursor);

    PUSH(found, count, (CampaignPeriod){0});
    *campaigns = found;
    return NULL;
}
