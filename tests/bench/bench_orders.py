"""Whole orders through the gateway. One counts when it is captured, labelled and mailed."""

from collections.abc import Iterator

from .rig import Bench, Result
from .rig.buying import PRICE, Run, buy


def summary(label: str, measured: Run) -> Iterator[Result]:
    checkouts = measured.load
    cpu_ms = 1000 * measured.cpu_total
    yield Result(f"{label}: captured, labelled and mailed", measured.rate, "/s")
    yield Result(f"{label}: placed", checkouts.rate, "/s")
    yield Result(f"{label}: checkout p50", checkouts.p50_ms, "ms")
    yield Result(f"{label}: checkout p99", checkouts.p99_ms, "ms")
    yield Result(f"{label}: checkouts refused or lost", checkouts.failed)
    yield Result(f"{label}: SQL statements an order", measured.statements / checkouts.succeeded)
    yield Result(f"{label}: CPU an order", cpu_ms / checkouts.succeeded, "ms")


def cpu_by_process(measured: Run) -> Iterator[Result]:
    for name, seconds in sorted(measured.cpu_seconds.items(), key=lambda item: -item[1]):
        yield Result(f"  {name}", 1000 * seconds / measured.load.succeeded, "ms")


def run(bench: Bench) -> Iterator[Result]:
    with bench.stack() as stack:
        hot_sku, *skus = stack.new_skus(31, PRICE)
        # Lets the connections open and Kafka's JVM compile its hot paths.
        buy(stack, [hot_sku, *skus], max(bench.seconds / 2, 2))

        spread = buy(stack, skus, bench.seconds)
        yield from summary("30 SKUs", spread)
        yield from cpu_by_process(spread)

        hot = buy(stack, [hot_sku], bench.seconds)
        yield from summary("one SKU", hot)
        yield Result("one SKU against 30", 100 * hot.rate / spread.rate, "%", at_least=80)
