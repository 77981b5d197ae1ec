#include "services/payment/audit.h"

#include "services/payment/payment.h"

static void testify(AuditFacts *facts, const void *state)
{
    const Payment *payment = state;
    AuditPayment *told = facts->payment = audit_payment_new();
    told->status = payment->status;
    told->captured = payment->status == PAYMENT_STATUS_CAPTURED ? payment->amount : 0;
    told->refunded = payment->refunded;
    told->uses_provider = !text_is_empty(payment->intent_id);
}

const Problem *audit_payments(Request *request)
{
    return audit_reply_facts(request, &payments, testify);
}
