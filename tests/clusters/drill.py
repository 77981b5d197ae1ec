"""Faults, one after another, under the chaos run's crowd, and then its checker's verdict."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager

from harness import unique

from tests.chaos.broker import Broker
from tests.chaos.checker import check_when_settled
from tests.chaos.crowd import Crowd
from tests.chaos.findings import Promise
from tests.chaos.market import Market
from tests.chaos.purchase import Purchase
from tests.chaos.run import Report, Stopwatch
from tests.chaos.web import pauses

from .kafka_servers import Kafka
from .services import Services

# Called, it prepares. Entered, it strikes, and the shop has to work inside. Left, it repairs.
type Fault = Callable[[], AbstractContextManager[str]]

BUYERS = 48
# Enough that some fall on every partition.
PROBE_ORDERS = 16


class Drill:
    def __init__(self, crowd: Crowd, orders: int, watch: Stopwatch) -> None:
        self.crowd = crowd
        self.market = crowd.market
        self.orders = orders
        self.watch = watch
        self.outages: dict[str, float] = {}

    async def let_orders_pass(self) -> None:
        goal = self.crowd.placed + self.orders
        async with asyncio.timeout(300 + self.orders):
            while self.crowd.placed < goal:
                await asyncio.sleep(0.05)

    async def suffer(self, fault: Fault) -> None:
        blow = await asyncio.to_thread(fault)
        await self.let_orders_pass()

        struck_at = time.monotonic()
        name = await asyncio.to_thread(blow.__enter__)
        self.watch.say(f"{self.crowd.placed:>7,} orders  {name}")
        orders = (self._order_gets_its_label(number) for number in range(PROBE_ORDERS))
        await asyncio.gather(self._new_price_reaches_a_cart(), *orders)
        self.outages[name] = round(time.monotonic() - struck_at, 1)

        await self.let_orders_pass()
        await asyncio.to_thread(blow.__exit__, None, None, None)

    async def _order_gets_its_label(self, number: int) -> None:
        accounts = self.market.accounts
        purchase = Purchase(f"{unique('probe')}@example.com", {self.market.plentiful[0]: 1})
        purchase.account = accounts[number % len(accounts)]
        await self.crowd.buy(purchase)
        ledger = f"/ledger?order={purchase.order_id}"
        for _ in pauses() if purchase.order_id else ():
            if (await self.market.sandbox.demand("GET", ledger))["labels"]:
                return
            await asyncio.sleep(0.1)
        self.crowd.findings.add(Promise.KEPT, f"{purchase.email} got no label after a fault")

    async def _new_price_reaches_a_cart(self) -> None:
        sku, front = unique("probe"), self.market.front
        await self.market.admin.demand("PUT", f"/admin/v1/prices/{sku}", {"price": 700})
        for _ in pauses():
            cart = await front.demand("POST", "/v1/carts", {})
            line = {"sku": sku, "quantity": 1}
            answer = await front.send("POST", f"/v1/carts/{cart['id']}/lines", line)
            if 200 <= answer.status < 300 and answer.body["quote"]["total"] == 700:
                return
            await asyncio.sleep(0.1)
        self.crowd.findings.add(Promise.PRICE, f"{sku} never reached the carts: {answer}")


async def run_drill(
    services: Services, kafka: Kafka, faults: Sequence[Fault], rate: float, orders: int
) -> Report:
    """Up to `rate` buyers come a second, and `orders` are placed before and during each fault."""
    watch = Stopwatch()
    market = Market(services, 2 * orders * len(faults))
    await market.open()
    crowd = Crowd(market, seed=1)
    drill = Drill(crowd, orders, watch)

    async def suffer_all() -> None:
        for fault in faults:
            await drill.suffer(fault)

    async with asyncio.TaskGroup() as group:
        storm = group.create_task(suffer_all())
        await crowd.shop(BUYERS, storm.done, gap=1 / rate)
    watch.lap("of orders and faults")

    broker = Broker(kafka.plain_brokers)
    inspection = await check_when_settled(crowd, broker)
    findings = inspection.findings
    await asyncio.to_thread(broker.check_topics, findings)
    for harm in services.harm():
        findings.add(Promise.UNATTENDED, harm)
    audit = await asyncio.to_thread(services.audit)
    if audit.returncode:
        findings.add(Promise.AUDIT, (audit.stdout + audit.stderr)[-2000:])
    watch.lap("to settle and check")
    market.close()

    figures: dict[str, dict[str, int] | dict[str, float]] = {
        "Seconds from a fault until new orders had labels and a new price was in a cart": (
            drill.outages
        ),
        "Answers to checkouts": dict(crowd.answers.most_common()),
        "In the end": dict(sorted(inspection.figures.items())),
        "Seconds": watch.laps,
    }
    return Report(crowd.placed, findings, figures)
