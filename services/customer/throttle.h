/* Counts attempts across replicas, whether or not their e-mail address has an account. */
#pragma once

#include "common/base/settings.h"
#include "common/http/attempts.h"

extern const Setting throttle_settings[];

/* These give 429 `too_many_attempts` past the limit. Windows run from the first attempt. */
const Problem *throttle_reset_mail(const char *email);

/* For what costs a hash or a mail, and needs no credential. */
const Problem *throttle_sign_up(const char *network);

/* Unless refused, the guess counts as wrong until throttle_forgive. See request_network. */
const Problem *throttle_guess(const AttemptLimits *limits, const char *email, const char *network);

/* After a right guess: the account starts afresh, and the network has that one back. */
const Problem *throttle_forgive(const char *email, const char *network);

/* Forgets the account's wrong guesses. */
const Problem *throttle_clear(const char *email);

/* Stands for the address in keys, which on-call can read. */
const char *email_digest(const char *email);
