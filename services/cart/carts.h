/* Carts as Redis keeps them. assets/carts.lua does the editing. */
#pragma once

#include "common/session/session.h"
#include "proto/cart_api.pb-c.h"

/* The level of goods that are made to order. */
#define UNLIMITED_STOCK INT64_MAX

extern const Setting cart_settings[];

typedef struct StoredCart {
    Cart *cart; /* without its quote and flags */
    /* For each line, what is available of its SKU. */
    int64_t *stock;
} StoredCart;

/* A cart and who asks for it. */
typedef struct CartAccess {
    const char *id;
    const Session *session; /* NULL for a guest */
} CartAccess;

const char *cart_id_new(void);
const char *cart_line_id(const Line *line);

/* Gives the account's cart if it has one, and else makes the one that `access` names. */
const Problem *carts_create(CartAccess access, StoredCart *stored);

/* From here on, a cart that is another account's is a 404. */
const Problem *carts_read(CartAccess access, StoredCart *stored);
const Problem *carts_choose(CartAccess access, const CartChoices *choices, StoredCart *stored);

/* Adds to the same line if the cart has it. If it has not and `unless_new` is given, returns that.
 */
const Problem *carts_add(CartAccess access, const Line *line, const Problem *unless_new,
                         StoredCart *stored);

/* 0 removes the line. */
const Problem *carts_set_quantity(CartAccess access, const char *line_id, int64_t quantity,
                                  StoredCart *stored);

/* Moves a guest cart into the account's, which its id names from then on. Needs a session. */
const Problem *carts_merge(CartAccess access, StoredCart *stored);

/* Takes what was ordered out of the cart, once for each order within `remember_ms`. */
const Problem *carts_take_out(const char *cart_id, const char *order_id, const Quote *ordered,
                              int64_t remember_ms);
