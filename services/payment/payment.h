/*
 * The rules of a payment. It has a wish, which order sets, and a status, which follows the
 * provider. One job works until the two agree.
 */
#pragma once

#include "common/events/event.h"
#include "common/jobs/job.h"
#include "services/payment/processor.h"

#define PAYMENT_EVENTS "payment.events"

extern const Aggregate payments;

typedef enum Step {
    STEP_NONE,
    STEP_VOID,
    STEP_CAPTURE,
    STEP_REFUND,
} Step;

/* payment.c */

/* Gives the order's payment, or a pending one if there is none. */
Payment *payment_open(Change *change, const char *order_id);

/* The call that brings the provider nearer to the wish. */
Step payment_next_step(const Payment *payment);

/* Follows every edit by a request or an event: does what needs no call, and schedules the rest. */
void payment_pursue(Change *change, Payment *payment);

/* The one place where the status changes. A move backwards is old news, and is ignored. */
void payment_move(Change *change, Payment *payment, PaymentStatus status, const char *reason);

typedef struct Sighting {
    const char *order_id;
    Intent intent;
    Payment *payment; /* the outcome */
} Sighting;

/* Records what the provider said. */
const Problem *record_intent(Change *change, void *sighting);

/* refunds.c */

PaymentRefund *refund_named(const Payment *payment, const char *id);

/* Refunds are made in turn. This is the first that is pending, or NULL. */
PaymentRefund *refund_next(const Payment *payment);

void refund_add(Payment *payment, const char *id, int64_t amount);

/* Ends the refunds that need no call, and asks for what is left of a cancelled order's money. */
void refunds_advance(Change *change, Payment *payment);

typedef struct RefundResult {
    const char *order_id;
    const PaymentRefund *refund;
    Payment *payment; /* the outcome */
} RefundResult;

const Problem *record_refund(Change *change, void *result);

/* The refund of a cancelled order, if the provider refused it. Nobody else will ask for it again.
 */
PaymentRefund *refund_still_owed(const Payment *payment);

/* Makes that refund pending again. It takes a RefundResult without a `refund`. */
const Problem *reopen_refund(Change *change, void *result);

/* authorize.c */

typedef struct NewIntent {
    const AuthorizeRequest *request;
    const char *intent_id;
    Payment *payment; /* the outcome */
} NewIntent;

const Problem *remember_intent(Change *change, void *new_intent);
Handler authorize_payment;
Handler read_authorization;

/* follow_order.c */

const Problem *abandon_payment(Change *change, void *order_id);
Handler void_payment;
EventHandler on_order_placed;
EventHandler on_order_failed;
EventHandler on_order_cancelled;
EventHandler on_refund_requested;

/* settle.c */

extern const JobKind settle_payment;
Handler receive_payment_webhook;

/* show.c */

Handler show_shop;
Handler show_payment;
