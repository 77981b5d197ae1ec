#include "tools/sandbox/faults.h"

#include <glib.h>

#include "common/runtime/task.h"
#include "tools/sandbox/state.pb-c.h"

enum {
    CERTAIN = 1000000
};

static SandboxFault faults[PROVIDER_COUNT] = {
    SANDBOX_FAULT__INIT,
    SANDBOX_FAULT__INIT,
    SANDBOX_FAULT__INIT,
};

static Waiters delayed;

static bool happens(int64_t rate)
{
    return rate > 0 && g_random_int_range(0, CERTAIN) < rate;
}

/* The delay is read again after each change, so that clearing a stall ends it at once. */
static void await_delay(const SandboxFault *fault)
{
    Deadline arrival = deadline_in(0);
    while (deadline_left(arrival + fault->delay_ms) > 0)
        task_wait(&delayed, arrival + fault->delay_ms);
}

Fate faults_await_fate(Provider provider)
{
    const SandboxFault *fault = &faults[provider];
    await_delay(fault);
    if (happens(fault->rate_limit_rate))
        return FATE_RATE_LIMITED;
    if (happens(fault->error_rate))
        return FATE_ERROR;
    return happens(fault->lose_reply_rate) ? FATE_LOST_REPLY : FATE_NORMAL;
}

static void set_fault(Provider provider, const SandboxFault *fault)
{
    faults[provider] = fault ? *fault : (SandboxFault)SANDBOX_FAULT__INIT;
    faults[provider].base = (ProtobufCMessage)PROTOBUF_C_MESSAGE_INIT(&sandbox_fault__descriptor);
    wake_all(&delayed);
}

void faults_clear(void)
{
    for (Provider provider = 0; provider < PROVIDER_COUNT; provider++)
        set_fault(provider, NULL);
}

const Problem *set_faults(Request *request)
{
    const SandboxFaults *wanted = request->input;
    set_fault(PROVIDER_PAYMENT, wanted->payment);
    set_fault(PROVIDER_CARRIER, wanted->carrier);
    set_fault(PROVIDER_MAIL, wanted->mail);
    return show_faults(request);
}

const Problem *show_faults(Request *request)
{
    SandboxFaults *current = sandbox_faults_new();
    current->payment = &faults[PROVIDER_PAYMENT];
    current->carrier = &faults[PROVIDER_CARRIER];
    current->mail = &faults[PROVIDER_MAIL];
    return reply(request, current);
}
