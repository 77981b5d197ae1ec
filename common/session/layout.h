/*
 * How sessions are stored, for the one service that writes them.
 *
 * A token is "ses_<customer id>_<secret>". An account has one hash, so one command reads both the
 * session and the account as it is now. The hash has the fields `email`, `price_list` and
 * `may_pay_by_invoice` (0 or 1), and for each session its token's field, with the time it ends.
 */
#pragma once

#include "common/session/session.h"

#define SESSION_FIELD_PREFIX "token:"

const char *session_token_new(const char *customer_id);
const char *session_key(const char *customer_id);

/* Holds a digest, so that those who can read Redis cannot sign in with what they see. */
const char *session_field(const char *token);
