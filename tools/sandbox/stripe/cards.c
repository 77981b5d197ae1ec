#include "tools/sandbox/stripe/cards.h"

#include "tools/sandbox/journal.h"

static const struct {
    const char *payment_method;
    Card card;
} cards[] = {
    {"pm_card_visa", CARD_GOOD},
    {"pm_card_visa_chargeDeclined", CARD_DECLINED},
    {"pm_card_authenticationRequired", CARD_CHALLENGED},
    {"pm_card_captureFails", CARD_HOLD_LAPSES},
    {"pm_card_captureThen500", CARD_CAPTURES_THEN_FAILS},
    {"pm_card_refundFails", CARD_REFUND_FAILS},
};

Card card_named(const char *payment_method)
{
    for (size_t i = 0; i < COUNT_OF(cards); i++) {
        if (text_equal(cards[i].payment_method, payment_method))
            return cards[i].card;
    }
    return CARD_UNKNOWN;
}

void bank_authorize(SandboxIntent *intent)
{
    intent->status = SANDBOX_INTENT_STATUS_REQUIRES_CAPTURE;
    intent->charged = true;
    if (!intent->manual_capture)
        bank_capture(intent, intent->amount);
}

void bank_capture(SandboxIntent *intent, int64_t amount)
{
    intent->status = SANDBOX_INTENT_STATUS_SUCCEEDED;
    intent->captured = amount;
    journal_totals()->captured_payments++;
    journal_totals()->captured_amount += amount;
}

void bank_decline(SandboxIntent *intent, const StripeError *error)
{
    intent->status = SANDBOX_INTENT_STATUS_REQUIRES_PAYMENT_METHOD;
    intent->payment_method = "";
    intent->error_code = error->code;
}

void bank_cancel(SandboxIntent *intent, const char *reason)
{
    intent->status = SANDBOX_INTENT_STATUS_CANCELED;
    intent->cancellation_reason = reason;
}
