/* A pool of memory that is freed in one go. Most code reaches it through scope.h. */
#pragma once

#include <stddef.h>

#define NEVER_NULL __attribute__((returns_nonnull))

typedef struct Arena Arena;

Arena *arena_new(void);

/* Runs the deferred calls, newest first, then frees everything. */
void arena_free(Arena *arena);

/* Not zeroed. Never NULL: running out of memory ends the process. */
NEVER_NULL void *arena_allocate(Arena *arena, size_t size);

void arena_defer(Arena *arena, void (*release)(void *), void *resource);

/* Returns `array`, or a larger copy of it, with room for one more item after `count`. */
NEVER_NULL void *arena_extend(Arena *arena, void *array, size_t count, size_t item_size);
