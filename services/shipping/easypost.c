/* EasyPost's calls. It has no idempotency keys, but it sells a shipment's label only once. */
#include "services/shipping/easypost.h"

#include <glib.h>

#include "common/provider/provider.h"

#define SIGNATURE_HEADER "X-Hmac-Signature"
#define SIGNATURE_PREFIX "hmac-sha256-hex="

static Provider api = {.breaker.name = "easypost"};
static const char *webhook_secret;
static const char *services;

const Setting easypost_settings[] = {
    {"easypost-url", "Where EasyPost's API, or the sandbox, is.", "", .text = &api.url},
    {"easypost-key", "EasyPost's API key.", "", .text = &api.key},
    {"easypost-webhook-secret", "The secret of the webhook /webhooks/carrier.", "",
     .text = &webhook_secret, .min = MIN_SECRET_LENGTH},
    {"easypost-services",
     "The service to buy for a shipping method, as standard=Ground,express=Express. Other "
     "methods get the cheapest rate.",
     "", .text = &services},
    {"easypost-timeout", "How long one call may take.", "25s", .duration = &api.timeout_ms,
     .min = 1},
    {"easypost-rate-limit", "Calls a second from each replica. 0 is no limit.", "5",
     .number = &api.limit.per_second},
    {0},
};

static const Problem *check_settings(void)
{
    if (!g_regex_match_simple("^([^ ,=]+=[^ ,=]+(,|$))*$", services, 0, 0))
        return problem_new(422, "invalid_setting",
                           "Write easypost-services as standard=Ground,express=Express.");
    if (text_is_empty(webhook_secret))
        return problem_new(422, "invalid_setting", "Set easypost-webhook-secret.");
    return provider_check(&api);
}

static const Problem *explain_refusal(const HttpReply *answer, Label *label)
{
    /* An empty wallet stops every parcel, and is no fault of this one. */
    if (answer->status == 402)
        return problem_unavailable("easypost asks for the account's balance to be topped up.");

    EasyPostFailureJson *failure;
    const Problem *problem =
        provider_decode(&api, answer, &easy_post_failure_json__descriptor, &failure);
    if (problem && answer->status == 404)
        return problem;

    /* The message is not always a string, and the refusal stands without it. */
    const EasyPostErrorJson *error = problem ? easy_post_error_json_new() : failure->error;
    label->refusal = error->message;
    return problem_new(422, "provider_refused", "easypost refused with %d: %s.", answer->status,
                       text_or(error->code, "no code"));
}

static const Problem *call_for_label(const Shipment *shipment, const char *method, const char *path,
                                     const void *body, Label *label)
{
    if (text_is_empty(api.url))
        return problem_unavailable("This shipment began with easypost: set easypost-url.");

    ProviderCall call = {.method = method, .path = path, .urgency = URGENCY_BACKGROUND};
    if (body) {
        call.content_type = "application/json";
        call.body = codec_to_json(body);
    }
    HttpReply answer;
    const Problem *problem = provider_call(&api, &call, &answer);
    if (problem)
        return provider_refused(problem) ? explain_refusal(&answer, label) : problem;

    EasyPostShipmentJson *json;
    problem = provider_decode(&api, &answer, &easy_post_shipment_json__descriptor, &json);
    if (!problem)
        *label =
            easypost_label(json, easypost_service(services, shipment->parcel->shipping_method));
    return problem;
}

static const char *path_of(const Shipment *shipment, const char *action)
{
    return text_format("/v2/shipments/%s%s", text_for_url(shipment->label_id), action);
}

static const Problem *require_offer(const Label *label)
{
    return label->offer ? NULL : problem_new(422, "provider_refused", "easypost offers no rate.");
}

static const Problem *create_label(const Shipment *shipment, Label *label)
{
    const Problem *problem =
        call_for_label(shipment, "POST", "/v2/shipments", easypost_draft(shipment), label);
    return problem ? problem : require_offer(label);
}

static const Problem *read_label(const Shipment *shipment, Label *label)
{
    return call_for_label(shipment, "GET", path_of(shipment, ""), NULL, label);
}

static const Problem *buy_label(const Shipment *shipment, Label *label)
{
    const Problem *problem = require_offer(label);
    if (problem)
        return problem;

    EasyPostBuyJson *purchase = easy_post_buy_json_new();
    purchase->rate = easy_post_rate_json_new();
    purchase->rate->id = label->offer;
    return call_for_label(shipment, "POST", path_of(shipment, "/buy"), purchase, label);
}

static const Problem *void_label(const Shipment *shipment, Label *label)
{
    return call_for_label(shipment, "POST", path_of(shipment, "/refund"), empty_new(), label);
}

static const Problem *read_webhook(const Request *request, const char **label_id)
{
    const char *header = text_or(request_header(request, SIGNATURE_HEADER), "");
    /* EasyPost signs with the secret's decomposed form. */
    const char *secret = scope_own(g_utf8_normalize(webhook_secret, -1, G_NORMALIZE_NFKD), g_free);
    if (!g_str_has_prefix(header, SIGNATURE_PREFIX) ||
        !provider_signed(secret, request->raw_body, header + strlen(SIGNATURE_PREFIX)))
        return provider_bad_signature(SIGNATURE_HEADER);

    EasyPostEventJson *event;
    const Problem *problem =
        codec_from_foreign_json(&easy_post_event_json__descriptor, request->raw_body, &event);
    if (problem)
        return problem;

    const EasyPostTrackerJson *tracker = event->result;
    if (g_str_has_prefix(event->description, "tracker.") && tracker &&
        easypost_progress(tracker->status))
        *label_id = text_or(tracker->shipment_id, NULL);
    return NULL;
}

const Carrier easypost = {
    .name = "easypost",
    .start = check_settings,
    .create = create_label,
    .read = read_label,
    .buy = buy_label,
    .void_label = void_label,
    .read_webhook = read_webhook,
};
