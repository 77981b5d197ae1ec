/* One SKU's counts. Only these functions change them. */
#pragma once

#include "common/store/change.h"
#include "services/stock/state.pb-c.h"

extern const Aggregate levels;

/* 0 if it is not tracked. */
int64_t level_available(const Level *level);

/* False for NULL, which is a SKU that has never had stock. */
bool level_covers(const Level *level, int64_t quantity);

typedef void Movement(Level *level, int64_t quantity);

void level_reserve(Level *level, int64_t quantity);
void level_release(Level *level, int64_t quantity);
void level_ship(Level *level, int64_t quantity);
void level_restock(Level *level, int64_t quantity);

/* Errors point below `pointer`, which says where the setting is in the request. */
const Problem *setting_check(const StockSetting *setting, const char *pointer);

/* Takes a checked setting. 409 `below_reserved` if orders hold more than it leaves. */
const Problem *level_set(Level *level, const char *sku, const StockSetting *setting);

StockLevel *level_view(const Level *level, const char *sku);
