/* The part of Stripe's API that a shop needs for card payments, and the bank's challenge page. */
#pragma once

#include "common/http/server.h"

Handler create_intent;
Handler get_intent;
Handler confirm_intent;
Handler capture_intent;
Handler cancel_intent;

Handler create_refund;
Handler get_refund;
Handler list_refunds;

Handler show_challenge;
Handler answer_challenge;
