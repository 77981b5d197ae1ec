/* What `pazar audit` asks of this service. */
#pragma once

#include "common/audit/audit.h"

Handler audit_reservations;
Handler audit_levels;
