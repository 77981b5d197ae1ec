"""Gives a shop a long history quickly, by copying the rows that real orders left in it."""

import math
import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from psycopg import Connection
from psycopg.sql import SQL, Composable, Identifier

from .stack import Stack

UUID7 = "[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-"
TABLES = """
    SELECT relname FROM pg_class
    WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition
      AND relname NOT IN ('outbox', 'jobs')"""
COLUMNS = """
    SELECT attname, atttypid::regtype::text,
           EXISTS (SELECT FROM pg_index WHERE indrelid = attrelid AND attnum = ANY (indkey))
    FROM pg_attribute
    WHERE attrelid = quote_ident(%s)::regclass AND attnum > 0 AND NOT attisdropped
      AND attidentity = '' AND attgenerated = ''"""
# The first 8 digits of a UUIDv7 count units of 65 s, so each copy is that much older than the last.
OLDER = """overlay({0}::text PLACING
    lpad(to_hex(('x' || substr({0}::text, {1}, 8))::bit(32)::int - copy), 8, '0') FROM {1})"""
DIFFERENT = {
    "text": "{0} || '~' || copy",
    "bytea": "{0} || int4send(copy)",
    "bigint": "{0} - copy * 1000000000000",
    "uuid": "md5({0}::text || copy)::uuid",
}


def value_of(database: Connection[Any], query: Composable, *values: object) -> Any:
    return database.execute(query.as_bytes(database), values or None).fetchall()[0][0]


def copy_table(database: Connection[Any], name: str, orders: int, copies: int) -> int:
    """Only if it grows with orders. A copy gets new values in the indexed columns that are ids."""
    table = Identifier(name)
    if value_of(database, SQL("SELECT count(*) FROM {}").format(table)) < orders / 2:
        return 0

    names: list[Composable] = []
    values: list[Composable] = []
    # Where each id's UUID begins, found once for the original and not again for each copy.
    originals: list[Composable] = [SQL("*")]
    for column_name, kind, is_indexed in database.execute(COLUMNS, [name]).fetchall():
        column, start = Identifier(column_name), Identifier(f"{column_name} start")
        distinct = SQL("SELECT count(DISTINCT {}) FROM {}").format(column, table)
        names.append(column)
        if not is_indexed or kind not in DIFFERENT or value_of(database, distinct) < orders / 2:
            values.append(column)
            continue
        originals.append(SQL("regexp_instr({}::text, {}) AS {}").format(column, UUID7, start))
        value = f"CASE WHEN {{1}} > 0 THEN {OLDER}::{kind} ELSE {DIFFERENT[kind]} END"
        values.append(SQL(value).format(column, start))

    statement = SQL(
        """WITH original AS MATERIALIZED (SELECT {originals} FROM {table})
           INSERT INTO {table} ({names})
           SELECT {values} FROM generate_series({copies}, 1, -1) AS copy,
                                LATERAL (SELECT * FROM original WHERE copy > 0 OFFSET 0) AS each"""
    ).format(
        originals=SQL(", ").join(originals),
        table=table,
        names=SQL(", ").join(names),
        values=SQL(", ").join(values),
        copies=copies,
    )
    added = database.execute(statement).rowcount
    # An old shop was vacuumed long ago, and does not have that work before it.
    database.execute(SQL("VACUUM (FREEZE, ANALYZE) {}").format(table))
    return added


def multiply_orders(stack: Stack, placed: int, wanted: int) -> int:
    """For a stack that is at rest after `placed` orders. Gives the number of rows added."""
    copies = math.ceil(wanted / placed) - 1

    def copy_database(service: str) -> int:
        with stack.connect(f"pazar_{service}") as database:
            database.execute("SET work_mem = '256MB'")
            tables = database.execute(TABLES).fetchall()
            return sum(copy_table(database, name, placed, copies) for (name,) in tables)

    services = [name for name, facts in stack.env["services"].items() if "database_url" in facts]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as workers:
        return sum(workers.map(copy_database, services))
