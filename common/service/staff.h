/*
 * Staff tokens, and the record of what staff do. A token is signed with the admin token, so a
 * made-up one is refused from the headers alone. Whether it is still valid is the trace service's
 * to say: a replica that meets one fetches the list of hashes, and keeps it for half a second.
 */
#pragma once

#include "common/base/settings.h"
#include "common/store/change.h"
#include "proto/on_call.pb-c.h"

#define STAFF_EVENTS "staff.events"

extern const Setting staff_settings[];

const char *staff_token_new(void);
const char *staff_token_digest(const char *token);

/* It neither waits nor needs a task. */
bool staff_token_is_signed(const char *token);

/* A 401 once it is revoked, and a 503 while that cannot be known. */
const Problem *staff_token_owner(const char *token, const char **name);

/* `subject` is most often an order's id. */
StaffActed *staff_deed(const char *action, const char *subject, const char *reason);

/* Publishes it with the change, in the name of the scope's `staff`. Without one it does nothing. */
void staff_record(Change *change, StaffActed *deed);
