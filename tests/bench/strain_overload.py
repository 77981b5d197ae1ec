"""Three times capacity: the excess gets 503, the rest is served, and nobody has to step in."""

import secrets
from collections.abc import Generator, Iterator, Mapping
from functools import partial
from pathlib import Path

from .rig import Bench, Result, Stack, load
from .rig.buying import PRICE, REAL_DEADLINE
from .rig.stack import call
from .rig.usage import peak_memory

SIZES = {"times": 3, "connections": 3000}
SIGN_INS = Path(__file__).with_name("sign-ins.http")
MEGABYTES_A_SERVICE = 64


def flood(
    bench: Bench,
    stack: Stack,
    name: str,
    scenario: str | Path,
    variables: Mapping[str, list[str] | int],
    crowds: tuple[int, ...],
) -> Generator[Result, None, int]:
    """The peak is the best of a closed loop for each crowd. Gives the number of requests shed."""
    offer = partial(load, scenario, stack.url, timeout=30, variables=variables)
    briefly = max(bench.seconds / 4, 2)
    offer(connections=crowds[0], seconds=briefly)
    peak = 0.0
    for crowd in crowds:
        stack.settle()
        peak = max(peak, offer(connections=crowd, seconds=bench.seconds).rate)
    stack.settle()
    yield Result(f"{name}: peak rate", peak, "/s")

    times, connections = bench.sizes["times"], bench.sizes["connections"]
    pids = stack.pids(set(stack.env["services"]) - {"sandbox"})
    with peak_memory(pids) as memory:
        during = offer(connections=connections, rate=times * peak, seconds=bench.seconds)
    after = offer(connections=connections, rate=peak / 3, seconds=briefly)

    shed = during.statuses.get("503", 0)
    # A generator that falls behind sends its requests late, and so offers less than it was told to.
    yield Result("  offered", during.requests / during.seconds / peak, "times", 0.85 * times)
    yield Result("  served, of the peak rate", 100 * during.rate / peak, "%", at_least=80)
    yield Result("  refused with 503", shed, at_least=1)
    yield Result("  any other refusal, or no answer", during.failed - shed, at_most=0)
    yield Result("  p50 of all answers", during.p50_ms, "ms")
    yield Result("  p99 of all answers", during.p99_ms, "ms")
    most = MEGABYTES_A_SERVICE * len(pids)
    yield Result("  most memory, all services", memory["Rss"], "MB", at_most=most)
    yield Result("  refused just after, at a third of the peak", after.failed, at_most=0)
    return shed


def failed_checkouts(stack: Stack) -> int:
    with stack.connect("pazar_order") as database:
        return int(database.execute("SELECT count(failed_at) FROM orders").fetchall()[0][0])


def checkouts(bench: Bench, stack: Stack) -> Iterator[Result]:
    goods: dict[str, list[str] | int] = {"sku": stack.new_skus(30, PRICE), "total": PRICE}
    before = failed_checkouts(stack)
    shed = yield from flood(bench, stack, "checkouts", "orders", goods, (64, 256))
    begun = failed_checkouts(stack) - before
    yield Result("  refusals that had begun an order", 100 * begun / max(shed, 1), "%", at_most=2)


def sign_ins(bench: Bench, stack: Stack) -> Iterator[Result]:
    account = {"email": f"{secrets.token_hex(8)}@example.com", "password": secrets.token_hex(8)}
    call("POST", f"{stack.url}/v1/customers", account)
    variables = {name: [value] for name, value in account.items()}
    yield from flood(bench, stack, "sign-ins", SIGN_INS, variables, (16,))


def run(bench: Bench) -> Iterator[Result]:
    with bench.stack(REAL_DEADLINE) as stack:
        pids = stack.pids(stack.env["services"])
        yield from checkouts(bench, stack)
        yield from sign_ins(bench, stack)

        stack.settle()
        restarted = set(pids) - set(stack.pids(stack.env["services"]))
        yield Result("services that died", len(restarted), at_most=0)
        stack.pazar("audit")
