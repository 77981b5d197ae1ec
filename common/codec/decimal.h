/* Decimal numbers as scaled integers: 12.5 with 4 decimals is 125000. No float is involved. */
#pragma once

#include "common/base/buffer.h"

typedef enum DecimalResult {
    DECIMAL_EXACT,
    DECIMAL_TOO_PRECISE,
    DECIMAL_TOO_LARGE,
    DECIMAL_MALFORMED,
} DecimalResult;

/* The length of the JSON number that `text` starts with, or 0. */
size_t decimal_length(Bytes text);

/* Takes a JSON number and nothing else. */
DecimalResult decimal_parse(Bytes text, int decimals, int64_t *scaled);

/* Writes no trailing zeros. */
void decimal_write(Buffer *output, int64_t scaled, int decimals);
const char *decimal_format(int64_t scaled, int decimals);
