/* Text with {{placeholders}}, parsed once so that filling it in is only copying. */
#pragma once

#include <glib.h>

#include "common/base/problem.h"

enum {
    MAX_KEPT = 8
};

typedef struct Variable {
    const char *name;
    /* Each use takes the next of these, round and round. */
    const char **values;
    size_t n_values;
    size_t next;
    /* Or it is taken from an answer, and each connection has its own in this slot. */
    bool is_kept;
    size_t slot;
} Variable;

typedef struct Variables {
    Variable **all;
    size_t n_all;
    size_t n_kept;
} Variables;

/* Adds it, without values, if it is new. */
Variable *variable_named(Variables *variables, const char *name);

typedef struct Template {
    struct Piece *pieces;
    size_t n_pieces;
} Template;

/* Every variable that it names must have values by now, or be kept. */
const Problem *template_parse(const char *text, Variables *variables, Template *template);

/* What differs from one request to the next. */
typedef struct Filling {
    uint64_t number;
    char *const *kept;
} Filling;

void template_fill(const Template *template, const Filling *filling, GString *output);

void append_number(GString *output, uint64_t number);
