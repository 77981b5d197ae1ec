/* application/x-www-form-urlencoded, with Stripe's brackets: metadata[order_id], expand[0]. */
#pragma once

#include "common/codec/codec.h"

typedef struct Form {
    Pair *fields;
    size_t n_fields;
} Form;

/* False if it is not percent-encoded UTF-8, or has more than 1,000 fields. */
bool form_parse(const char *encoded, Form *form);

/* NULL when it is absent. */
const char *form_value(const Form *form, const char *name);

/* The fields `name[key]`, by their keys. */
Form form_inside(const Form *form, const char *name);

/* The first field whose name, less its brackets, is not among `known`; or NULL. */
const char *form_unknown_field(const Form *form, const char *const *known);

/* The same for the same fields, in whatever order they came. */
const char *form_canonical(const Form *form);
