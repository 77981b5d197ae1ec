/* The event loop itself, for the modules that put a library on it. Services do not need it. */
#pragma once

#include <uv.h>

#include "common/runtime/task.h"

uv_loop_t *runtime_loop(void);

/* A descriptor that one task at a time waits on. */
typedef struct Watch Watch;

Watch *watch_new(int descriptor);

/* Call it before closing the descriptor. */
void watch_free(Watch *watch);

/* Waits for UV_READABLE, UV_WRITABLE or either. Returns false at the deadline. */
bool watch_wait(Watch *watch, int events, Deadline deadline);

/* Ends a wait early, as if the descriptor were ready. */
void watch_interrupt(Watch *watch);

/* For uv_close: g_frees the struct that holds the handle, which is the handle's `data`. */
void free_handle_data(uv_handle_t *handle);
