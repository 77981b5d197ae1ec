"""Orders and quotes through the gateway, as lines, connections and the providers' delay grow."""

from collections.abc import Iterator

from .rig import Bench, Load, Result, Stack, load
from .rig.buying import PRICE, REAL_DEADLINE, buy
from .rig.stack import call

SIZES = {"lines": 1000, "connections": 5000, "provider-ms": 500}


def answers(result: Load) -> Iterator[Result]:
    yield Result("  p99", result.p99_ms, "ms")
    unanswered = result.errors + result.timeouts
    yield Result("  refused", 100 * (result.failed - unanswered) / result.requests, "%")
    if unanswered:
        yield Result("  not answered", unanswered, at_most=0)


def by_lines(stack: Stack, skus: list[str], most: int, seconds: float) -> Iterator[Result]:
    for lines in sorted({1, most}):
        # Every order of many lines wants the same SKUs, so more buyers would only queue.
        orders = buy(stack, skus, seconds, lines=lines, connections=64 if lines == 1 else 4)
        yield Result(f"orders of {lines:,} lines", orders.rate, "/s")
        yield Result("  CPU a line", 1e6 * orders.cpu_total / orders.orders / lines, "µs")
        yield from answers(orders.load)


def by_connections(stack: Stack, skus: list[str], most: int, seconds: float) -> Iterator[Result]:
    paths = [f"/v1/quote?sku={sku}&quantity=1" for sku in skus]
    for count in sorted({min(16, most), min(256, most), most}):
        quotes = load(
            "get", stack.url, connections=count, seconds=seconds, variables={"path": paths}
        )
        yield Result(f"quotes, {count:,} connections", quotes.rate, "/s")
        yield from answers(quotes)
        orders = buy(stack, skus, seconds, connections=count)
        yield Result(f"orders, {count:,} connections", orders.rate, "/s")
        yield from answers(orders.load)


def by_delay(stack: Stack, skus: list[str], longest: int, seconds: float) -> Iterator[Result]:
    faults = f"{stack.env['sandbox_url']}/faults"
    for delay in sorted({0, longest}):
        try:
            call("PUT", faults, {name: {"delay_ms": delay} for name in ("payment", "carrier")})
            orders = buy(stack, skus, seconds, connections=512)
        finally:
            call("PUT", faults, {})
        yield Result(f"orders, {delay} ms a call to a provider", orders.rate, "/s")
        yield Result("  placed", orders.load.rate, "/s")
        yield from answers(orders.load)


def run(bench: Bench) -> Iterator[Result]:
    seconds = bench.seconds / 2
    with bench.stack() as stack, stack.configured("order", REAL_DEADLINE):
        skus = stack.new_skus(max(bench.sizes["lines"], 30), PRICE)
        buy(stack, skus, seconds / 2)
        yield from by_lines(stack, skus, bench.sizes["lines"], seconds)
        yield from by_connections(stack, skus[:30], bench.sizes["connections"], seconds)
        yield from by_delay(stack, skus[:30], bench.sizes["provider-ms"], seconds)
