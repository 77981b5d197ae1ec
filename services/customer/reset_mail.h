/*
 * The e-mail with a link to choose a password. Its job makes the token, so only a digest of it is
 * ever stored. The job also looks for the account, so that no request shows whether there is one.
 */
#pragma once

#include "common/jobs/job.h"
#include "common/store/change.h"
#include "services/customer/state.pb-c.h"

extern const JobKind reset_mail_job;

void schedule_reset_mail(Change *change, const char *email);

/* The id of the account that the token claims to be for. */
const char *reset_token_customer(const char *token);

/* `account` may be NULL. */
bool reset_token_opens(const char *token, const Account *account, Time now);
