"""Whole orders through the gateway. One counts when it is captured, labelled and mailed."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from .rig import Bench, BenchError, Load, Result, Stack, load
from .rig.programs import wait_until

PRICE = 1250
CONNECTIONS = 64
EFFECTS = ("captured_payments", "labels_bought", "mails")


@dataclass(frozen=True)
class Run:
    checkouts: Load
    seconds: float
    statements: int
    cpu_seconds: dict[str, float]

    @property
    def rate(self) -> float:
        return self.checkouts.succeeded / self.seconds


def place_and_finish(stack: Stack, skus: list[str], seconds: float) -> Load:
    before = stack.ledger_totals()

    def effects() -> list[int]:
        now = stack.ledger_totals()
        return [now[name] - before[name] for name in EFFECTS]

    checkouts = load(
        "orders",
        stack.url,
        connections=CONNECTIONS,
        seconds=seconds,
        variables={"sku": skus, "total": PRICE},
    )
    wait_until(lambda: min(effects()) >= checkouts.succeeded, "the orders to be finished")
    if max(effects()) > checkouts.succeeded + checkouts.errors + checkouts.timeouts:
        raise BenchError(f"{checkouts.succeeded} orders caused {effects()} of {EFFECTS}.")
    return checkouts


def measure(stack: Stack, skus: list[str], seconds: float) -> Run:
    cpu_before = stack.cpu_seconds()
    statements_before = stack.statement_count()
    start = time.monotonic()
    checkouts = place_and_finish(stack, skus, seconds)
    elapsed = time.monotonic() - start
    statements = stack.statement_count() - statements_before
    cpu = {name: used - cpu_before[name] for name, used in stack.cpu_seconds().items()}
    return Run(checkouts, elapsed, statements, cpu)


def summary(label: str, measured: Run) -> Iterator[Result]:
    checkouts = measured.checkouts
    cpu_ms = 1000 * sum(measured.cpu_seconds.values())
    yield Result(f"{label}: captured, labelled and mailed", measured.rate, "/s")
    yield Result(f"{label}: placed", checkouts.rate, "/s")
    yield Result(f"{label}: checkout p50", checkouts.p50_ms, "ms")
    yield Result(f"{label}: checkout p99", checkouts.p99_ms, "ms")
    yield Result(f"{label}: checkouts refused or lost", checkouts.failed)
    yield Result(f"{label}: SQL statements an order", measured.statements / checkouts.succeeded)
    yield Result(f"{label}: CPU an order", cpu_ms / checkouts.succeeded, "ms")


def cpu_by_process(measured: Run) -> Iterator[Result]:
    for name, seconds in sorted(measured.cpu_seconds.items(), key=lambda item: -item[1]):
        yield Result(f"  {name}", 1000 * seconds / measured.checkouts.succeeded, "ms")


def run(bench: Bench) -> Iterator[Result]:
    with bench.stack() as stack:
        hot_sku, *skus = stack.new_skus(31, PRICE)
        # Lets the prices arrive, the connections open and Kafka's JVM compile its hot paths.
        place_and_finish(stack, [hot_sku, *skus], max(bench.seconds / 2, 2))

        spread = measure(stack, skus, bench.seconds)
        yield from summary("30 SKUs", spread)
        yield from cpu_by_process(spread)

        hot = measure(stack, [hot_sku], bench.seconds)
        yield from summary("one SKU", hot)
        yield Result("one SKU against 30", 100 * hot.rate / spread.rate, "%", at_least=80)
