#include "tools/sandbox/json.h"

#include <string.h>

static void put_name(Buffer *json, const char *name)
{
    if (json->length > 0 && !strchr("{[", json->data[json->length - 1]))
        buffer_add_char(json, ',');
    if (name) {
        buffer_add_json_string(json, name);
        buffer_add_char(json, ':');
    }
}

void put_json(Buffer *json, const char *name, const char *value)
{
    put_name(json, name);
    buffer_add_text(json, value);
}

void begin_object(Buffer *json, const char *name)
{
    put_json(json, name, "{");
}

void end_object(Buffer *json)
{
    buffer_add_char(json, '}');
}

void begin_array(Buffer *json, const char *name)
{
    put_json(json, name, "[");
}

void end_array(Buffer *json)
{
    buffer_add_char(json, ']');
}

void put_text(Buffer *json, const char *name, const char *text)
{
    put_name(json, name);
    if (text_is_empty(text))
        buffer_add_text(json, "null");
    else
        buffer_add_json_string(json, text);
}

void put_integer(Buffer *json, const char *name, int64_t number)
{
    put_name(json, name);
    buffer_add_integer(json, number);
}

void put_flag(Buffer *json, const char *name, bool flag)
{
    put_json(json, name, flag ? "true" : "false");
}

void put_null(Buffer *json, const char *name)
{
    put_json(json, name, "null");
}
