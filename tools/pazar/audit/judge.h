/* The rules that one order's facts must keep. Pure. */
#pragma once

#include "proto/audit_calls.pb-c.h"
#include "tools/pazar/audit/findings.h"

/* Who has answered, besides the order service. The silence of the others proves nothing. */
typedef struct Heard {
    bool stock;
    bool payment;
    bool shipping;
    bool customer;
    bool payment_provider;
    bool carrier;
} Heard;

/*
 * The sources were read one after another, while the order may have moved on. So a finding is
 * final only if no order of reading could have made it appear.
 */
void judge_order(const AuditFacts *facts, Heard heard, Time now, Findings *findings);
