/* What Stripe sends. */
#include "common/base/secret.h"
#include "services/payment/stripe.h"
#include "tests/fuzz/rig/doors.h"
#include "tests/fuzz/rig/invent.h"
#include "tests/fuzz/rig/stand_ins.h"
#include "tests/fuzz/rig/target.h"

#define INTENT "{\"id\": \"pi_1\", \"status\": "
#define REFUND "{\"id\": \"re_1\", \"status\": \"failed\", \"metadata\": {\"refund_id\": \"a\"}}"

FUZZ(stripe_answers, "0" INTENT "\"requires_capture\"}" NEXT_ANSWER "0" INTENT "\"succeeded\"}",
     "0" INTENT "\"requires_action\", \"next_action\": {\"type\": \"redirect_to_url\","
     " \"redirect_to_url\": {\"url\": \"https://bank.example\"}}}",
     "1{\"error\": {\"type\": \"card_error\", \"code\": \"card_declined\"}}" NEXT_ANSWER "0" INTENT
     "\"canceled\", \"last_payment_error\": {\"message\": \"No.\"}}",
     "0{\"object\": \"list\", \"has_more\": true, \"data\": [" REFUND "]}" NEXT_ANSWER "0" REFUND)
{
    Bytes usual = bytes_of("");
    const AuthorizeRequest *request = invent_message(&authorize_request__descriptor, &usual);
    const Payment *payment = invent_message(&payment__descriptor, &usual);

    surroundings_reset();
    surroundings.answers = input;
    stripe_create(request, &(Intent){0});
    surroundings.answers = input;
    stripe_confirm(payment, "https://shop.example", &(Intent){0});
    surroundings.answers = input;
    stripe_capture(payment, &(Intent){0});
    surroundings.answers = input;
    stripe_cancel(payment, &(Intent){0});
    surroundings.answers = input;
    stripe_refund(payment, payment->refunds[0]);
}

static const Problem *receive(const char *signature, Bytes body)
{
    return stripe_read_webhook(request_with("Stripe-Signature", signature, body),
                               &(const char *){NULL});
}

FUZZ(stripe_webhook, "t=1800000000,v1=00,v0=\n{\"type\": \"refund.failed\","
                     " \"data\": {\"object\": {\"metadata\": {\"order_id\": \"a\"}}}}")
{
    surroundings_reset();
    const char *forged = text_from(take_until(&input, "\n"));
    REQUIRE(problem_is(receive(forged, bytes_of(secret_new(8))), "bad_signature"));

    Buffer message = {0};
    buffer_add_text(&message, "1800000000.");
    buffer_add(&message, input.data, input.length);
    Bytes signature = signature_of(bytes_of(stripe_webhook_secret()), buffer_bytes(&message));
    const char *genuine = text_format("t=1800000000,v1=%s", hex_of(signature));
    REQUIRE(!problem_is(receive(genuine, input), "bad_signature"));
}
