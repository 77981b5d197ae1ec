/* Counters live in one database with the rows that they sum up, so none is ever in flight. */
#include <inttypes.h>

#include "tools/pazar/audit/audit.h"
#include "tools/pazar/audit/sources.h"

typedef struct CounterKind {
    const char *service;
    const char *subject;
    const char *code;
    const char *recorded;
    const char *counted;
} CounterKind;

static const CounterKind reserved = {"stock", "sku", "reserved_differs", "Its reserved count",
                                     "its open reservations"};
static const CounterKind uses = {"order", "coupon", "uses_differ", "Its count of uses",
                                 "its live orders"};
static const CounterKind points = {"customer", "customer", "balance_differs", "Its balance",
                                   "its orders' points"};

/* Returns how many were checked. */
static int64_t recount(const CounterKind *kind, Findings *findings)
{
    const AuditRecount *result = sources_recount(kind->service);
    if (!result)
        return 0;

    for (size_t i = 0; i < result->n_examples; i++) {
        const AuditCounter *counter = result->examples[i];
        const char *detail =
            text_format("%s is %" PRId64 ", but %s come to %" PRId64 ".", kind->recorded,
                        counter->recorded, kind->counted, counter->counted);
        findings_add(findings,
                     (Finding){kind->subject, counter->name, kind->code, .detail = detail});
    }
    findings->n_final += (size_t)result->wrong - result->n_examples;
    return result->checked;
}

void audit_counters(Audit *audit)
{
    audit->skus = recount(&reserved, audit->findings);
    audit->coupons = recount(&uses, audit->findings);
    audit->customers = recount(&points, audit->findings);
}
