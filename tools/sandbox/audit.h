/* The ledger as `pazar audit` reads it: summed up by order, a page at a time. */
#pragma once

#include "common/audit/audit.h"

Handler audit_ledger;
