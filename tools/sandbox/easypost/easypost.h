/* The part of EasyPost's API that buys, voids and tracks labels. */
#pragma once

#include "common/http/server.h"

Handler create_shipment;
Handler get_shipment;
Handler buy_shipment;
Handler refund_shipment;
Handler get_tracker;

/* The sandbox's own routes. */
Handler show_label;
Handler advance_tracker;
