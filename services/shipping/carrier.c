#include "services/shipping/carrier.h"

#include "common/service/shop.h"
#include "services/shipping/easypost.h"

static const Carrier manual = {.name = "manual", .is_manual = true};
static const Carrier *const carriers[] = {&easypost, &manual};

Address sender;
int64_t packaging_grams;
const char *carrier_in_use;

const Setting carrier_settings[] = {
    {"carrier", "Who sells the labels. Under manual, staff enter tracking codes.", "easypost",
     .text = &carrier_in_use, .choices = "easypost|manual"},
    {"from-name", "The sender on labels. The shop's name unless given.", "", .text = &sender.name},
    {"from-line1", "The sender's street.", "", .text = &sender.line1},
    {"from-line2", "The second line of the sender's street.", "", .text = &sender.line2},
    {"from-district", "The sender's district or state.", "", .text = &sender.district},
    {"from-city", "The sender's city.", "", .text = &sender.city},
    {"from-postal-code", "The sender's postal code.", "", .text = &sender.postal_code},
    {"from-country", "The sender's country, such as TR.", "", .text = &sender.country},
    {"from-phone", "The sender's phone number, which some carriers require.", "",
     .text = &sender.phone},
    {"packaging-grams", "Added to the weight of every parcel's goods.", "100",
     .number = &packaging_grams, .min = 1, .max = 1000000},
    {0},
};

static const Carrier *carrier_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(carriers); i++)
        if (text_equal(carriers[i]->name, name))
            return carriers[i];
    return &manual;
}

const Carrier *carrier_of(const Shipment *shipment)
{
    return carrier_named(shipment->label_source);
}

const Problem *carriers_start(void)
{
    sender.name = text_or(sender.name, shop.name);
    const Carrier *carrier = carrier_named(carrier_in_use);
    if (carrier->is_manual)
        return NULL;

    if (text_is_empty(sender.line1) || text_is_empty(sender.city) ||
        text_is_empty(sender.postal_code) || text_is_empty(sender.country))
        return problem_new(422, "invalid_setting",
                           "Labels need a sender: set from-line1, from-city, from-postal-code "
                           "and from-country.");
    return carrier->start();
}

const Problem *carriers_read_webhook(const Request *request, const char **label_id)
{
    const Problem *problem = NULL;
    for (size_t i = 0; i < COUNT_OF(carriers); i++) {
        if (carriers[i]->is_manual)
            continue;
        problem = carriers[i]->read_webhook(request, label_id);
        if (!problem_is(problem, "bad_signature"))
            break;
    }
    return problem;
}
