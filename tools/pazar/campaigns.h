/* The shop's campaigns, as the pricing service lists them. */
#pragma once

#include "common/base/clock.h"
#include "common/base/problem.h"

typedef struct CampaignPeriod {
    const char *id;
    Time starts_at;
    Time ends_at;
    bool is_major;
} CampaignPeriod;

/* Those that run now or are still to come. The list ends with {0}. */
const Problem *campaigns_not_ended(const CampaignPeriod **campaigns);
