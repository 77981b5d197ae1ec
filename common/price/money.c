#include "common/price/money.h"

#include <stdlib.h>

#include "common/base/scope.h"

#define SCALE_CAP ((Wide)1 << 100)

static int64_t divide_half_up(Wide dividend, int64_t divisor)
{
    return (int64_t)((2 * dividend + divisor) / (2 * (Wide)divisor));
}

int64_t money_percent(int64_t amount, int64_t percent)
{
    return divide_half_up((Wide)amount * percent, WHOLE);
}

int64_t money_tax_within(int64_t gross, int64_t rate)
{
    return divide_half_up((Wide)gross * rate, WHOLE + rate);
}

/* A number of any size in base WHOLE, lowest digit first. */
typedef struct Digits {
    int64_t *digits;
    size_t count;
} Digits;

static void append_digits(Digits *number, Wide value)
{
    for (; value > 0; value /= WHOLE)
        PUSH(number->digits, number->count, (int64_t)(value % WHOLE));
}

static void multiply_digits(Digits *number, int64_t factor)
{
    int64_t carry = 0;
    for (size_t i = 0; i < number->count; i++) {
        carry += number->digits[i] * factor;
        number->digits[i] = carry % WHOLE;
        carry /= WHOLE;
    }
    append_digits(number, carry);
}

/* Five factors can pass 128 bits. In base WHOLE, dividing by their scale drops a digit each. */
Wide money_scale(Wide amount, const int64_t *factors, size_t count)
{
    if (count == 0)
        return amount;

    Digits number = {0};
    append_digits(&number, amount);
    for (size_t i = 0; i < count; i++)
        multiply_digits(&number, factors[i]);

    Wide scaled = 0;
    for (size_t i = number.count; i > count; i--) {
        scaled = scaled * WHOLE + number.digits[i - 1];
        if (scaled > SCALE_CAP)
            return SCALE_CAP;
    }
    return scaled;
}

typedef struct Remainder {
    int64_t size;
    size_t position;
} Remainder;

static int largest_first(const void *left, const void *right)
{
    const Remainder *one = left;
    const Remainder *other = right;
    if (one->size != other->size)
        return one->size > other->size ? -1 : 1;
    return one->position < other->position ? -1 : 1;
}

int64_t *money_share(int64_t amount, const int64_t *weights, size_t count)
{
    int64_t *shares = NEW_ARRAY(int64_t, count);
    int64_t all = 0;
    for (size_t i = 0; i < count; i++)
        all += weights[i];
    if (amount == 0 || all == 0)
        return shares;

    Remainder *remainders = NEW_ARRAY(Remainder, count);
    int64_t left = amount;
    for (size_t i = 0; i < count; i++) {
        Wide exact = (Wide)amount * weights[i];
        shares[i] = (int64_t)(exact / all);
        remainders[i] = (Remainder){(int64_t)(exact % all), i};
        left -= shares[i];
    }
    qsort(remainders, count, sizeof *remainders, largest_first);
    for (int64_t i = 0; i < left; i++)
        shares[remainders[i].position]++;
    return shares;
}
