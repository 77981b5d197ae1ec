"""Placing orders through the gateway, timed until all that follows from them is done."""

import time
from dataclasses import dataclass

from .load import Load, load
from .programs import BenchError, wait_until
from .stack import Stack

PRICE = 1250
EFFECTS = ("captured_payments", "labels_bought", "mails")
# The default of order's setting. The local stack shortens it, since the sandbox answers at once.
REAL_DEADLINE = {"payment-timeout": "10s"}


@dataclass(frozen=True)
class Run:
    load: Load
    # Until every order was captured, labelled and mailed, and every consumer had caught up.
    seconds: float
    statements: int
    cpu_seconds: dict[str, float]

    @property
    def orders(self) -> int:
        return self.load.rounds

    @property
    def rate(self) -> float:
        return self.orders / self.seconds

    @property
    def cpu_total(self) -> float:
        return sum(self.cpu_seconds.values())


def wait_for_effects(stack: Stack, before: dict[str, int], placed: Load) -> None:
    def effects() -> list[int]:
        now = stack.ledger_totals()
        return [now[name] - before[name] for name in EFFECTS]

    wait_until(lambda: min(effects()) >= placed.rounds, "the orders to be finished")
    if max(effects()) > placed.rounds + placed.errors + placed.timeouts:
        raise BenchError(f"{placed.rounds} orders caused {effects()} of {EFFECTS}.")


def buy(
    stack: Stack,
    skus: list[str],
    seconds: float,
    *,
    scenario: str = "orders",
    connections: int = 64,
    lines: int = 1,
    request_rate: float = 0,
) -> Run:
    """Each round of the scenario must place one order. The SKUs must cost `PRICE`."""
    ledger_before = stack.ledger_totals()
    cpu_before = stack.cpu_seconds()
    statements_before = stack.statement_count()

    start = time.monotonic()
    placed = load(
        scenario,
        stack.url,
        connections=connections,
        seconds=seconds,
        rate=request_rate,
        timeout=30,
        variables={"sku": skus, "total": PRICE * lines, "lines": lines},
    )
    wait_for_effects(stack, ledger_before, placed)
    elapsed = stack.settle() - start

    statements = stack.statement_count() - statements_before
    cpu = {name: used - cpu_before[name] for name, used in stack.cpu_seconds().items()}
    return Run(placed, elapsed, statements, cpu)
