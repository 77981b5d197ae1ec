/* Requests that suit this shop, written out beforehand so that sending one is only copying. */
#pragma once

#include "tools/pazar/rehearse/script.h"

typedef struct Texts {
    const char **items;
    size_t n_items;
} Texts;

typedef struct Choices {
    /* About the campaign's products, and about the others. */
    Texts hot;
    Texts cold;
} Choices;

typedef struct Repertoire {
    /* A checkout's are bodies that lack their opening brace and e-mail address. */
    Choices of[ERRAND_COUNT];
    Texts hot_skus;
    /* Those of which checkouts take counted stock. */
    Texts stocked_skus;
} Repertoire;

typedef struct Casting {
    /* Ends with NULL. If it is NULL, the SKUs come from the shop. */
    char **skus;
    const char *country;
    bool places_orders;
    bool uses_stock;
    bool signs_in;
} Casting;

/* It leaves behind the guests' carts and the account that the requests need. */
const Problem *repertoire_prepare(const Casting *casting, Repertoire *repertoire);

/* The same for the same number. NULL if the shop offers nothing of the kind. */
const char *repertoire_pick(const Repertoire *repertoire, Errand errand, int64_t number);

/* "A, B, C" */
const char *texts_joined(const Texts *texts);
