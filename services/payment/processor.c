#include "services/payment/processor.h"

#include "services/payment/stripe.h"

static const Processor stripe_processor = {
    .name = "stripe",
    .start = stripe_start,
    .public_key = stripe_public_key,
    .create = stripe_create,
    .confirm = stripe_confirm,
    .read = stripe_read,
    .capture = stripe_capture,
    .cancel = stripe_cancel,
    .refund = stripe_refund,
    .read_webhook = stripe_read_webhook,
};

const Processor *const processor = &stripe_processor;
