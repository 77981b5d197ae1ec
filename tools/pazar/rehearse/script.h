/* What a rehearsal sends, and when. */
#pragma once

#include "common/base/problem.h"

typedef enum Errand {
    ERRAND_QUOTE,
    ERRAND_PRODUCT,
    ERRAND_LISTING,
    ERRAND_SHOP,
    ERRAND_SESSION,
    ERRAND_NEW_CART,
    ERRAND_READ_CART,
    ERRAND_EDIT_CART,
    ERRAND_CHECKOUT,
    ERRAND_COUNT,
} Errand;

extern const char *const errand_names[ERRAND_COUNT];

typedef struct Cue {
    /* Seconds from the script's start. */
    double at;
    Errand errand;
    /* NULL takes one of the repertoire's. */
    const char *request;
} Cue;

/* It repeats for as long as a stage lasts, at whatever speed gives the stage's rate. */
typedef struct Script {
    Cue *cues;
    size_t n_cues;
    double seconds;
    /* Lines of the log that it leaves out. */
    int64_t skipped;
} Script;

Script script_of_wall(void);
const Problem *script_from_log(const char *path, Script *script);

/* Requests a second at its own speed. */
double script_rate(const Script *script);
double script_share(const Script *script, Errand errand);

/* In seconds, at that many requests a second. */
double script_due(const Script *script, double rate, int64_t number);

/* A whole HTTP request. `session` and `body` may be NULL. */
const char *request_text(const char *method, const char *path, const char *session,
                         const char *body);
