#include "common/base/scope.h"

#include <glib.h>
#include <jansson.h>
#include <sodium.h>
#include <stdckdint.h>
#include <string.h>

static Scope process_scope = {.deadline = NO_DEADLINE};
static Scope *current = &process_scope;

static void *allocate_json(size_t size)
{
    return arena_allocate(current->arena, size);
}

static void leave_to_scope(void *memory)
{
    (void)memory;
}

/* Before main, so that services, tools and tests all start from the same ground. */
[[gnu::constructor]] static void open_process_scope(void)
{
    process_scope.arena = arena_new();
    json_set_alloc_funcs(allocate_json, leave_to_scope);
    if (sodium_init() < 0)
        g_error("libsodium found no source of randomness");
}

Scope *scope_current(void)
{
    return current;
}

void scope_enter(Scope *scope)
{
    *scope = *current;
    scope->arena = arena_new();
    scope->outer = current;
    current = scope;
}

void scope_leave(Scope *scope)
{
    g_assert(current == scope);
    arena_free(scope->arena);
    current = scope->outer;
}

Scope *scope_switch(Scope *scope)
{
    Scope *previous = current;
    current = scope;
    return previous;
}

void *scope_allocate(size_t count, size_t size)
{
    size_t total = 0;
    if (ckd_mul(&total, count, size))
        g_error("an allocation overflows");
    return memset(arena_allocate(current->arena, total), 0, total);
}

void *scope_own(void *resource, void (*release)(void *))
{
    if (resource)
        arena_defer(current->arena, release, resource);
    return resource;
}
