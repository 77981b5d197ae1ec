/* Nothing is deployed from 48 hours before a major campaign until its end. */
#pragma once

#include "tools/pazar/campaigns.h"

bool campaign_freezes(const CampaignPeriod *campaign, Time now);

/* Names the campaign that forbids a deploy now, or says why the campaigns cannot be read. */
const Problem *freeze_check(void);
