/* A listing as the search index holds it. It is pure. */
#pragma once

#include <glib.h>

#include "common/base/clock.h"
#include "services/catalog/state.pb-c.h"

/* Raise it with any change here or in assets/index.json, and the index rebuilds itself. */
#define INDEX_LAYOUT 2

/*
 * A hidden or deleted product is a document too, which is not `listed`: its version keeps an
 * older write from bringing the product back.
 */
SearchDocument *document_of(const char *handle, const Listing *listing, GHashTable *offers_by_sku,
                            Time now);

/* Reads a document's `card` or `detail`. NULL if it is damaged. */
Display *display_decode(const char *stored);
