/* Numbers as merchants write them: 1234.5, 1.234,50, 1 234,50 TL, $1,234.50 or %20. */
#pragma once

#include "common/base/problem.h"

/* How one file writes its numbers. Start with {0}. */
typedef struct NumberStyle {
    /* The decimal mark that the merchant named, or '\0'. */
    char given_mark;
    /* Which marks its numbers have shown to be decimal ones. */
    bool shows_point;
    bool shows_comma;
} NumberStyle;

typedef struct Number {
    int64_t scaled;
    /* What stood before or after it, such as "TL" or "%". May be "". */
    const char *unit;
} Number;

/* Call it for every number of the file first: 12,50 in one row settles what 1.250 is in another. */
void number_observe(NumberStyle *style, const char *text);

/* Never guesses or rounds. The problem's detail continues a sentence that begins with the text. */
const Problem *number_read(const NumberStyle *style, const char *text, int decimals,
                           Number *number);
