/* The e-mail that a buyer gets about a piece of news. */
#pragma once

#include "common/jobs/job.h"
#include "common/mail/mail.h"
#include "common/store/change.h"
#include "services/notification/state.pb-c.h"

extern const JobKind mail_job;

/* Names the letter's job and its Message-ID. */
const char *letter_id(const Letter *letter);

Mail letter_write(const Letter *letter);

/* Its input is the Letter. */
Decision record_mailed;
