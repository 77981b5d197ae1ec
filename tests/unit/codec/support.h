/* These tests write JSON with single quotes. */
#pragma once

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/codec/codec.h"
#include "tests/unit/codec/sample.pb-c.h"

Bytes double_quoted(const char *json);
const char *single_quoted(Bytes json);

/* The message as JSON, or else the problem's status and pointers, as "422 /a /b". */
const char *outcome(const Problem *problem, const void *message);

const char *outcome_of_json(const MessageType *type, const char *json);
const char *repeated(const char *text, int times);
