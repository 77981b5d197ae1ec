"""A trace among many events, against the same among few."""

import itertools
import statistics
import time
from collections.abc import Iterator
from typing import Any

import psycopg

from .rig import Bench, BenchError, Result, Stack
from .rig.buying import PRICE, buy

SIZES = {"traced-events": 1_000_000}
FEW = 10_000

# Copies of the real orders' events, each copy under ids of its own.
ADD_COPIES = """
    INSERT INTO events (occurred_at, "offset", partition, event_id, key, correlation_id,
                        causation_id, topic, event_type, order_number, payload)
    SELECT occurred_at, "offset", partition, uuidv7(), md5(key || copy)::uuid,
           md5(correlation_id || copy)::uuid, causation_id, topic, event_type,
           order_number || '-' || copy, payload
    FROM originals, generate_series(%(first)s::int, %(first)s + %(count)s / %(originals)s) AS copy
    LIMIT %(count)s
"""


def fill(database: psycopg.Connection[Any], total: int) -> None:
    [(stored, originals)] = database.execute(
        "SELECT (SELECT count(*) FROM events), (SELECT count(*) FROM originals)"
    ).fetchall()
    count = max(total - stored, 0)
    database.execute(ADD_COPIES, {"first": stored, "count": count, "originals": originals})
    database.execute("VACUUM ANALYZE events")


def median_ms(stack: Stack, ids: list[str], seconds: int) -> float:
    times = []
    end = time.monotonic() + seconds
    for wanted in itertools.takewhile(lambda _: time.monotonic() < end, itertools.cycle(ids)):
        began = time.perf_counter()
        report = stack.admin("GET", f"/admin/v1/traces/{wanted}")
        times.append(time.perf_counter() - began)
        if "LabelCreated" not in {event["event_type"] for event in report["events"]}:
            raise BenchError(f"The trace of {wanted} is incomplete: {report['summary']}")
    return 1000 * statistics.median(times)


def run(bench: Bench) -> Iterator[Result]:
    many = bench.sizes["traced-events"]
    with bench.stack(fresh=True) as stack:
        skus = stack.new_skus(1, price=PRICE)
        stack.settle()
        buy(stack, skus, 1, connections=4, request_rate=100)

        with stack.connect("pazar_trace") as database:
            database.execute(
                """CREATE TEMPORARY TABLE originals AS SELECT * FROM events WHERE key IN (
                       SELECT key FROM events WHERE event_type = 'OrderPlaced'
                       ORDER BY event_id DESC LIMIT 50)"""
            )
            rows = database.execute(
                """SELECT key, order_number, correlation_id, event_id FROM originals
                   WHERE event_type = 'OrderPlaced'"""
            )
            ids = list(itertools.chain.from_iterable(rows))

            times = []
            for total in (min(FEW, many), many):
                fill(database, total)
                times.append(median_ms(stack, ids, bench.seconds))
                yield Result(f"a trace among {total:,} events, median", times[-1], "ms")
        yield Result("  against the first", times[1] / times[0], "times", at_most=2)
