/*
 * The lines that were edited lately, in any cart. An id is a digest of its line, so knowing one
 * saves reading the cart to check a new quantity.
 */
#pragma once

#include "proto/shop.pb-c.h"

void remember_line(const char *id, const Line *line);

/* With any quantity, and not to be edited. NULL if it is not known. */
const Line *recall_line(const char *id);
