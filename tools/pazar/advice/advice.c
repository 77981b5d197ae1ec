#include "tools/pazar/advice/advice.h"

#include <glib.h>
#include <inttypes.h>

#include "common/base/scope.h"

enum {
    /* If each write drops one entry, this many calls for each give a hit rate of 95%. */
    CALLS_PER_WRITE = 20
};

/* What the counts cannot show. The first rule that fits decides. */
typedef struct Rule {
    const char *service; /* NULL for any */
    const char *pattern;
    Advice advice;
} Rule;

#define TABLE_AFTER "\\b(FROM|JOIN|INTO|UPDATE|USING)\\s+(ONLY\\s+)?(\\w+\\.)?\"?"

static const Rule rules[] = {
    {NULL,
     "\\b(INSERT\\s+INTO|DELETE\\s+FROM|MERGE\\s+INTO|UPDATE\\s+\\S+(\\s+AS)?(\\s+\\w+)?\\s+SET|"
     "nextval)\\b|^(?![\\s(]*(SELECT|WITH)\\b)",
     {"write", "It writes."}},
    {NULL,
     "\\bFOR\\s+(NO\\s+KEY\\s+|KEY\\s+)?(UPDATE|SHARE)\\b|\\bpg_\\w*advisory",
     {"lock", "It takes locks, which a cache cannot."}},
    {NULL,
     TABLE_AFTER "(outbox|jobs|dead_letters|held_keys|processed_events|migrations)\\b",
     {"poll", "It looks at a queue, where an old answer would hide new work."}},
    {NULL,
     "_at\\s*<=?\\s*(\\$\\d+|now\\(\\))",
     {"poll", "It looks for rows whose time has come, which changes without a write."}},
    {NULL,
     "^SELECT key, version, state FROM",
     {"current", "A decision reads it, and must see the latest commit."}},
    {"order",
     TABLE_AFTER "price_rules\\b",
     {"current", "Checkout prices from the committed rules, never from a cache."}},
    {NULL,
     "WITH ORDINALITY.*" TABLE_AFTER "price_rules\\b",
     {"cached", "It is behind a cache already: these calls are the misses."}},
};

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_DOTALL, 0);
}

void query_find_tables(QueryUse *query, const TableUse *tables, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = g_regex_escape_string(tables[i].name, -1);
        /* The middle part passes over the earlier tables of `FROM a, b AS x, c`. */
        const char *pattern = TABLE_AFTER "(\\w+(\\s+AS)?(\\s+\\w+)?\\s*,\\s*)*%s\\b";
        if (matches(text_format(pattern, name), query->text))
            APPEND(query, tables, tables[i]);
    }
}

static Advice advice_from_counts(const QueryUse *query, int64_t min_calls)
{
    int64_t writes = 0;
    for (size_t i = 0; i < query->n_tables; i++)
        writes += query->tables[i].writes;

    if (query->rows * 2 < query->calls)
        return (Advice){"poll", "Most calls find nothing: it waits for rows, or checks for none."};
    if (query->calls < min_calls)
        return (Advice){"rare", text_format("It ran fewer than %" PRId64 " times.", min_calls)};

    const char *counts =
        text_format("It ran %" PRId64 " times while %" PRId64 " of its tables' rows were written",
                    query->calls, writes);
    if (query->calls < writes * CALLS_PER_WRITE)
        return (Advice){"changing", text_format("%s, so entries would not last.", counts)};
    return (Advice){"cache", text_format("%s. A cache could save up to %.0f ms of database time.",
                                         counts, query->total_ms)};
}

Advice advice_on(const QueryUse *query, int64_t min_calls)
{
    for (const Rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        bool applies = !rule->service || text_equal(rule->service, query->service);
        if (applies && matches(rule->pattern, query->text))
            return rule->advice;
    }
    return advice_from_counts(query, min_calls);
}

bool advice_is_to_cache(Advice advice)
{
    return text_equal(advice.verdict, "cache");
}
