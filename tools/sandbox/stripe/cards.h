/* The test cards, and what a bank does to an intent. */
#pragma once

#include "tools/sandbox/stripe/objects.h"

typedef enum Card {
    CARD_UNKNOWN,
    CARD_GOOD,
    CARD_DECLINED,
    CARD_CHALLENGED,
    CARD_HOLD_LAPSES,
    CARD_CAPTURES_THEN_FAILS,
    CARD_REFUND_FAILS,
} Card;

Card card_named(const char *payment_method);

/* Holds the money, and takes it too unless the capture is manual. */
void bank_authorize(SandboxIntent *intent);
void bank_capture(SandboxIntent *intent, int64_t amount);
void bank_decline(SandboxIntent *intent, const StripeError *error);
void bank_cancel(SandboxIntent *intent, const char *reason);
