/* Exact arithmetic on amounts that are not negative. All rounding is half up. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* A factor of 1 and a percentage of 100, as they are stored. */
#define WHOLE INT64_C(1000000)

/* The most that goods may cost. With tax and shipping it is still exact in JavaScript. */
#define MAX_AMOUNT INT64_C(1000000000000000)

typedef __int128 Wide;

int64_t money_percent(int64_t amount, int64_t percent);

/* The tax that is inside `gross`. */
int64_t money_tax_within(int64_t gross, int64_t rate);

/*
 * amount × each factor, rounded down, with nothing lost on the way however many factors there
 * are. A result too large for any quote is capped, still too large.
 */
Wide money_scale(Wide amount, const int64_t *factors, size_t count);

/*
 * Splits `amount`, which is at most the sum of the weights, in their proportion. The units that
 * rounding down leaves go to the largest remainders, and among equals to the first.
 */
int64_t *money_share(int64_t amount, const int64_t *weights, size_t count);
