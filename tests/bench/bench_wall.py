"""A campaign's wall through the gateway, at a share of the rate of a bare HTTP reply."""

import json
import subprocess
from collections.abc import Iterator
from typing import Any

from .rig import Bench, BenchError, Result, Stack, bare_server, load
from .rig.programs import PROGRAMS

SIZES = {"wall-seconds": 90, "wall-percent": 20}
PRODUCTS = 30
CATEGORIES = 5
REPLY_SIZE = 400
READ_P99_MS = 20
CHECKOUT_P99_MS = 80
SEARCH_STEPS = 4

type Stage = dict[str, Any]


def stock_shop(stack: Stack) -> list[str]:
    skus = stack.new_skus(PRODUCTS, price=1250)
    for number, sku in enumerate(skus):
        product = {"title": sku, "skus": [sku], "category": f"Wall {number % CATEGORIES}"}
        stack.admin("PUT", f"/admin/v1/products/{sku.lower()}", product)
    stack.settle()
    return skus


def rehearse(stack: Stack, skus: list[str], rate: float, seconds: int) -> Stage:
    """A no-go exits with 1, and has its figures all the same."""
    stack.settle()
    command = [str(PROGRAMS / "pazar"), "rehearse", "--json", f"--home={stack.home}", "--use-stock"]
    command += [f"--rate={rate:.0f}", f"--seconds={seconds}", "--normal-seconds=2"]
    command += [f"--sku={sku}" for sku in skus]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if not done.stdout:
        raise BenchError(done.stderr)
    return dict(json.loads(done.stdout)["stages"][-1])


def results_of(wall: Stage) -> list[Result]:
    read, checkout = wall["all_but_checkout"], wall["routes"]["checkout"]
    return [
        Result("  errors", wall["failed"] + wall["unsent"], at_most=0),
        Result("  read p99", read["p99_ms"], "ms", at_most=READ_P99_MS),
        Result("  checkout p99", checkout["p99_ms"], "ms", at_most=CHECKOUT_P99_MS),
        Result("  cache hits", wall["cache_hit_percent"], "%"),
        Result("  consumer lag", wall["consumer_lag_seconds"], "s"),
        Result("  the generator", 100 * wall["generator_cpu_seconds"] / wall["seconds"], "% CPU"),
    ]


def holds(wall: Stage) -> bool:
    return all(result.met is not False for result in results_of(wall))


def highest_rate(stack: Stack, skus: list[str], low: float, high: float, seconds: int) -> float:
    for _ in range(SEARCH_STEPS):
        middle = (low + high) / 2
        low, high = (
            (middle, high) if holds(rehearse(stack, skus, middle, seconds)) else (low, middle)
        )
    return low


def run(bench: Bench) -> Iterator[Result]:
    with bench.stack() as stack:
        skus = stock_shop(stack)
        with bare_server(reply_size=REPLY_SIZE) as url:
            paths = {"path": ["/"]}
            bare = load("get", url, connections=128, seconds=bench.seconds, variables=paths).rate
        yield Result(f"bare reply of {REPLY_SIZE} bytes", bare, "/s")

        percent, seconds = bench.sizes["wall-percent"], bench.sizes["wall-seconds"]
        rate = bare * percent / 100
        wall = rehearse(stack, skus, rate, seconds)
        yield Result(f"the wall at {percent}% of that, for {seconds} s", rate, "/s")
        yield from results_of(wall)

        low, high = (rate, 3 * rate) if holds(wall) else (0, rate)
        highest = highest_rate(stack, skus, low, high, bench.seconds)
        yield Result(f"highest rate that holds for {bench.seconds} s", highest, "/s")
        yield Result("  against bare", 100 * highest / bare, "%", at_least=20)
