"""Compares what people were told with the providers' ledger and the APIs.

It reads no database and shares no code with the services.
"""

import asyncio
import time
from collections import Counter, defaultdict
from typing import Any

from .broker import Broker
from .crowd import Crowd
from .findings import Findings, Promise
from .market import COUPON_USES
from .purchase import Card, Purchase
from .web import Origin, for_each

HOLDING = ("requires_capture", "requires_action", "succeeded")
LIVE = ("placed", "paid", "shipped", "cancelling")
SPEND_PER_POINT = 1000


class Inspection:
    """One look at everything. Work that is still under way shows as findings."""

    def __init__(self, crowd: Crowd) -> None:
        self.market = crowd.market
        self.purchases = crowd.purchases
        self.findings = Findings()
        self.figures: Counter[str] = Counter()
        self.ledger: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
        self.statuses: dict[str, str] = {}
        self.orders: dict[str, Purchase] = {}
        self.open_challenges: list[Purchase] = []

    async def run(self) -> None:
        for section, rows in (await self.market.sandbox.demand("GET", "/ledger")).items():
            for row in rows:
                if row["order"] not in self.market.earlier_orders:
                    self.ledger[row["order"]][section].append(row)

        self.orders = {each.order_id: each for each in self.purchases if each.order_id}
        by_email = {each.email: each for each in self.purchases}
        untold = [
            id for id, rows in self.ledger.items() if id not in self.orders and rows["payments"]
        ]
        await for_each(untold, lambda id: self._check_untold(id, by_email))
        await for_each(self.orders, self._check_order)
        await self._check_stock()
        await self._check_coupons()
        await self._check_points()
        await self._check_dead_letters()

    async def _check_untold(self, id: str, by_email: dict[str, Purchase]) -> None:
        """A checkout that reached the provider, and whose id no buyer learnt."""
        order = await self.market.admin.demand("GET", f"/admin/v1/orders/{id}")
        purchase = by_email[order["email"]]
        is_key_free = not purchase.order_id or purchase.due_status == "failed"
        if order["status"] in ("failed", "pending"):
            self.findings.compare(Promise.NOTHING_HELD, f"checkout {id}", order["status"], "failed")
            self._check_nothing_is_held(id)
        elif order["status"] == "requires_action" and purchase.is_in_doubt and is_key_free:
            # A frozen replica served an abandoned request. Its challenge has minutes left to run.
            self.open_challenges.append(purchase)
            self.figures["challenges left to expire"] += 1
        elif purchase.order_id or purchase.email in self.statuses:
            self.findings.add(Promise.ONCE, f"{id} is a second order for {purchase.email}")
        elif not purchase.is_in_doubt:
            self.findings.add(Promise.NOTHING_HELD, f"{id} stands, but its buyer was refused")
        else:
            self.statuses[purchase.email] = order["status"]
            self.orders[id] = purchase
            self.figures["orders whose buyer had left"] += 1

    def _check_nothing_is_held(self, id: str) -> None:
        rows = self.ledger[id]
        held = [row for row in rows["payments"] if row["status"] in HOLDING]
        left = held + rows["labels"] + rows["mails"]
        self.findings.compare(Promise.NOTHING_HELD, f"what {id} left", left, [])
        if len(rows["payments"]) > 1:
            self.findings.add(Promise.ONCE, f"{id} has {len(rows['payments'])} payment intents")
        self.figures["checkouts undone at the provider"] += 1

    async def _check_order(self, id: str) -> None:
        purchase = self.orders[id]
        answer = await self.market.admin.insist("GET", f"/admin/v1/orders/{id}")
        if answer.status != 200:
            self.findings.add(Promise.KEPT, f"{id} answers {answer}")
            return

        order = answer.body
        status = self.statuses[purchase.email] = order["status"]
        self.figures[f"orders {status}"] += 1
        promise = Promise.CANCELS if "cancelled" in (status, purchase.due_status) else Promise.KEPT
        self.findings.compare(promise, f"status of {id}", status, purchase.due_status)
        confirmed = purchase.body["expected_total"]
        self.findings.compare(Promise.PRICE, f"total of {id}", order["total"], confirmed)
        if status == "failed":
            self._check_nothing_is_held(id)
        elif status == purchase.due_status:
            self._check_money(order, purchase)
            self._check_mail(order, purchase)
            await self._check_parcel(order)

    def _check_money(self, order: Any, purchase: Purchase) -> None:
        id, compare = order["id"], self.findings.compare
        payments = self.ledger[id]["payments"]
        captured = sum(row["captured"] for row in payments)
        refunded = sum(row["refunded"] for row in payments)
        compare(Promise.ONCE, f"payment intents of {id}", len(payments), 1)
        compare(Promise.ONCE, f"refund shown on {id}", order["refunded"], refunded)
        if order["status"] == "cancelled":
            compare(Promise.CANCELS, f"money kept of {id}", captured - refunded, 0)
            holds = [row for row in payments if row["status"] == "requires_capture"]
            compare(Promise.CANCELS, f"holds of {id}", holds, [])
        else:
            compare(Promise.ONCE, f"charge of {id}", captured, purchase.total)
            compare(Promise.ONCE, f"refunds of {id}", refunded, sum(purchase.refunds))
        self.figures["refunds"] += len(purchase.refunds)

    def _check_mail(self, order: Any, purchase: Purchase) -> None:
        mails = self.ledger[order["id"]]["mails"]
        distinct = len({row["message_id"] for row in mails})
        due = 1 + (order["status"] != "paid") + len(purchase.refunds)
        self.findings.compare(Promise.ONCE, f"mails about {order['id']}", distinct, due)
        self.figures["mails"] += distinct
        self.figures["mails repeated under the same Message-ID"] += len(mails) - distinct

    async def _check_parcel(self, order: Any) -> None:
        id, compare = order["id"], self.findings.compare
        labels = self.ledger[id]["labels"]
        bought = [row["tracking_code"] for row in labels if row["status"] == "bought"]
        if len(labels) > 1:
            self.findings.add(Promise.ONCE, f"{id} has {len(labels)} labels")
        if order["status"] == "cancelled":
            parcel = await self.market.admin.demand("GET", f"/admin/v1/shipments/{id}")
            compare(Promise.CANCELS, f"parcel of {id}", parcel["status"], "cancelled")
            compare(Promise.CANCELS, f"live labels of {id}", bought, [])
        else:
            shown = (order["shipment"] or {}).get("tracking_code")
            compare(Promise.KEPT, f"labels of {id}", bought, [shown])

    def _live(self) -> list[Purchase]:
        return [each for each in self.orders.values() if self.statuses.get(each.email) in LIVE]

    async def _check_stock(self) -> None:
        held: Counter[str] = Counter()
        gone: Counter[str] = Counter()
        for purchase in self._live() + self.open_challenges:
            for goods, count in purchase.basket.items():
                (gone if purchase.was_dispatched else held)[goods.sku] += count
            if purchase.returned:
                gone[purchase.returned.sku] -= 1

        for goods in self.market.goods:
            sku, compare = goods.sku, self.findings.compare
            level = await self.market.admin.demand("GET", f"/admin/v1/stock/{sku}")
            if held[sku] + gone[sku] > goods.stock:
                self.findings.add(Promise.LIMITS, f"{held[sku] + gone[sku]} of {sku} were sold")
            compare(Promise.NOTHING_HELD, f"reserved of {sku}", level["reserved"], held[sku])
            compare(Promise.ONCE, f"on hand of {sku}", level["on_hand"], goods.stock - gone[sku])

    async def _check_coupons(self) -> None:
        live = self._live() + self.open_challenges
        uses = Counter(each.coupon for each in live)
        welcome = self.market.welcome_coupon
        for code in (*self.market.coupons, welcome):
            counted = await self.market.admin.demand("GET", f"/admin/v1/coupon-uses/{code}")
            self.findings.compare(
                Promise.NOTHING_HELD, f"uses of {code}", counted["uses"], uses[code]
            )
            if code != welcome and uses[code] > COUPON_USES:
                self.findings.add(Promise.LIMITS, f"{code} was used {uses[code]} times")
        welcomed = Counter(each.account.id for each in live if each.account and each.coupon)
        for id, count in welcomed.items():
            self.findings.compare(Promise.LIMITS, f"uses of {welcome} by {id}", count, 1)

    async def _check_points(self) -> None:
        points: Counter[str] = Counter()
        for purchase in self._live():
            if purchase.account and purchase.card is not Card.LAPSES:
                spent = purchase.total - sum(purchase.refunds)
                points[purchase.account.id] += spent // SPEND_PER_POINT
        for account in self.market.accounts:
            me = await self.market.front.demand("GET", "/v1/me", token=account.token)
            due = points[account.id]
            self.findings.compare(Promise.ONCE, f"points of {account.id}", me["points"], due)

    async def _check_dead_letters(self) -> None:
        env = self.market.stack.env
        for name, service in env["services"].items():
            if "database_url" in service:
                replica = Origin(service["replicas"][0]["url"], env["service_token"])
                letters = await replica.demand("GET", "/internal/dead-letters")
                replica.close()
                for letter in letters["items"]:
                    if letter.get("key") in self.ledger:
                        self.findings.add(Promise.UNATTENDED, f"{name} parked {letter}")


async def check_when_settled(crowd: Crowd, broker: Broker, patience: float = 45) -> Inspection:
    """Looks until all is right, or until `patience` seconds have brought nothing nearer."""
    fewest, deadline = float("inf"), time.monotonic() + patience
    while True:
        await wait_until_quiet(crowd, broker)
        inspection = Inspection(crowd)
        await inspection.run()
        if len(inspection.findings) < fewest:
            fewest, deadline = len(inspection.findings), time.monotonic() + patience
        if not inspection.findings or time.monotonic() > deadline:
            inspection.findings.take(crowd.findings)
            return inspection


async def wait_until_quiet(crowd: Crowd, broker: Broker) -> None:
    """Until the providers are left alone and no replay is under way, or nothing moves any more."""
    before, still_since = None, time.monotonic()
    while True:
        totals = await crowd.market.sandbox.demand("GET", "/ledger/totals")
        lag = await asyncio.to_thread(broker.lag)
        if (totals, lag) != before:
            before, still_since = (totals, lag), time.monotonic()
        elif lag == 0:
            return
        elif time.monotonic() > still_since + 60:
            crowd.findings.add(Promise.UNATTENDED, f"consumers stay {lag} events behind")
            return
        await asyncio.sleep(0.5)
