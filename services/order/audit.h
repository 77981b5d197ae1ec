/* What `pazar audit` asks of this service. */
#pragma once

#include "common/audit/audit.h"

Handler audit_orders;
Handler audit_coupons;
