/* What trace reads from the other services. */
#include "common/codec/codec.h"
#include "common/service/staff.h"
#include "services/trace/payload.h"
#include "services/trace/readings.h"
#include "tests/fuzz/rig/invent.h"
#include "tests/fuzz/rig/target.h"
#include "tests/fuzz/rig/types.h"

FUZZ(metrics, "pazar_http_request_seconds_bucket{route=\"/v1/a\",status=\"2xx\",le=\"0.5\"} 3\n"
              "pazar_http_request_seconds_count{route=\"/v1/a\",status=\"5xx\"} 1\n"
              "pazar_outbox_depth 1e3\npazar_sql_statements_total 7\n")
{
    const char *metrics = text_from(input);
    Counters *counters = counters_in(metrics);
    counters_add(counters, counters_in(metrics), 1);
    queues_in(metrics);
    database_is_down(metrics);
}

static void sow_payloads(void)
{
    for (size_t i = 0; i < event_types.count; i++) {
        Buffer seed = {0};
        Bytes payload = message_pack(invent_message(event_types.items[i], &(Bytes){"", 0}));
        buffer_add_format(&seed, "%s\n", event_types.items[i]->name);
        buffer_add(&seed, payload.data, payload.length);
        seed_add(buffer_bytes(&seed));
    }
}

FUZZ_SOWN(payload, sow_payloads)
{
    StoredEvent *event = stored_event_new();
    event->event_type = as_utf8(take_until(&input, "\n"));
    event->payload = (ProtobufCBinaryData){input.length, (uint8_t *)input.data};

    const char *json = NULL;
    payload_decode(event, false, &json, &(const char *){NULL});
    REQUIRE(text_is_empty(json) || is_json(bytes_of(json)));
}

FUZZ(staff_token, "staff_0000000000000000000000000000000000000000000000000000000000000000")
{
    REQUIRE(staff_token_is_signed(staff_token_new()));
    REQUIRE(!staff_token_is_signed(text_from(input)));
}
