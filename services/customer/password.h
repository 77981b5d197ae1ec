/* Argon2id, off the loop. A few hashes run at once, and a bounded queue waits for them. */
#pragma once

#include "common/base/settings.h"

extern const Setting password_settings[];

/* Refuses, at /password, one that is too short. */
const Problem *password_check_strength(const char *password);

/* These wait, and give a 503 when the queue is full. */
const Problem *password_hash(const char *password, const char **hash);

/*
 * Gives 401 `invalid_credentials` unless it matches. An empty `hash` matches nothing, after the
 * same work. Wrong guesses are counted by `email` and `network`, and too many are a 429.
 */
const Problem *password_verify(const char *email, const char *network, const char *password,
                               const char *hash);

const Problem *wrong_credentials(void);
