/*
 * Which orders are Pazar's, as pure functions. A monolith computes the same from
 * docs/takeover.md, so the bucket of an id must never change.
 */
#pragma once

#include "common/base/clock.h"
#include "common/base/problem.h"
#include "common/takeover/state.pb-c.h"

#define NEVER INT64_MAX

/* 0 to 99. An order is Pazar's if its bucket is below the percentage. */
int64_t order_bucket(const char *order_id);

/* The schedule without a monolith. */
TakeoverSchedule *schedule_of_all_orders(void);

/* Takes "5, 25 from 2027-03-01T09:00:00Z, 100 from 2027-03-08T09:00:00Z". */
const Problem *schedule_parse(const char *text, TakeoverSchedule **parsed);
const char *schedule_format(const TakeoverSchedule *schedule);

int64_t schedule_percent_at(const TakeoverSchedule *schedule, Time time);

/* The first time at which their percentages differ, or NEVER. */
Time schedules_part_at(const TakeoverSchedule *left, const TakeoverSchedule *right);
