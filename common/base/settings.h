/*
 * One table gives a program's parsing, limits and --help. The setting "stock-timeout" is read
 * from --stock-timeout, or else PAZAR_STOCK_TIMEOUT, or else its fallback.
 */
#pragma once

#include <stdio.h>

#include "common/base/problem.h"

/* The `min` of a secret that the operator chooses. */
enum {
    MIN_SECRET_LENGTH = 16
};

/* Give one of the four destinations. A table ends with {0}. */
typedef struct Setting {
    const char *name;
    const char *help;
    /* NULL makes the setting required. */
    const char *fallback;
    const char **text;
    int64_t *number;
    /* Written as 300ms, 5s, 10m, 6h or 7d, and stored in milliseconds. */
    int64_t *duration;
    bool *flag;
    /* Of a number or duration. A `max` of 0 is no bound. A text that is given has `min` bytes. */
    int64_t min;
    int64_t max;
    /* The values that a text may have, as "a|b|c". */
    const char *choices;
} Setting;

/* `tables` ends with NULL. Call it outside any task, so that the texts last. */
const Problem *settings_load(const Setting *const *tables, int argc, char **argv);

void settings_describe(const Setting *const *tables, FILE *output);

/* A problem if the setting names a file that cannot be read. An empty `path` names none. */
const Problem *setting_check_file(const char *name, const char *path);

bool duration_parse(const char *text, int64_t *milliseconds);
