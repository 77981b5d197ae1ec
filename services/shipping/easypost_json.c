/* Between our words and EasyPost's. */
#include <glib.h>

#include "services/shipping/easypost.h"

#define GRAMS_PER_OUNCE 28.349523125

static EasyPostAddressJson *address_json(const Address *address)
{
    EasyPostAddressJson *json = easy_post_address_json_new();
    json->name = address->name;
    json->street1 = address->line1;
    json->street2 = address->line2;
    json->city = address->city;
    json->state = address->district;
    json->zip = address->postal_code;
    json->country = address->country;
    json->phone = address->phone;
    return json;
}

EasyPostCreateJson *easypost_draft(const Shipment *shipment)
{
    EasyPostDraftJson *draft = easy_post_draft_json_new();
    draft->reference = shipment->order_id;
    draft->to_address = address_json(shipment->parcel->shipping_address);
    draft->from_address = address_json(&sender);

    /* In tenths of an ounce, and rounded up, as carriers bill. */
    double grams = (double)shipment->parcel->weight_grams + (double)packaging_grams;
    draft->parcel = easy_post_parcel_json_new();
    draft->parcel->weight = (int64_t)(grams / GRAMS_PER_OUNCE * 10) + 1;

    EasyPostCreateJson *json = easy_post_create_json_new();
    json->shipment = draft;
    return json;
}

const char *easypost_service(const char *services, const char *method)
{
    const char *prefix = text_format(",%s=", method);
    const char *entry = strstr(text_format(",%s", services), prefix);
    if (!entry)
        return NULL;
    const char *service = entry + strlen(prefix);
    return text_from((Bytes){service, strcspn(service, ",")});
}

const char *easypost_progress(const char *status)
{
    static const char *const on_its_way[] = {
        "in_transit",
        "out_for_delivery",
        "available_for_pickup",
        "return_to_sender",
        "failure",
        "delivered",
        NULL,
    };
    return g_strv_contains(on_its_way, status) ? status : NULL;
}

static const char *cheapest_rate(const EasyPostShipmentJson *json, const char *service)
{
    const EasyPostRateJson *best = NULL;
    for (size_t i = 0; i < json->n_rates; i++) {
        const EasyPostRateJson *rate = json->rates[i];
        if (service && !text_equal(rate->service, service))
            continue;
        if (!best || g_ascii_strtod(rate->rate, NULL) < g_ascii_strtod(best->rate, NULL))
            best = rate;
    }
    return best ? best->id : NULL;
}

static const char *why_no_rate(const EasyPostShipmentJson *json, const char *service)
{
    Buffer why = {0};
    buffer_add_format(&why, "No carrier offers %s for this parcel.", text_or(service, "a rate"));
    for (size_t i = 0; i < json->n_messages; i++)
        buffer_add_format(&why, " %s", json->messages[i]->message);
    return buffer_text(&why);
}

Label easypost_label(const EasyPostShipmentJson *json, const char *service)
{
    if (!json->postage_label) {
        const char *offer = cheapest_rate(json, service);
        return (Label){json->id, LABEL_OFFERED, offer,
                       .refusal = offer ? NULL : why_no_rate(json, service)};
    }

    /* The money comes back days later, but the label is void once that is asked for. */
    bool is_void =
        text_equal(json->refund_status, "submitted") || text_equal(json->refund_status, "refunded");
    return (Label){
        .id = json->id,
        .status = is_void ? LABEL_VOIDED : LABEL_BOUGHT,
        .carrier = json->selected_rate ? json->selected_rate->carrier : NULL,
        .url = json->postage_label->label_url,
        .tracking_code = json->tracking_code,
        .tracking_url = json->tracker ? json->tracker->public_url : NULL,
        .progress = json->tracker ? easypost_progress(json->tracker->status) : NULL,
    };
}
