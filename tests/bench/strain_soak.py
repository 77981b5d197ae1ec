"""Steady load with a short retention: memory, descriptors and the queue tables level off."""

import os
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from psycopg.sql import SQL, Identifier

from .rig import Bench, BenchError, Result, Stack, load
from .rig.buying import PRICE, REAL_DEADLINE
from .rig.usage import children_of, megabytes

# Checkouts a second, and seconds.
SIZES = {"rate": 200, "retention": 20}
RETENTIONS = (
    "dedup-window",
    "decline-window",
    "failed-retention",
    "released-retention",
    "retention",
)
# Each third of the run must hold a few rounds of pruning.
SHORTEST_SECONDS = 180
SAMPLES = 90
ONE_IN_TWO_DECLINED = ["pm_card_visa", "pm_card_visa_chargeDeclined"]

QUEUES = ("outbox", "jobs", "processed_events", "dead_letters", "held_keys")
# By service: tables, each with the column that is set in the rows that must be pruned.
PRUNED = {
    "order": {"orders": "failed_at", "declines": "key"},
    "stock": {"reservations": "released_at"},
    "trace": {"events": "event_id"},
}


@dataclass(frozen=True)
class Gauge:
    name: str
    unit: str
    # The rise that is still level: this share of what it was, or `noise` if that is more.
    share: float
    noise: float

    def judge(self, samples: Sequence[float]) -> Result:
        """The first third warms up. What grows steadily from nothing rises by two thirds."""
        third = len(samples) // 3
        middle, last = map(statistics.median, (samples[third:-third], samples[-third:]))
        most = middle + max(middle * self.share, self.noise)
        return Result(f"{self.name}: from {middle:,.1f} to", last, self.unit, at_most=most)


def processes(stack: Stack) -> dict[str, list[int]]:
    """Not the sandbox, whose ledger remembers every order."""
    names = (name for name in stack.env["services"] if name != "sandbox")
    gateway = [worker for master in stack.pids({"gateway"}) for worker in children_of(master)]
    return {name: stack.pids({name}) for name in names} | {"gateway": gateway}


def read_processes(families: dict[str, list[int]]) -> Iterator[tuple[Gauge, float]]:
    for name, pids in families.items():
        yield Gauge(f"{name} memory", "MB", 0.05, 2), sum(megabytes(pid)["Rss"] for pid in pids)
        descriptors = sum(len(os.listdir(f"/proc/{pid}/fd")) for pid in pids)
        yield Gauge(f"{name} descriptors", "", 0.2, 100), descriptors


def read_tables(stack: Stack, rate: int) -> Iterator[tuple[Gauge, float]]:
    queue_rows = dict.fromkeys(QUEUES, 0)
    queue_bytes = 0
    for service, facts in stack.env["services"].items():
        if "database_url" not in facts:
            continue
        with stack.connect(f"pazar_{service}") as database:
            for table in QUEUES:
                query = SQL("SELECT count(*), pg_total_relation_size(%s) FROM {}")
                [(rows, size)] = database.execute(query.format(Identifier(table)), [table])
                queue_rows[table] += rows
                queue_bytes += size
            for table, column in PRUNED.get(service, {}).items():
                query = SQL("SELECT count({}) FROM {}")
                [(rows,)] = database.execute(query.format(Identifier(column), Identifier(table)))
                yield Gauge(f"{service}'s {table} to prune", "rows", 0.3, rate), rows

    for table, rows in queue_rows.items():
        yield Gauge(f"{table}, all services", "rows", 0.3, rate), rows
    yield Gauge("those tables on disk", "MB", 0.2, 16), queue_bytes / 2**20


def run(bench: Bench) -> Iterator[Result]:
    if bench.seconds < SHORTEST_SECONDS:
        raise BenchError(f"A soak needs at least {SHORTEST_SECONDS} seconds to show a trend.")
    rate, retention = bench.sizes["rate"], f"{bench.sizes['retention']}s"
    settings = REAL_DEADLINE | dict.fromkeys(RETENTIONS, retention)
    with bench.stack(settings) as stack, ThreadPoolExecutor() as buyers:
        goods: dict[str, list[str] | int] = {"sku": stack.new_skus(30, PRICE), "total": PRICE}
        quotes = [f"/v1/quote?sku={sku}&quantity=2" for sku in stack.new_skus(30, PRICE)]
        offer = partial(load, url=stack.url, connections=32, seconds=bench.seconds, timeout=30)
        cards = goods | {"payment_method": ONE_IN_TWO_DECLINED}
        # Pools grow to the worst rush that they have met. This one keeps a later hiccup from
        # looking like a leak.
        load("orders", stack.url, connections=96, seconds=5, timeout=30, variables=cards)
        stack.settle()
        running = [
            buyers.submit(offer, "orders", rate=rate / 2, variables=cards),
            buyers.submit(offer, "purchases", rate=3 * rate / 2, variables=goods),
            buyers.submit(offer, "get", rate=rate, variables={"path": quotes}),
        ]

        families, began = processes(stack), time.monotonic()
        series: defaultdict[Gauge, list[float]] = defaultdict(list)
        placed: list[float] = []
        for sample in range(SAMPLES):
            time.sleep(max(began + sample * bench.seconds / SAMPLES - time.monotonic(), 0))
            for gauge, value in (*read_processes(families), *read_tables(stack, rate)):
                series[gauge].append(value)
            placed.append(stack.ledger_totals()["captured_payments"])

        loads = [each.result() for each in running]
        declined = loads[0].statuses.get("402", 0)
        requests, failed = sum(each.requests for each in loads), sum(each.failed for each in loads)
        yield Result("orders placed", loads[0].rounds + loads[1].rounds)
        yield Result("cards declined", declined, at_least=0.2 * rate * bench.seconds)
        yield Result("other requests refused", 100 * (failed - declined) / requests, "%", at_most=1)
        yield from (gauge.judge(samples) for gauge, samples in series.items())

        control = Gauge("orders", "rows", 0.3, rate).judge(placed)
        yield Result("the same check sees that orders pile up", int(not control.met), at_least=1)
        stack.settle()
        stack.pazar("audit")
