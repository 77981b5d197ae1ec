/* What EasyPost sends. */
#include "common/base/secret.h"
#include "services/shipping/easypost.h"
#include "tests/fuzz/rig/doors.h"
#include "tests/fuzz/rig/invent.h"
#include "tests/fuzz/rig/stand_ins.h"
#include "tests/fuzz/rig/target.h"

FUZZ(easypost_answers,
     "0{\"id\": \"shp_1\", \"rates\": [{\"id\": \"r\", \"rate\": \"7.5\"}, {\"rate\": \"8\"}],"
     " \"messages\": [{\"message\": \"No.\"}]}" NEXT_ANSWER
     "0{\"id\": \"shp_1\", \"postage_label\": {\"label_url\": \"u\"}, \"selected_rate\": {},"
     " \"tracker\": {\"status\": \"delivered\"}, \"refund_status\": \"submitted\"}",
     "5{\"error\": {\"code\": \"ADDRESS.VERIFY.FAILURE\", \"message\": \"No.\"}}")
{
    const Shipment *shipment = invent_message(&shipment__descriptor, &(Bytes){"", 0});
    Label label = {0};
    surroundings_reset();
    surroundings.answers = input;
    easypost.create(shipment, &label);
    easypost.buy(shipment, &label);
    easypost.void_label(shipment, &label);
}

static const Problem *receive(const char *signature, Bytes body)
{
    return easypost.read_webhook(request_with("X-Hmac-Signature", signature, body),
                                 &(const char *){NULL});
}

FUZZ(easypost_webhook, "hmac-sha256-hex=00\n{\"description\": \"tracker.updated\","
                       " \"result\": {\"shipment_id\": \"shp_1\", \"status\": \"in_transit\"}}")
{
    surroundings_reset();
    const char *forged = text_from(take_until(&input, "\n"));
    REQUIRE(problem_is(receive(forged, bytes_of(secret_new(8))), "bad_signature"));

    const char *signature = hex_of(signature_of(bytes_of(USUAL_ID), input));
    REQUIRE(
        !problem_is(receive(text_format("hmac-sha256-hex=%s", signature), input), "bad_signature"));
}
