/*
 * A small part of Mustache, over a message of strings, booleans and lists of messages:
 *
 *     {{name}}                 a string
 *     {{#name}} … {{/name}}    once for each item of a list, or if it is true or not empty
 *     {{^name}} … {{/name}}    if it is false or empty
 *
 * Nothing can put a value in unescaped.
 */
#pragma once

#include "common/base/problem.h"
#include "common/codec/message.h"

typedef struct Template Template;

typedef enum Escaping {
    AS_TEXT,
    AS_HTML,
} Escaping;

/* Checks every name against `type`. The template points into `source`. */
const Problem *template_parse(const char *source, const MessageType *type, Template **parsed);

/* A control character in a value becomes a space, so no value can start a line of its own. */
const char *template_fill(const Template *parsed, const void *message, Escaping escaping);
