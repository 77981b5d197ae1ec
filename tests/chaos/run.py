"""One run, from a new stack to the verdict."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from .checker import check_when_settled, wait_until_quiet
from .cluster import Cluster, running_cluster
from .crowd import Crowd
from .faults import Fault, Saboteur
from .findings import Findings, Promise
from .market import Market
from .purchase import Purchase
from .web import pauses

ORDER_PATH = [
    "pricing",
    "cart",
    "customer",
    "stock",
    "payment",
    "order",
    "shipping",
    "notification",
]


@dataclass(frozen=True)
class Plan:
    seed: int
    orders: int
    faults: list[Fault]
    logs: Path
    services: list[str] = field(default_factory=lambda: ORDER_PATH)
    times_recovery: bool = False


@dataclass
class Report:
    placed: int
    findings: Findings
    figures: dict[str, dict[str, int] | dict[str, float]]

    def __str__(self) -> str:
        lines = []
        for heading, figures in self.figures.items():
            lines += ["", heading, *(f"  {n:>9,}  {what}" for what, n in figures.items())]
        return "\n".join([*lines, "", *map(self.findings.describe, Promise)])


class Stopwatch:
    def __init__(self) -> None:
        self.laps: dict[str, float] = {}
        self._started = self._last = time.monotonic()

    def lap(self, name: str) -> None:
        now = time.monotonic()
        self.laps[name], self._last = round(now - self._last, 1), now

    def say(self, news: str) -> None:
        print(f"{time.monotonic() - self._started:6.1f} s  {news}", flush=True)


async def run(plan: Plan) -> Report:
    watch = Stopwatch()
    async with running_cluster(plan.services, plan.logs) as cluster:
        market = Market(cluster.stack, plan.orders)
        await market.open()
        watch.lap("to start the stack and stock the shop")

        crowd = Crowd(market, plan.seed)
        async with asyncio.TaskGroup() as group:
            storm = group.create_task(deal(plan, crowd, cluster, watch))
            buyers = min(max(plan.orders // 50, 24), 200)
            await crowd.shop(buyers, lambda: crowd.placed >= plan.orders)
            await storm
        await cluster.wait_until_well()
        watch.lap("of orders and faults")

        recovery = await time_recovery(cluster, crowd) if plan.times_recovery else {}
        inspection = await check_when_settled(crowd, cluster.broker)
        findings = inspection.findings
        await asyncio.to_thread(cluster.broker.check_topics, findings)
        for crash in cluster.crashes():
            findings.add(Promise.UNATTENDED, crash)
        audit = await asyncio.to_thread(cluster.stack.cli, "audit", check=False)
        if audit.returncode:
            findings.add(Promise.AUDIT, (audit.stdout + audit.stderr)[-2000:])
        watch.lap("to settle and check")
        market.close()

    figures: dict[str, dict[str, int] | dict[str, float]] = {
        "Faults": dict(Counter(fault.kind for fault in plan.faults).most_common()),
        "Answers to checkouts": dict(crowd.answers.most_common()),
        "In the end": dict(sorted(inspection.figures.items())),
        "Seconds": watch.laps | recovery,
    }
    return Report(crowd.placed, findings, figures)


async def deal(plan: Plan, crowd: Crowd, cluster: Cluster, watch: Stopwatch) -> None:
    saboteur = Saboteur(cluster, crowd.market.sandbox)
    async with asyncio.TaskGroup() as group:
        for number, fault in enumerate(plan.faults, 1):
            while crowd.placed < plan.orders * number // (len(plan.faults) + 1):
                await asyncio.sleep(0.01)
            watch.say(f"{crowd.placed:>7,} orders  {fault}")
            group.create_task(saboteur.inflict(fault))


async def time_recovery(cluster: Cluster, crowd: Crowd) -> dict[str, float]:
    """How long new orders wait for their labels when a consumer goes. Frozen, it never returns."""
    seconds = {}
    await wait_until_quiet(crowd, cluster.broker)
    for replica in ("payment-1", "shipping-1"):
        await cluster.kill(replica)
        seconds[f"until work resumed after {replica} was killed"] = await time_labels(crowd)
    async with cluster.frozen("shipping-2"):
        seconds["until work resumed without shipping-2"] = await time_labels(crowd)
    return seconds


async def time_labels(crowd: Crowd) -> float:
    """Enough orders that some fall on every partition."""
    market, started = crowd.market, time.monotonic()

    async def order_and_wait(number: int) -> None:
        purchase = Purchase(f"{market.name}-{number}@example.com", {market.plentiful[0]: 1})
        await crowd.buy(purchase)
        for _ in pauses():
            if (await market.sandbox.demand("GET", f"/ledger?order={purchase.order_id}"))["labels"]:
                return
            await asyncio.sleep(0.1)

    await asyncio.gather(*(order_and_wait(len(crowd.purchases) + n) for n in range(24)))
    return round(time.monotonic() - started, 1)
