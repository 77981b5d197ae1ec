/* A service's side of `pazar audit`. It only reads. */
#pragma once

#include "common/http/server.h"
#include "common/store/change.h"
#include "proto/audit_calls.pb-c.h"

enum {
    AUDIT_PAGE_SIZE = 500
};

/* Fills in the service's part of `facts` from the state of a row. */
typedef void Witness(AuditFacts *facts, const void *state);

/* Answers an AuditQuery from an aggregate that is keyed by order id. */
const Problem *audit_reply_facts(Request *request, const Aggregate *aggregate, Witness *testify);

void audit_add_goods(AuditGoods *goods, const char *sku, int64_t quantity);

typedef struct Tally Tally;

/* Found or added, to add to its `recorded` or `counted`. */
AuditCounter *tally_counter(Tally *tally, const char *name);

/* One pass over a table. */
typedef struct Census {
    const Aggregate *aggregate;
    /* SQL that picks the rows which matter. */
    const char *condition;
    void (*count)(Tally *tally, const char *key, const void *state);
} Census;

/*
 * Answers with an AuditRecount. Both passes see the database at one moment, so the result is
 * exact under any traffic. Memory grows with the counters, and not with the rows.
 */
const Problem *audit_reply_recount(Request *request, Census counters, Census rows);
