#include "services/stock/level.h"

#include <inttypes.h>

#include "services/stock/stock.h"

const Aggregate levels = {
    .table = "levels",
    .type = &level__descriptor,
    .columns = COLUMNS("tracked", "on_hand", "reserved", "unpublished"),
};

int64_t level_available(const Level *level)
{
    return level->tracked ? level->on_hand - level->reserved : 0;
}

bool level_covers(const Level *level, int64_t quantity)
{
    return level && quantity <= (level->tracked ? level->on_hand : INT64_MAX) - level->reserved;
}

static void move(Level *level, int64_t on_hand, int64_t reserved)
{
    int64_t was_available = level_available(level);
    level->on_hand += level->tracked ? on_hand : 0;
    level->reserved += reserved;
    level->revision++;
    if (level_available(level) != was_available)
        level_mark_unpublished(level);
}

void level_reserve(Level *level, int64_t quantity)
{
    move(level, 0, quantity);
}

void level_release(Level *level, int64_t quantity)
{
    move(level, 0, -quantity);
}

void level_ship(Level *level, int64_t quantity)
{
    move(level, -quantity, -quantity);
}

void level_restock(Level *level, int64_t quantity)
{
    move(level, quantity, 0);
}

const Problem *setting_check(const StockSetting *setting, const char *pointer)
{
    bool is_tracked = !setting->has_tracked || setting->tracked;
    if (is_tracked == (bool)setting->has_on_hand)
        return NULL;
    return problem_in_field(text_format("%s/on_hand", pointer), "%s",
                            is_tracked ? "Is required, unless tracked is false."
                                       : "Must be left out when tracked is false.");
}

const Problem *level_set(Level *level, const char *sku, const StockSetting *setting)
{
    if (setting->has_on_hand && setting->on_hand < level->reserved)
        return problem_new(409, "below_reserved",
                           "Orders hold %" PRId64 " of %s, so on_hand cannot be %" PRId64 ".",
                           level->reserved, sku, setting->on_hand);

    level->tracked = setting->has_on_hand;
    level->on_hand = setting->has_on_hand ? setting->on_hand : 0;
    level->revision++;
    level_mark_unpublished(level);
    return NULL;
}

StockLevel *level_view(const Level *level, const char *sku)
{
    StockLevel *view = stock_level_new();
    view->sku = sku;
    view->tracked = level->tracked;
    view->reserved = level->reserved;
    if (level->tracked) {
        stock_level_set_on_hand(view, level->on_hand);
        stock_level_set_available(view, level_available(level));
    }
    return view;
}
