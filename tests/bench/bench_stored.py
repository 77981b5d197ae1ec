"""Whether a shop slows down as it fills: purchases after many orders, quotes over many SKUs."""

import random
import time
from collections.abc import Iterator

from .rig import Bench, Load, Result, Stack, load
from .rig.buying import PRICE, REAL_DEADLINE, Run, buy
from .rig.history import multiply_orders

SIZES = {"orders": 1_000_000, "variants": 1_000_000}


def purchase(stack: Stack, skus: list[str], seconds: float) -> Run:
    """Both measurements begin just after a checkpoint, so both pay for whole-page writes."""
    stack.sql("CHECKPOINT")
    buy(stack, skus, seconds / 2, scenario="purchases", connections=128)
    return buy(stack, skus, seconds, scenario="purchases", connections=128)


def orders_stored(stack: Stack) -> int:
    with stack.connect("pazar_order") as database:
        return int(database.execute("SELECT count(*) FROM orders").fetchall()[0][0])


def by_orders(stack: Stack, wanted: int, seconds: int) -> Iterator[Result]:
    skus = stack.new_skus(30, PRICE)
    empty = purchase(stack, skus, seconds)
    yield Result("purchases in a new shop", empty.rate, "/s")
    yield Result("  p99 of a request", empty.load.p99_ms, "ms")

    start = time.monotonic()
    rows = multiply_orders(stack, orders_stored(stack), wanted)
    yield Result(f"adding {rows:,} rows", time.monotonic() - start, "s")
    stored = orders_stored(stack)
    full = purchase(stack, skus, seconds)
    yield Result(f"purchases after {stored:,} orders", full.rate, "/s")
    yield Result("  p99 of a request", full.load.p99_ms, "ms")
    yield Result("  against a new shop", 100 * full.rate / empty.rate, "%", at_least=80)


def quote(stack: Stack, skus: list[str], *, seconds: float = 0, requests: int = 0) -> Load:
    paths = {"path": [f"/v1/quote?sku={sku}&quantity=1" for sku in skus]}
    return load(
        "get", stack.url, connections=64, seconds=seconds, requests=requests, variables=paths
    )


def summary(label: str, quotes: Load) -> Iterator[Result]:
    yield Result(label, quotes.rate, "/s")
    yield Result("  p99", quotes.p99_ms, "ms")
    if quotes.failed:
        yield Result("  failed", quotes.failed, at_most=0)


def by_variants(stack: Stack, count: int, seconds: float) -> Iterator[Result]:
    few = stack.new_skus(30, PRICE)
    yield from summary("quotes over 30 variants", quote(stack, few, seconds=seconds))

    start = time.monotonic()
    skus = stack.new_prices(count, PRICE)
    yield Result("prices imported, and applied everywhere", count / (stack.settle() - start), "/s")

    random.Random(0).shuffle(skus)
    first = quote(stack, skus, seconds=seconds, requests=count)
    yield from summary(f"quotes over {count:,} variants, each for the first time", first)
    yield from summary("the same quotes again", quote(stack, skus, requests=first.requests))


def run(bench: Bench) -> Iterator[Result]:
    with bench.stack(fresh=True) as stack, stack.configured("order", REAL_DEADLINE):
        if bench.sizes["orders"]:
            yield from by_orders(stack, bench.sizes["orders"], bench.seconds)
        if bench.sizes["variants"]:
            yield from by_variants(stack, bench.sizes["variants"], bench.seconds / 2)
