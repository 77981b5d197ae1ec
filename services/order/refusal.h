/* Refusals that several use cases share. */
#pragma once

#include "common/base/problem.h"
#include "proto/shop.pb-c.h"

/* A 409 that names the SKUs: in its text after `summary`, as `skus`, and by their lines. */
const Problem *refuse_skus(const char *code, const char *summary, const Quote *quote,
                           const char **skus, size_t count);

const Problem *refuse_reused_key(void);
