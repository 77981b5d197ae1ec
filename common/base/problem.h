/*
 * A function that can fail returns `const Problem *`, and NULL when all went well. The status
 * says whether trying again can help: the HTTP server sends it as an RFC 9457 problem, and
 * consumers and jobs retry the transient ones without end and park the rest.
 */
#pragma once

#include <protobuf-c/protobuf-c.h>

#include "common/base/arena.h"
#include "common/base/text.h"

typedef struct FieldError {
    const char *pointer; /* a JSON pointer, such as /lines/2/quantity */
    const char *detail;
} FieldError;

typedef struct Problem {
    int status;
    const char *code;
    const char *detail;
    FieldError *errors;
    size_t n_errors;
    /* A message whose fields are added to the JSON, such as the current `quote`. */
    const void *extension;
    /* For Retry-After and a job's backoff. 0 leaves it to them. */
    int64_t retry_after_ms;
} Problem;

NEVER_NULL Problem *problem_new(int status, const char *code, const char *format, ...)
    PRINTF_LIKE(3);

/* 422 `invalid_field`, for one field. */
NEVER_NULL Problem *problem_in_field(const char *pointer, const char *format, ...) PRINTF_LIKE(2);
void problem_add_field(Problem *problem, const char *pointer, const char *detail);

/* 404 `not_found`: problem_not_found("order") says "There is no such order." */
NEVER_NULL Problem *problem_not_found(const char *what);

/* 503 `unavailable`. */
NEVER_NULL Problem *problem_unavailable(const char *format, ...) PRINTF_LIKE(1);

/* 429, or 502 to 504. False for NULL. */
bool problem_is_transient(const Problem *problem);
bool problem_is(const Problem *problem, const char *code);

/* Copies it, without its extension, into the current scope. NULL stays NULL. */
Problem *problem_copy(const Problem *problem);

struct Scope;

/* Leaves the current scope, and gives a copy of the problem that lasts in the one around it. */
const Problem *scope_leave_with(struct Scope *scope, const Problem *problem);
