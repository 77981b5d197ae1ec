/*
 * makecontext starts a stack, and _longjmp does every later switch, because swapcontext makes a
 * system call each time. The fortified _longjmp refuses to jump between stacks.
 */
#undef _FORTIFY_SOURCE

#include "common/runtime/coroutine.h"

#include <glib.h>
#include <setjmp.h>
#include <sys/mman.h>
#include <ucontext.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>
#define IF_SANITIZED(call) call

/* That check moves locals off the stack, where the leak check misses those of a waiting task. */
const char *__asan_default_options(void)
{
    return "detect_stack_use_after_return=0";
}
#else
#define IF_SANITIZED(call) ((void)0)
#endif

enum {
    STACK_SIZE = 256 * 1024,
    GUARD_SIZE = 64 * 1024,
};

struct Coroutine {
    jmp_buf resume_point;
    const void *stack;
    size_t stack_size;
    void (*body)(void *); /* NULL once it has started */
    void *argument;
    Coroutine *resumer;
};

static Coroutine thread_itself;
static Coroutine *running = &thread_itself;
static Coroutine *previous;

static void arrive([[maybe_unused]] void *fake_stack)
{
    IF_SANITIZED(
        __sanitizer_finish_switch_fiber(fake_stack, &previous->stack, &previous->stack_size));
}

static void enter(void)
{
    arrive(NULL);
    void (*body)(void *) = running->body;
    running->body = NULL;
    body(running->argument);
    g_assert_not_reached();
}

static void start(const Coroutine *coroutine)
{
    static ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = (void *)coroutine->stack, .ss_size = STACK_SIZE};
    makecontext(&context, enter, 0);
    setcontext(&context);
}

static void switch_to(Coroutine *next)
{
    void *fake_stack = NULL;
    previous = running;
    running = next;
    if (_setjmp(previous->resume_point) == 0) {
        IF_SANITIZED(__sanitizer_start_switch_fiber(&fake_stack, next->stack, next->stack_size));
        if (next->body)
            start(next);
        _longjmp(next->resume_point, 1);
    }
    arrive(fake_stack);
}

Coroutine *coroutine_new(void (*body)(void *), void *argument)
{
    char *mapping = mmap(NULL, GUARD_SIZE + STACK_SIZE, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (mapping == MAP_FAILED || mprotect(mapping, GUARD_SIZE, PROT_NONE) != 0)
        g_error("no memory for a task's stack");

    Coroutine *coroutine = g_new0(Coroutine, 1);
    coroutine->stack = mapping + GUARD_SIZE;
    coroutine->stack_size = STACK_SIZE;
    coroutine->body = body;
    coroutine->argument = argument;
    IF_SANITIZED(__lsan_register_root_region(coroutine->stack, STACK_SIZE));
    return coroutine;
}

void coroutine_free(Coroutine *coroutine)
{
    IF_SANITIZED(__lsan_unregister_root_region(coroutine->stack, STACK_SIZE));
    IF_SANITIZED(__asan_unpoison_memory_region(coroutine->stack, STACK_SIZE));
    munmap((char *)coroutine->stack - GUARD_SIZE, GUARD_SIZE + STACK_SIZE);
    g_free(coroutine);
}

void coroutine_resume(Coroutine *coroutine)
{
    coroutine->resumer = running;
    switch_to(coroutine);
}

void coroutine_yield(void)
{
    switch_to(running->resumer);
}
