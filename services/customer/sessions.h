/* Writes the sessions that common/session reads. */
#pragma once

#include "common/jobs/job.h"
#include "common/session/session.h"
#include "proto/customer_api.pb-c.h"
#include "services/customer/state.pb-c.h"

extern const Setting session_settings[];

/* Keyed by customer id. It repeats sessions_update until Redis has taken it. */
extern const JobKind update_sessions_job;

/* `*opened` is NULL if the account's password has changed since `account` was read. */
const Problem *sessions_open(const Account *account, NewSession **opened);
const Problem *sessions_close(const Session *session, const char *token);

/* Shows the account to its sessions, unless they have a newer one. A new password ends them. */
const Problem *sessions_update(const Account *account);

/* The account as its sessions see it, without asking PostgreSQL. */
const Problem *sessions_describe(const Session *session, Customer **customer);
