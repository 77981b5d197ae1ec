/* What an audit has to report. */
#pragma once

#include "common/base/scope.h"
#include "common/base/text.h"

typedef struct Finding {
    /* "order", "sku", "coupon", "customer" or "service", and which one. */
    const char *subject;
    const char *id;
    const char *code;
    const char *detail;
    /* The service whose next step would mend it. NULL if no amount of waiting will. */
    const char *awaits;
    /* What holds it up, if that is known. */
    const char *why;
} Finding;

/* All are counted, but only the first of each kind are kept, in the scope that made the list. */
typedef struct Findings {
    Scope *scope;
    Finding *items;
    size_t n_items;
    size_t n_final;
    size_t n_unsettled;
} Findings;

Findings *findings_new(void);

/* Copies its `id` and `detail`. The other texts must last. */
void findings_add(Findings *findings, Finding finding);

size_t findings_count(const Findings *findings);
