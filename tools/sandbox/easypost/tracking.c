/* Plays the carrier's scanner. */
#include <glib.h>

#include "common/base/secret.h"
#include "tools/sandbox/config.h"
#include "tools/sandbox/easypost/easypost.h"
#include "tools/sandbox/easypost/objects.h"
#include "tools/sandbox/journal.h"
#include "tools/sandbox/web.h"
#include "tools/sandbox/webhook.h"

static const char *const statuses[] = {
    "unknown",
    "pre_transit",
    "in_transit",
    "out_for_delivery",
    "available_for_pickup",
    "return_to_sender",
    "delivered",
    "failure",
    "cancelled",
    "error",
    NULL,
};

static Pair sign_event(const char *body)
{
    const char *secret =
        scope_own(g_utf8_normalize(config.easypost_webhook_secret, -1, G_NORMALIZE_NFKD), g_free);
    Bytes signature = signature_of(bytes_of(text_or(secret, "")), bytes_of(body));
    return (Pair){"X-Hmac-Signature", text_format("hmac-sha256-hex=%s", hex_of(signature))};
}

static void tell_shop(const SandboxShipment *shipment)
{
    Buffer json = {0};
    begin_object(&json, NULL);
    put_text(&json, "id", object_id_new("evt"));
    put_text(&json, "object", "Event");
    put_text(&json, "mode", "test");
    put_text(&json, "description", "tracker.updated");
    put_text(&json, "created_at", time_format(time_now()));
    put_tracker(&json, "result", shipment);
    end_object(&json);
    webhook_send("/webhooks/carrier", buffer_text(&json), sign_event);
}

static void keep_if_labelled(const SandboxEntry *entry, void *found)
{
    if (shipment_is_bought(entry->shipment) && !entry->shipment->voided)
        *(SandboxShipment **)found = message_copy(entry->shipment);
}

const Problem *advance_tracker(Request *request)
{
    const SandboxTracking *tracking = request->input;
    if (!g_strv_contains(statuses, tracking->status)) {
        const char *list = scope_own(g_strjoinv(", ", (char **)statuses), g_free);
        return problem_in_field("/status", "Must be one of %s.", list);
    }
    SandboxShipment *shipment = NULL;
    journal_visit(RECORD_SHIPMENT, tracking->order, keep_if_labelled, (void *)&shipment);
    if (!shipment)
        return problem_not_found("order with a label");

    shipment_add_scan(shipment, tracking->status);
    shipment_store(shipment);
    tell_shop(shipment);

    Buffer json = {0};
    put_tracker(&json, NULL, shipment);
    return reply_json(request, 200, buffer_text(&json));
}
