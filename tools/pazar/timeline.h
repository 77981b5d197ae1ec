/* A trace as text. */
#pragma once

#include <jansson.h>

/* Long payloads are cut short unless `shows_all` is set. */
void print_timeline(const json_t *report, bool shows_all);
