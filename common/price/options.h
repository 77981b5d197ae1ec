/* A line's choice among its sheet's options. */
#pragma once

#include "common/base/problem.h"
#include "proto/pricing_rules.pb-c.h"
#include "proto/shop.pb-c.h"

/* What the chosen values do to the price, taken together. */
typedef struct Choice {
    int64_t *factors;
    size_t n_factors;
    int64_t add;
    int64_t setup;
} Choice;

/* Checks the line's options and fills in its `default_options`. Pointers start at the line. */
const Problem *options_choose(const PriceSheet *sheet, QuoteLine *quoted, Choice *choice);

/* These give NULL if the sheet has no such option or value. */
const OptionValues *sheet_option(const PriceSheet *sheet, const char *name);
const OptionEffect *option_effect(const OptionValues *option, const char *value);

/* The JSON pointer to a map's entry. */
const char *pointer_to_entry(const char *map, const char *key);

/* The line as it is to be made: with the options that it left out, at the values that they took. */
Line *line_with_defaults(const QuoteLine *quoted);
