#include <glib.h>
#include <jansson.h>

#include "tools/sandbox/config.h"
#include "tools/sandbox/easypost/easypost.h"
#include "tools/sandbox/easypost/objects.h"
#include "tools/sandbox/faults.h"
#include "tools/sandbox/journal.h"
#include "tools/sandbox/web.h"

/* It must not wait. Its problem's code is one of EasyPost's. */
typedef const Problem *CarrierAction(const Request *request, const json_t *body, Buffer *answer);

static const Problem *refuse(Request *request, const Problem *problem)
{
    Buffer json = {0};
    begin_object(&json, NULL);
    begin_object(&json, "error");
    put_text(&json, "code", problem->code);
    put_text(&json, "message", problem->detail);
    put_json(&json, "errors", "[]");
    end_object(&json);
    end_object(&json);
    return reply_json(request, problem->status, buffer_text(&json));
}

static const Problem *perform(const Request *request, CarrierAction *action, Buffer *answer)
{
    if (request->raw_body.length == 0)
        return action(request, NULL, answer);
    json_t *body = json_loadb(request->raw_body.data, request->raw_body.length, 0, NULL);
    if (!body)
        return problem_new(400, "BAD_REQUEST", "The request body is not valid JSON.");
    const Problem *problem = action(request, body, answer);
    json_decref(body);
    return problem;
}

static const Problem *serve(Request *request, CarrierAction *action, int status)
{
    if (!request_has_key(request, config.easypost_key))
        return refuse(request, problem_new(401, "APIKEY.INACTIVE", "This API key is not valid."));

    Fate fate = faults_await_fate(PROVIDER_CARRIER);
    if (fate == FATE_ERROR)
        return refuse(request, problem_new(503, "INTERNAL_SERVER_ERROR",
                                           "The sandbox was told to fail this call."));
    if (fate == FATE_RATE_LIMITED)
        return refuse(request, problem_new(429, "RATE_LIMITED", "Too many requests."));

    Buffer answer = {0};
    const Problem *problem = perform(request, action, &answer);
    if (fate == FATE_LOST_REPLY)
        return reply_nothing(request);
    return problem ? refuse(request, problem) : reply_json(request, status, buffer_text(&answer));
}

static const Problem *not_found(void)
{
    return problem_new(404, "NOT_FOUND", "The requested resource could not be found.");
}

static const char *text_in(const json_t *object, const char *name)
{
    return text_or(json_string_value(json_object_get(object, name)), "");
}

static int add_to_buffer(const char *data, size_t length, void *buffer)
{
    buffer_add(buffer, data, length);
    return 0;
}

/* NULL unless it is an object. */
static const char *object_in(const json_t *object, const char *name)
{
    const json_t *inner = json_object_get(object, name);
    if (!json_is_object(inner))
        return NULL;
    Buffer text = {0};
    json_dump_callback(inner, add_to_buffer, &text, JSON_COMPACT | JSON_REAL_PRECISION(10));
    return buffer_text(&text);
}

static const Problem *check_shipment(const json_t *wanted)
{
    const json_t *weight = json_object_get(json_object_get(wanted, "parcel"), "weight");
    double ounces = json_is_string(weight) ? g_ascii_strtod(json_string_value(weight), NULL)
                                           : json_number_value(weight);
    if (ounces <= 0)
        return problem_new(422, "SHIPMENT.INVALID_PARAMS", "The parcel needs a weight above 0.");
    if (text_equal(text_in(json_object_get(wanted, "to_address"), "zip"), "00000"))
        return problem_new(422, "ADDRESS.VERIFY.FAILURE",
                           "Unable to verify address: it is undeliverable.");
    return NULL;
}

static const Problem *create(const Request *, const json_t *body, Buffer *answer)
{
    const json_t *wanted = json_object_get(body, "shipment");
    SandboxShipment *shipment = sandbox_shipment_new();
    shipment->to_address = object_in(wanted, "to_address");
    shipment->from_address = object_in(wanted, "from_address");
    shipment->parcel = object_in(wanted, "parcel");
    if (!shipment->to_address || !shipment->from_address || !shipment->parcel)
        return problem_new(422, "PARAMETER.REQUIRED",
                           "A shipment needs to_address, from_address and parcel.");

    const Problem *problem = check_shipment(wanted);
    if (problem)
        return problem;

    shipment->id = object_id_new("shp");
    shipment->order = text_in(wanted, "reference");
    shipment->created = time_now();
    shipment_store(shipment);
    put_shipment(answer, shipment, NULL);
    return NULL;
}

static const Problem *get(const Request *request, const json_t *, Buffer *answer)
{
    const SandboxShipment *shipment = journal_shipment(request_parameter(request, "id"));
    if (!shipment)
        return not_found();
    put_shipment(answer, shipment, shipment->voided ? "refunded" : NULL);
    return NULL;
}

static const Problem *buy(const Request *request, const json_t *body, Buffer *answer)
{
    SandboxShipment *shipment = journal_shipment(request_parameter(request, "id"));
    if (!shipment)
        return not_found();
    if (shipment_is_bought(shipment))
        return problem_new(422, "SHIPMENT.POSTAGE.EXISTS",
                           "Postage already exists for this shipment.");
    if (!shipment_select_rate(shipment, text_in(json_object_get(body, "rate"), "id")))
        return problem_new(422, "SHIPMENT.MISSING_RATE", "Give the id of one of its rates.");

    shipment->tracking_code = text_format("94%010u%010u", g_random_int(), g_random_int());
    shipment_add_scan(shipment, "pre_transit");
    journal_totals()->labels_bought++;
    shipment_store(shipment);
    put_shipment(answer, shipment, NULL);
    return NULL;
}

static const Problem *refund(const Request *request, const json_t *, Buffer *answer)
{
    SandboxShipment *shipment = journal_shipment(request_parameter(request, "id"));
    if (!shipment)
        return not_found();
    if (shipment->voided || !text_equal(shipment_status(shipment), "pre_transit"))
        return problem_new(422, "SHIPMENT.REFUND.UNAVAILABLE",
                           "Unable to refund shipment: its label is not bought, is already "
                           "refunded or has been used.");

    shipment->voided = true;
    journal_totals()->labels_voided++;
    shipment_store(shipment);
    put_shipment(answer, shipment, "submitted");
    return NULL;
}

static const Problem *track(const Request *request, const json_t *, Buffer *answer)
{
    const char *shipment_id = related_id("shp", request_parameter(request, "id"));
    const SandboxShipment *shipment = journal_shipment(shipment_id);
    if (!shipment || !shipment_is_bought(shipment))
        return not_found();
    put_tracker(answer, NULL, shipment);
    return NULL;
}

const Problem *create_shipment(Request *request)
{
    return serve(request, create, 201);
}

const Problem *get_shipment(Request *request)
{
    return serve(request, get, 200);
}

const Problem *buy_shipment(Request *request)
{
    return serve(request, buy, 200);
}

const Problem *refund_shipment(Request *request)
{
    return serve(request, refund, 200);
}

const Problem *get_tracker(Request *request)
{
    return serve(request, track, 200);
}
