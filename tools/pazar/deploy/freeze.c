#include "tools/pazar/deploy/freeze.h"

#include "tools/pazar/command.h"

#define LEAD_TIME (48 * HOURS)

bool campaign_freezes(const CampaignPeriod *campaign, Time now)
{
    return campaign->is_major && now >= campaign->starts_at - LEAD_TIME && now < campaign->ends_at;
}

const Problem *freeze_check(void)
{
    const CampaignPeriod *campaign = NULL;
    const Problem *problem = campaigns_not_ended(&campaign);
    if (problem)
        return problem_failed(
            "The campaigns cannot be read from pricing, so a major one may be near. %s",
            problem->detail);

    for (; campaign->id; campaign++) {
        if (campaign_freezes(campaign, time_now()))
            return problem_failed("Deploys are frozen for the major campaign %s, from 48 hours "
                                  "before %s until %s.",
                                  campaign->id, time_format(campaign->starts_at),
                                  time_format(campaign->ends_at));
    }
    return NULL;
}
