/* The use cases, by file. Decisions are here so that tests can run them in a scene. */
#pragma once

#include "common/base/settings.h"
#include "common/events/event.h"
#include "common/http/server.h"
#include "proto/checkout_calls.pb-c.h"
#include "proto/order_events.pb-c.h"
#include "proto/stock_events.pb-c.h"
#include "services/stock/reservation.h"

/* reserve.c */

typedef struct Reserving {
    const char *order_id;
    Reservation *wanted;
    ReserveReply *reply; /* the outcome */
} Reserving;

const Problem *reserving_from(const ReserveRequest *request, Reserving *reserving);
Decision decide_reserve;
Handler reserve_stock;

/* release.c */

extern const Setting release_settings[];
Handler release_stock;
EventHandler on_order_failed;
EventHandler on_order_cancelled;
const Problem *prune_released(void);

/* ship.c and restock.c */

EventHandler on_order_shipped;
EventHandler on_order_refunded;

/* set_level.c */

typedef struct Recount {
    const char *sku;
    const StockSetting *setting;
    const char *if_match; /* NULL if there is no condition */
    const Level *level;   /* the outcome */
} Recount;

Decision decide_recount;
Handler put_level;
Handler get_level;

/* import.c */

typedef struct Importing {
    const StockImport *import;
    StockImportResult *result; /* the outcome */
} Importing;

const Problem *import_check(const StockImport *import);
Decision decide_import;
Handler import_levels;

/* lists.c */

Handler list_levels;
Handler list_reservations;
Handler get_reservation;

/* publish.c */

typedef struct Skus {
    const char **items;
    size_t count;
} Skus;

Decision decide_publish;
const Problem *publish_levels(void);
void level_mark_unpublished(Level *level);
