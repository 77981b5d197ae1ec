#include <jansson.h>

#include "tools/sandbox/easypost/easypost.h"
#include "tools/sandbox/easypost/objects.h"
#include "tools/sandbox/journal.h"
#include "tools/sandbox/web.h"

static const char *const address_lines[] = {"name", "company", "street1", "street2",
                                            "city", "state",   "zip",     "country"};

static void add_line(Buffer *svg, const char *text)
{
    if (!text_is_empty(text))
        buffer_add_format(svg, "<tspan x='24' dy='28'>%s</tspan>", text_for_markup(text));
}

static void add_address(Buffer *svg, const char *json)
{
    json_t *address = json_loads(json, 0, NULL);
    for (size_t i = 0; i < COUNT_OF(address_lines); i++)
        add_line(svg, json_string_value(json_object_get(address, address_lines[i])));
    json_decref(address);
}

const Problem *show_label(Request *request)
{
    const SandboxShipment *shipment = journal_shipment(request_parameter(request, "shipment"));
    if (!shipment || !shipment_is_bought(shipment))
        return problem_not_found("label");

    Buffer svg = {0};
    buffer_add_text(&svg, "<svg xmlns='http://www.w3.org/2000/svg' width='4in' height='6in' "
                          "viewBox='0 0 400 600' font-family='sans-serif' font-size='16'>"
                          "<rect x='4' y='4' width='392' height='592' fill='#fff' stroke='#000'/>"
                          "<text x='24' y='48' font-weight='bold'>TEST LABEL: DO NOT MAIL</text>"
                          "<text y='80'>");
    add_address(&svg, shipment->to_address);
    buffer_add_text(&svg, "</text><text y='460'>");
    add_line(&svg, shipment->tracking_code);
    add_line(&svg, shipment->order);
    add_line(&svg, shipment->voided ? "voided" : shipment_status(shipment));
    buffer_add_text(&svg, "</text></svg>");
    return reply_bytes(request, "image/svg+xml", buffer_bytes(&svg));
}
