/*
 * Limits declined cards, so that testing stolen ones is not free. The counts are rows, written with
 * the failure. A checkout reads them only if its buyer or network is a suspect: one that was lately
 * at its limit. The others cost no query.
 */
#pragma once

#include "common/base/settings.h"
#include "services/order/order.h"

extern const Setting decline_settings[];

/* `buyer` is buyer_name's, and `network` request_network's. */

/* True if the buyer or the network is now at its limit. */
bool declines_count(Change *change, const char *buyer, const char *network);

/* 429 `too_many_attempts`, or NULL if another card may be tried. */
const Problem *declines_check(Change *change, const char *buyer, const char *network);

bool declines_suspect(const char *buyer, const char *network);

/* Suspects them at once, after this replica has counted the last decline that they may have. */
void declines_notice(const char *buyer, const char *network);

/* Chores. The first learns whom any replica has found past a limit. */
const Problem *refresh_suspects(void);
const Problem *prune_declines(void);
