#include <glib.h>

#include "common/audit/audit.h"

static const Problem *select_rows(const Aggregate *aggregate, const AuditQuery *query, Rows **rows)
{
    if (query->n_order_ids) {
        const char *listed =
            text_format("SELECT key, state FROM %s WHERE key = ANY($1)", aggregate->table);
        return sql_run(SQL(listed, sql_texts(query->order_ids, query->n_order_ids)), rows);
    }
    const char *range = text_format("SELECT key, state FROM %s"
                                    " WHERE key > $1 AND key <= coalesce($2, chr(1114111))"
                                    " ORDER BY key LIMIT %d",
                                    aggregate->table, AUDIT_PAGE_SIZE);
    return sql_run(SQL(range, sql_text(query->after), sql_text(text_or(query->through, NULL))),
                   rows);
}

const Problem *audit_reply_facts(Request *request, const Aggregate *aggregate, Witness *testify)
{
    const AuditQuery *query = request->input;
    Rows *rows = NULL;
    const Problem *problem = select_rows(aggregate, query, &rows);
    if (problem)
        return problem;

    AuditPage *page = audit_page_new();
    for (size_t i = 0; i < rows_count(rows); i++) {
        AuditFacts *facts = audit_facts_new();
        facts->order_id = rows_text(rows, i, 0);
        testify(facts, rows_state(rows, i, 1, aggregate->type));
        APPEND(page, items, facts);
    }
    if (!query->n_order_ids && rows_count(rows) == AUDIT_PAGE_SIZE)
        page->next_cursor = rows_text(rows, AUDIT_PAGE_SIZE - 1, 0);
    return reply(request, page);
}

void audit_add_goods(AuditGoods *goods, const char *sku, int64_t quantity)
{
    /* Squared, because like SKUs have hashes so near each other that swaps would cancel out. */
    uint64_t hash = g_str_hash(sku);
    goods->units += quantity;
    goods->checksum = (int64_t)((uint64_t)goods->checksum + (hash * hash * (uint64_t)quantity));
}
