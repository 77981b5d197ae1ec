/*
 * Writes the providers' JSON, which has nulls and fields that change type. It is apart from
 * common/codec so that the services' reading is not checked against their own writing.
 * `name` is NULL at the top and inside an array.
 */
#pragma once

#include "common/base/buffer.h"

void begin_object(Buffer *json, const char *name);
void end_object(Buffer *json);
void begin_array(Buffer *json, const char *name);
void end_array(Buffer *json);

/* NULL and the empty string are written as null. */
void put_text(Buffer *json, const char *name, const char *text);
void put_integer(Buffer *json, const char *name, int64_t number);
void put_flag(Buffer *json, const char *name, bool flag);
void put_null(Buffer *json, const char *name);

/* `value` must be JSON already. */
void put_json(Buffer *json, const char *name, const char *value);
