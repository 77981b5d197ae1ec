/* What the providers really did. */
#pragma once

#include "common/http/server.h"

Handler show_ledger;
Handler show_totals;
