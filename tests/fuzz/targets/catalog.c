/* Search cursors, and what OpenSearch sends. */
#include "services/catalog/document.h"
#include "services/catalog/opensearch.h"
#include "services/catalog/query.h"
#include "tests/fuzz/rig/stand_ins.h"
#include "tests/fuzz/rig/target.h"

/* The input is encoded first, as the fuzzer does not see through base64. */
FUZZ(cursor, "[1, false, [1.5, \"mug\"]]", "[2, true, [100, \"mug\"]]")
{
    ProductQuery *query = product_query_new();
    query->cursor = scope_own(g_base64_encode(input.data, input.length), g_free);
    for (unsigned order = 1; order < product_order__descriptor.n_values; order++) {
        query->sort = order;
        Search search;
        if (search_begin(query, 0, &search) || !search.after)
            continue;
        REQUIRE(search_body(&search));

        ProductQuery next = *query;
        next.cursor = search_cursor(&search, search.after);
        REQUIRE(!search_begin(&next, 0, &search));
    }
}

FUZZ(stored_display, "CgNtdWcSBRIDTXVn", "C")
{
    display_decode(text_from(input));
}

FUZZ(opensearch_answers,
     "0{\"products-1\": {\"aliases\": {\"products\": {}}}, \"products-2\": {\"aliases\": {}}}",
     "0{\"errors\": true, \"items\": [{\"index\": {\"status\": 400, \"error\": {\"type\": "
     "\"x\"}}}]}",
     "2{\"error\": {\"type\": \"index_not_found_exception\", \"reason\": \"No.\"}}")
{
    Buffer bulk = {0};
    bulk_add(&bulk, search_document_new(), 1);

    surroundings_reset();
    surroundings.answers = input;
    indices_read(&(Indices){0});
    surroundings.answers = input;
    bulk_send_to_live(&bulk);
    surroundings.answers = input;
    opensearch_search(json_object(), &(json_t *){NULL});
}
