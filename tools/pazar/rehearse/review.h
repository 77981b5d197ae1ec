/* A finished rehearsal, as text, JSON or a page. */
#pragma once

#include "tools/pazar/print.h"
#include "tools/pazar/rehearse/verdict.h"

typedef struct Review {
    Time began;
    Stage **stages;
    size_t n_stages;
    /* The stage at the rate that was asked for. NULL if it was not played to its end. */
    const Stage *wall;
    Verdict verdict;
    /* The highest rate at which nothing broke, or 0. */
    double held_rate;
    Texts skus;
    /* What the rehearsal did to the shop. */
    Texts notes;
    const char *report;
} Review;

const char *review_headline(const Review *review);

/* Each begins with its headings, and is empty if it has nothing to show. */
Table table_of_signals(const Review *review);
Table table_of_stages(const Review *review);
Table table_of_breakages(const Review *review);
Table table_of_routes(const Stage *stage);

void review_print(const Review *review);
json_t *review_json(const Review *review);

/* page.c: one HTML file that needs no other, and runs no script. */
const char *review_page(const Review *review);
