/*
 * One JSON object a line on standard error, with the current scope's ids. Never log a secret,
 * an address or a request's body.
 */
#pragma once

#include "common/base/text.h"

void log_set_service(const char *name);

void log_info(const char *format, ...) PRINTF_LIKE(1);
void log_warning(const char *format, ...) PRINTF_LIKE(1);
void log_error(const char *format, ...) PRINTF_LIKE(1);
