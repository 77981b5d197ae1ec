/*
 * Every request, batch of events and job runs in a scope: its memory, its ids and its deadline.
 * Unless a header says otherwise, what a function returns lives in the current scope, and
 * nobody frees it. Outside any task the scope is the process's own, which never ends.
 */
#pragma once

#include "common/base/arena.h"
#include "common/base/clock.h"
#include "common/base/trace.h"

typedef struct Scope {
    Arena *arena;
    Trace trace;
    Deadline deadline;
    struct Scope *outer;
    /* Nobody waits for this work, so its commits may linger for company. */
    bool is_background;
    /* Who sent this request to an /admin route: a name, or "admin". NULL for other work. */
    const char *staff;
} Scope;

NEVER_NULL Scope *scope_current(void);

/* Opens a scope with fresh memory and the current ids and deadline, for one turn of a loop. */
void scope_enter(Scope *scope);
void scope_leave(Scope *scope);

/* Makes `scope` current and returns the one that was, to allocate for somebody else. */
Scope *scope_switch(Scope *scope);

/* Zeroed memory. */
NEVER_NULL void *scope_allocate(size_t count, size_t size);

/* Calls `release` when the scope ends, and returns `resource`: scope_own(g_strdup(s), g_free). */
void *scope_own(void *resource, void (*release)(void *));

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define NEW(type) ((type *)scope_allocate(1, sizeof(type)))
#define NEW_ARRAY(type, count) ((type *)scope_allocate((count), sizeof(type)))

/* Adds to an array that starts as NULL or lives in a scope. `value` is evaluated once. */
#define PUSH(array, count, value)                                                                  \
    do {                                                                                           \
        typeof(*(array)) pushed = (value);                                                         \
        (array) = (typeof(array))arena_extend(scope_current()->arena, (void *)(array), (count),    \
                                              sizeof(typeof(*(array))));                           \
        (array)[(count)++] = pushed;                                                               \
    } while (0)

/* Adds to a message's repeated field: APPEND(quote, lines, line). */
#define APPEND(message, field, value) PUSH((message)->field, (message)->n_##field, value)
