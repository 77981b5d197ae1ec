/* Finds the services that do not really ship alone. */
#pragma once

#include <jansson.h>

#include "common/base/clock.h"

enum {
    /* A pair is named when it shipped together on this many days, */
    COUPLING_LEAST_DAYS = 5,
    /* and those are this share of the days on which either shipped. */
    COUPLING_LEAST_PERCENT = 80,
};

/*
 * [{services: [a, b], days_together, days_either, percent}], the most coupled first, from the
 * history's successful deploys since that time. Days are those of this machine's time zone.
 * `days` gets the number of days with such a deploy.
 */
json_t *coupling_find(const json_t *history, Time since, int *days);
