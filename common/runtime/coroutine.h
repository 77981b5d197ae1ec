/* Stacks and the switch between them. Only task.c uses this. */
#pragma once

typedef struct Coroutine Coroutine;

/* `body` starts at the first resume, and must never return. */
Coroutine *coroutine_new(void (*body)(void *), void *argument);
void coroutine_free(Coroutine *coroutine);

/* Runs it until it yields. A coroutine may resume another. */
void coroutine_resume(Coroutine *coroutine);
void coroutine_yield(void);
