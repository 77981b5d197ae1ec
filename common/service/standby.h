/*
 * A replica that starts while its `standby-file` exists stands by until the file has gone. It
 * migrates and can be warmed, but refuses other requests, and its workers are held.
 */
#pragma once

#include "common/base/settings.h"
#include "common/http/server.h"

extern const Setting standby_settings[];

/* Call it before any worker is started. */
void standby_begin_if_asked(void);

bool is_standing_by(void);

/* A POST whose path ends in /warm fills caches, and a deploy calls it before the switch. */
bool route_warms(const Route *route);

/* The table to serve in place of `routes`. It lives in the current scope, which must last. */
const Route *standby_guard(const Route *routes);
