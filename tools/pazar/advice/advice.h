/* Judges from PostgreSQL's statistics whether a query's results are worth caching. */
#pragma once

#include "common/base/problem.h"

typedef struct TableUse {
    const char *name;
    /* Scans, and rows inserted, updated or deleted. */
    int64_t reads;
    int64_t writes;
} TableUse;

typedef struct QueryUse {
    const char *service;
    const char *text;
    int64_t calls;
    int64_t rows;
    double total_ms;
    TableUse *tables;
    size_t n_tables;
} QueryUse;

typedef struct Advice {
    /* "cache", or why not: "write", "lock", "poll", "current", "cached", "rare" or "changing". */
    const char *verdict;
    const char *reason;
} Advice;

/* Gives the query those of a database's tables that its text reads or writes. */
void query_find_tables(QueryUse *query, const TableUse *tables, size_t count);

Advice advice_on(const QueryUse *query, int64_t min_calls);
bool advice_is_to_cache(Advice advice);
