"""Buyers and staff. They use only the gateway, and write down what they are told."""

import asyncio
import itertools
from collections import Counter
from collections.abc import Callable
from typing import Any

from .findings import Findings, Promise
from .market import Market
from .purchase import Card, Habit, Purchase, Sequel, plan_purchase
from .web import NO_ANSWER, Answer, pauses

STAFF = 48


class Crowd:
    def __init__(self, market: Market, seed: int) -> None:
        self.market = market
        self.seed = seed
        self.purchases: list[Purchase] = []
        self.placed = 0
        self.answers: Counter[str] = Counter()
        self.findings = Findings()
        self._desk: asyncio.Queue[Purchase] = asyncio.Queue()

    async def shop(self, buyers: int, is_over: Callable[[], bool], gap: float = 0) -> None:
        """Lets buyers in, `gap` seconds apart and so many at once. Returns when all is answered."""
        room = asyncio.Semaphore(buyers)
        async with asyncio.TaskGroup() as office:
            staff = [office.create_task(self._serve()) for _ in range(STAFF)]
            async with asyncio.TaskGroup() as floor:
                for number in itertools.count():
                    await room.acquire()
                    if is_over():
                        break
                    visit = floor.create_task(
                        self.buy(plan_purchase(self.market, self.seed, number))
                    )
                    visit.add_done_callback(lambda _: room.release())
                    if gap:
                        await asyncio.sleep(gap)
            await self._desk.join()
            for clerk in staff:
                clerk.cancel()

    async def buy(self, purchase: Purchase) -> None:
        self.purchases.append(purchase)
        body = purchase.body
        match purchase.habit:
            case Habit.ASKS_FOR_A_QUOTE:
                await self._compare_quote(purchase)
                await self._check_out(purchase, body)
            case Habit.CLICKS_TWICE:
                await asyncio.gather(*(self._check_out(purchase, body) for _ in range(2)))
            case Habit.COMES_BACK:
                await self._check_out(purchase, body)
                await self._check_out(purchase, body)
            case Habit.HAS_TWO_TABS:
                body["cart_id"] = (await self.market.front.demand("POST", "/v1/carts", {}))["id"]
                # A cancel would free the cart for a request that is still on its way.
                purchase.sequel = Sequel.NOTHING
                await asyncio.gather(*(self._check_out(purchase, body, tab) for tab in "ab"))
            case Habit.TRIES_A_BAD_CARD_FIRST:
                await self._check_out(purchase, body | {"payment_method": Card.DECLINED})
                await self._check_out(purchase, body)
            case _:
                await self._check_out(purchase, body)

        if purchase.order_id and purchase.sequel is Sequel.CANCEL_AT_ONCE:
            await self._cancel(purchase)
        elif purchase.order_id and purchase.sequel is not Sequel.NOTHING:
            self._desk.put_nowait(purchase)

    async def _compare_quote(self, purchase: Purchase) -> None:
        basket = {
            name: purchase.body[name] for name in ("lines", "coupon") if name in purchase.body
        }
        quote = await self.market.front.insist("POST", "/v1/quotes", basket, token=purchase.session)
        if quote.status != 200 or quote.body["total"] != purchase.total:
            self.findings.add(Promise.PRICE, f"{purchase.email} was quoted {quote}")

    async def _check_out(self, purchase: Purchase, body: Any, tab: str = "") -> None:
        for pause in pauses():
            answer = await self.market.front.send(
                "POST", "/v1/orders", body, key=purchase.email + tab, token=purchase.session
            )
            self.answers[answer.code or str(answer.status or "no answer")] += 1
            if answer.is_final:
                break
            purchase.is_in_doubt |= answer.status == NO_ANSWER
            if purchase.habit is Habit.WALKS_AWAY:
                purchase.is_in_doubt = True
                return
            await asyncio.sleep(pause)

        if answer.status == 201:
            await self._take_order(purchase, answer.body)
        elif not self._is_fair_refusal(purchase, body, answer):
            self.findings.add(Promise.ANSWERS, f"{purchase.email} was refused with {answer}")

    def _is_fair_refusal(self, purchase: Purchase, body: Any, answer: Answer) -> bool:
        if purchase.order_id and purchase.habit is Habit.COMES_BACK:
            return False
        reasons: dict[str, bool] = {
            "payment_declined": body["payment_method"] == Card.DECLINED,
            "price_changed": purchase.habit is Habit.SAW_AN_OLD_PRICE,
            "out_of_stock": any(goods in self.market.scarce for goods in purchase.basket),
            "coupon_unavailable": bool(purchase.coupon),
            "cart_already_ordered": "cart_id" in body,
            # The declined attempt went unanswered, and holds the key for a moment.
            "idempotency_key_reused": purchase.habit is Habit.TRIES_A_BAD_CARD_FIRST
            and purchase.is_in_doubt,
        }
        return reasons.get(answer.code, False)

    async def _take_order(self, purchase: Purchase, order: Any) -> None:
        if purchase.order_id not in ("", order["id"]):
            self.findings.add(Promise.ONCE, f"{purchase.email} was given two orders")
            return
        self.placed += not purchase.order_id and purchase.passes_challenge
        purchase.order_id, purchase.token = order["id"], order["token"]
        if order["status"] == "requires_action":
            ledger = await self.market.sandbox.demand("GET", f"/ledger?order={order['id']}")
            form = b"result=pass" if purchase.passes_challenge else b"result=fail"
            for payment in ledger["payments"]:
                await self.market.sandbox.insist("POST", f"/challenge/{payment['id']}", form)

    async def _serve(self) -> None:
        while True:
            purchase = await self._desk.get()
            match purchase.sequel:
                case Sequel.DISPATCH:
                    await self._dispatch(purchase)
                case Sequel.CANCEL_RACES_DISPATCH:
                    await self._wait_for(purchase, lambda order: order["shipment"])
                    await asyncio.gather(self._cancel(purchase), self._dispatch(purchase, True))
                case Sequel.REFUND:
                    await asyncio.gather(
                        *(self._refund(purchase, {"amount": n}) for n in (70, 400))
                    )
                case Sequel.REFUND_THEN_CANCEL:
                    await self._wait_for(purchase, lambda order: order["status"] == "paid")
                    await self._refund(purchase, {"amount": 250})
                    await self._cancel(purchase)
                case Sequel.RETURN:
                    await self._dispatch(purchase)
                    await self._wait_for(purchase, lambda order: order["status"] == "shipped")
                    purchase.returned = next(iter(purchase.basket))
                    line = {"sku": purchase.returned.sku, "quantity": 1}
                    await self._refund(purchase, {"lines": [line], "restock": True})
            self._desk.task_done()

    async def _wait_for(self, purchase: Purchase, is_there: Callable[[Any], object]) -> None:
        path = f"/v1/orders/{purchase.order_id}"
        for pause in pauses():
            answer = await self.market.front.insist("GET", path, token=purchase.token)
            if answer.status != 200 or is_there(answer.body):
                return
            await asyncio.sleep(pause)

    async def _cancel(self, purchase: Purchase) -> None:
        path = f"/v1/orders/{purchase.order_id}/cancel"
        answer = await self.market.front.insist("POST", path, {}, token=purchase.token)
        purchase.was_cancel_taken = answer.status == 202
        is_racing = purchase.sequel is Sequel.CANCEL_RACES_DISPATCH
        if answer.status != 202 and not (is_racing and answer.code == "too_late"):
            self.findings.add(Promise.ANSWERS, f"{path} answered {answer}")

    async def _dispatch(self, purchase: Purchase, is_racing: bool = False) -> None:
        path = f"/admin/v1/shipments/{purchase.order_id}/dispatch"
        # The cancel has further to go, so without a head start it would never win.
        await asyncio.sleep(purchase.total % 100 / 500 if is_racing else 0)
        for pause in pauses():
            answer = await self.market.admin.insist("POST", path, {})
            if answer.code != "no_label":
                break
            await asyncio.sleep(pause)
        purchase.was_dispatched = answer.status == 200
        if answer.status != 200 and not (is_racing and answer.code == "cancelled"):
            self.findings.add(Promise.ANSWERS, f"{path} answered {answer}")

    async def _refund(self, purchase: Purchase, body: Any) -> None:
        path = f"/admin/v1/orders/{purchase.order_id}/refunds"
        answer = await self.market.admin.insist("POST", path, body, key=f"r{body.get('amount')}")
        if answer.status == 202:
            purchase.refunds.append(answer.body["amount"])
        else:
            self.findings.add(Promise.ANSWERS, f"{path} answered {answer}")
