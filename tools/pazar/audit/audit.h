/* An audit reads every order once, and then only those that were not at rest. */
#pragma once

#include "common/base/problem.h"
#include "proto/audit_calls.pb-c.h"
#include "tools/pazar/audit/findings.h"

typedef struct Audit {
    /* A range of ids, or a list of them. */
    AuditQuery *scope;
    /* How long work in flight gets to settle, once every order has been read. */
    int64_t wait_ms;

    int64_t orders;
    int64_t skus;
    int64_t coupons;
    int64_t customers;
    Findings *findings;
} Audit;

/* orders.c */
const Problem *audit_orders(Audit *audit);

/* counters.c */
void audit_counters(Audit *audit);

/* causes.c: fills in each `why` that a dead letter or a stopped process can explain. */
void audit_explain(Findings *findings);
