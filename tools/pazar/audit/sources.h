/* Asks the services and the sandbox what they know. */
#pragma once

#include "common/base/problem.h"
#include "tools/pazar/audit/judge.h"

/*
 * `peers` lists them as name=url,name=url. If it is NULL, they are the home's. One that does not
 * answer is tried for `patience_ms`, and is then left out.
 */
const Problem *sources_open(const char *peers, int64_t patience_ms);

Heard sources_heard(void);

/*
 * Gives every source's facts, merged by order. A range is cut short where the fullest source's
 * page ends. It fails only if the order service does not answer.
 */
const Problem *sources_read(const AuditQuery *query, AuditPage **merged);

/* NULL if the stack does not run the service, or it does not answer. */
const AuditRecount *sources_recount(const char *service);

/* Adds a finding for each source that was left out. */
void sources_report_silent(Findings *findings);

/* What this stack gives no way to check, ending with NULL. */
const char **sources_absent(void);
