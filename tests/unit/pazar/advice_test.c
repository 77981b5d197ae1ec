#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#include "common/base/scope.h"
#include "tools/pazar/advice/advice.h"

static const TableUse tables[] = {
    {"jobs", 0, 1}, {"orders", 0, 100}, {"orders_archive", 0, 5}, {"price_rules", 0, 1}};

static QueryUse query_of(const char *service, const char *text, int64_t calls, int64_t rows)
{
    QueryUse query = {.service = service, .text = text, .calls = calls, .rows = rows};
    query_find_tables(&query, tables, COUNT_OF(tables));
    return query;
}

static const char *verdict_on(const char *service, const char *text, int64_t calls, int64_t rows)
{
    QueryUse query = query_of(service, text, calls, rows);
    return advice_on(&query, 1000).verdict;
}

static void a_query_gets_the_tables_that_it_names(void **)
{
    QueryUse one = query_of("a", "SELECT jobs FROM public.\"orders_archive\"", 1, 1);
    assert_int_equal(one.n_tables, 1);
    assert_string_equal(one.tables[0].name, "orders_archive");

    const char *three = "select 1 from orders as o, jobs j left join price_rules using (key)";
    assert_int_equal(query_of("a", three, 1, 1).n_tables, 3);
    assert_int_equal(query_of("a", "COMMIT", 1, 1).n_tables, 0);
}

static void the_counts_decide_for_a_plain_read(void **)
{
    const char *read = "SELECT state FROM orders WHERE key = $1";
    assert_string_equal(verdict_on("order", read, 2000, 2000), "cache");
    assert_string_equal(verdict_on("order", read, 1999, 1999), "changing");
    assert_string_equal(verdict_on("order", read, 999, 999), "rare");
    assert_string_equal(verdict_on("order", read, 9000, 10), "poll");
}

static void some_queries_are_never_advised_however_often_they_run(void **)
{
    const char *cases[][3] = {
        {"order", "INSERT INTO orders SELECT * FROM unnest($1)", "write"},
        {"order", "WITH gone AS (DELETE FROM orders RETURNING key) SELECT * FROM gone", "write"},
        {"order", "WITH new AS (UPDATE orders o SET state = $1 RETURNING key) TABLE new", "write"},
        {"order", "SELECT nextval($1) FROM orders", "write"},
        {"order", "SELECT state FROM orders WHERE key = $1 FOR UPDATE SKIP LOCKED", "lock"},
        {"order", "select state from orders for key share", "lock"},
        {"order", "SELECT pg_try_advisory_lock(version) FROM orders", "lock"},
        {"order", "SELECT count(*) FROM jobs", "poll"},
        {"order", "SELECT key FROM orders WHERE expires_at < $1", "poll"},
        {"order", "SELECT key, version, state FROM orders WHERE key = ANY($1)", "current"},
        {"order", "SELECT state FROM unnest($1) w JOIN price_rules USING (key)", "current"},
        {"pricing", "SELECT state FROM unnest($1) WITH ORDINALITY w JOIN price_rules", "cached"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(verdict_on(cases[i][0], cases[i][1], 1000000, 1000000), cases[i][2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_gets_the_tables_that_it_names),
        cmocka_unit_test(the_counts_decide_for_a_plain_read),
        cmocka_unit_test(some_queries_are_never_advised_however_often_they_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
