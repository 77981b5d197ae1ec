#include "tools/pazar/orderable.h"

#include "common/base/secret.h"
#include "common/runtime/task.h"
#include "tools/pazar/calls.h"
#include "tools/pazar/command.h"
#include "tools/pazar/print.h"

static const Problem *try_checkout(json_t *lines)
{
    json_t *checkout = json_pack(
        "{s:s, s:O, s:s, s:i, s:{s:s, s:s, s:s, s:s, s:s}}", "email", "probe@example.com", "lines",
        lines, "payment_method", "none", "expected_total", 1, "shipping_address", "name", "Probe",
        "line1", "Probe", "city", "Istanbul", "postal_code", "34000", "country", "TR");
    HttpCall call = {
        .method = "POST",
        .url = "/v1/orders",
        .headers = (const Pair[]){{"Idempotency-Key", id_new()}, {0}},
        .content_type = "application/json",
        .body = json_bytes(checkout),
    };
    HttpReply reply;
    return gateway_send(call, &reply);
}

const Problem *wait_until_orderable(json_t *lines)
{
    Deadline deadline = deadline_in(2 * MINUTES);
    for (;;) {
        const Problem *refusal = try_checkout(lines);
        if (!refusal || (refusal->status != 422 && !problem_is_transient(refusal)))
            return NULL;
        if (!deadline_left(deadline))
            return problem_failed("The prices have not reached checkout: %s", refusal->detail);
        task_sleep(100);
    }
}
