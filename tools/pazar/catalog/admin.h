/* For commands that deal with the catalog: calls in messages, and a progress bar. */
#pragma once

#include "common/codec/message.h"
#include "tools/pazar/command.h"

/* `body` may be NULL. `answer` is the address of a struct pointer. */
const Problem *admin_call(const char *method, const char *path, const void *body,
                          const MessageType *answer_type, void *answer);

bool stack_runs(const char *service);

/* Gives a new or changed search index a moment. The shop sells without it, so it never fails. */
void catalog_wait_for_index(void);

/* A bar on a terminal. Elsewhere, a line every few seconds. */
void progress_show(const char *activity, size_t done, size_t total);
void progress_clear(void);
