#include "tools/sandbox/easypost/objects.h"

#include "tools/sandbox/config.h"
#include "tools/sandbox/journal.h"
#include "tools/sandbox/web.h"

static const char carrier[] = "USPS";

/* The cheapest is not first, as EasyPost promises no order. */
static const struct {
    const char *service;
    const char *price;
    int delivery_days;
} rates[] = {
    {"Express", "31.25", 1},
    {"GroundAdvantage", "5.93", 4},
    {"Priority", "10.40", 2},
};

static const char *rate_id_of(const SandboxShipment *shipment, size_t index)
{
    return text_format("%s_%zu", related_id("rate", shipment->id), index + 1);
}

bool shipment_select_rate(SandboxShipment *shipment, const char *rate_id)
{
    for (uint32_t i = 0; i < COUNT_OF(rates); i++) {
        if (text_equal(rate_id_of(shipment, i), rate_id)) {
            shipment->selected_rate = i;
            return true;
        }
    }
    return false;
}

bool shipment_is_bought(const SandboxShipment *shipment)
{
    return shipment->n_scans > 0;
}

const char *shipment_status(const SandboxShipment *shipment)
{
    return shipment->n_scans > 0 ? shipment->scans[shipment->n_scans - 1]->status : "unknown";
}

void shipment_add_scan(SandboxShipment *shipment, const char *status)
{
    SandboxScan *scan = sandbox_scan_new();
    scan->status = status;
    scan->time = time_now();
    APPEND(shipment, scans, scan);
}

void shipment_store(SandboxShipment *shipment)
{
    SandboxEntry *entry = sandbox_entry_new();
    entry->shipment = shipment;
    journal_write(entry);
}

static void put_rate(Buffer *json, const char *name, const SandboxShipment *shipment, size_t index)
{
    begin_object(json, name);
    put_text(json, "id", rate_id_of(shipment, index));
    put_text(json, "object", "Rate");
    put_text(json, "carrier", carrier);
    put_text(json, "service", rates[index].service);
    put_text(json, "rate", rates[index].price);
    put_text(json, "currency", "USD");
    put_integer(json, "delivery_days", rates[index].delivery_days);
    put_text(json, "shipment_id", shipment->id);
    end_object(json);
}

void put_tracker(Buffer *json, const char *name, const SandboxShipment *shipment)
{
    begin_object(json, name);
    put_text(json, "id", related_id("trk", shipment->id));
    put_text(json, "object", "Tracker");
    put_text(json, "mode", "test");
    put_text(json, "status", shipment_status(shipment));
    put_text(json, "tracking_code", shipment->tracking_code);
    put_text(json, "shipment_id", shipment->id);
    put_text(json, "carrier", carrier);
    put_text(json, "public_url", text_format("%s/labels/%s", config.public_url, shipment->id));
    put_text(json, "updated_at", time_format(shipment->scans[shipment->n_scans - 1]->time));
    begin_array(json, "tracking_details");
    for (size_t i = 0; i < shipment->n_scans; i++) {
        begin_object(json, NULL);
        put_text(json, "object", "TrackingDetail");
        put_text(json, "status", shipment->scans[i]->status);
        put_text(json, "datetime", time_format(shipment->scans[i]->time));
        end_object(json);
    }
    end_array(json);
    end_object(json);
}

static void put_postage(Buffer *json, const SandboxShipment *shipment)
{
    if (!shipment_is_bought(shipment)) {
        put_null(json, "selected_rate");
        put_null(json, "tracker");
        put_null(json, "postage_label");
        return;
    }
    put_rate(json, "selected_rate", shipment, shipment->selected_rate);
    put_tracker(json, "tracker", shipment);
    begin_object(json, "postage_label");
    put_text(json, "id", related_id("pl", shipment->id));
    put_text(json, "object", "PostageLabel");
    put_text(json, "label_file_type", "image/svg+xml");
    put_text(json, "label_url", text_format("%s/labels/%s", config.public_url, shipment->id));
    end_object(json);
}

void put_shipment(Buffer *json, const SandboxShipment *shipment, const char *refund_status)
{
    begin_object(json, NULL);
    put_text(json, "id", shipment->id);
    put_text(json, "object", "Shipment");
    put_text(json, "mode", "test");
    put_text(json, "reference", shipment->order);
    put_text(json, "status", shipment_status(shipment));
    put_text(json, "tracking_code", shipment->tracking_code);
    put_text(json, "refund_status", refund_status);
    put_text(json, "created_at", time_format(shipment->created));
    put_json(json, "to_address", shipment->to_address);
    put_json(json, "from_address", shipment->from_address);
    put_json(json, "parcel", shipment->parcel);
    put_json(json, "messages", "[]");
    begin_array(json, "rates");
    for (size_t i = 0; i < COUNT_OF(rates); i++)
        put_rate(json, NULL, shipment, i);
    end_array(json);
    put_postage(json, shipment);
    end_object(json);
}
