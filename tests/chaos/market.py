"""The goods, coupons and accounts of one run, and the doors that its people use."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from harness import Stack, unique

from .web import Origin, for_each, pauses

PLENTY = 10_000_000
SCARCE_STOCK = 10
COUPON_USES = 5
COUPON_AMOUNT = 300
# Each so many purchases race for one scarce SKU and one limited coupon.
HEAT_SIZE = 400


@dataclass(frozen=True)
class Goods:
    sku: str
    price: int
    stock: int


@dataclass(frozen=True)
class Account:
    id: str
    token: str
    prices: dict[str, int] = field(compare=False)


class Market:
    def __init__(self, stack: Stack, orders: int) -> None:
        self.stack = stack
        self.front = Origin(stack.env["url"])
        self.admin = Origin(stack.env["url"], stack.env["admin_token"])
        self.sandbox = Origin(stack.env["sandbox_url"], timeout=60)

        self.name = unique("chaos")
        heats = range(orders // HEAT_SIZE + 1)
        self.plentiful = [Goods(f"{self.name}-{n}", 1250 + 731 * n, PLENTY) for n in range(12)]
        self.scarce = [Goods(f"{self.name}-scarce-{n}", 4990, SCARCE_STOCK) for n in heats]
        self.coupons = [f"{self.name}-first-{n}" for n in heats]
        self.welcome_coupon = f"{self.name}-welcome"
        self.accounts: list[Account] = []
        self.earlier_orders: set[str] = set()

    @property
    def goods(self) -> list[Goods]:
        return self.plentiful + self.scarce

    async def open(self) -> None:
        ledger = await self.sandbox.demand("GET", "/ledger")
        self.earlier_orders = {row["order"] for rows in ledger.values() for row in rows}

        await for_each(self.goods, self._stock_up)
        await for_each(self.coupons, lambda code: self._add_coupon(code, max_uses=COUPON_USES))
        await self._add_coupon(self.welcome_coupon, max_uses_per_customer=1)
        self.accounts = [await self._register(number) for number in range(8)]

    def close(self) -> None:
        for origin in (self.front, self.admin, self.sandbox):
            origin.close()

    async def _stock_up(self, goods: Goods) -> None:
        await self.admin.demand("PUT", f"/admin/v1/stock/{goods.sku}", {"on_hand": goods.stock})
        await self.admin.demand("PUT", f"/admin/v1/prices/{goods.sku}", {"price": goods.price})
        await self._wait_until_priced(goods, goods.price)

    async def _add_coupon(self, code: str, **limits: int) -> None:
        rule = {"amount": COUPON_AMOUNT} | limits
        await self.admin.demand("PUT", f"/admin/v1/coupons/{code}", rule)
        goods = self.plentiful[0]
        await self._wait_until_priced(goods, goods.price - COUPON_AMOUNT, coupon=code)

    async def _register(self, number: int) -> Account:
        """Every other account has a price of its own for the first SKU."""
        name = f"{self.name}-account-{number}"
        credentials = {"email": f"{name}@example.com", "password": unique("password")}
        await self.front.insist("POST", "/v1/customers", credentials)
        session = await self.front.demand("POST", "/v1/sessions", credentials)
        goods = self.plentiful[0]
        prices = {goods.sku: goods.price - 10 * number} if number % 2 else {}
        account = Account(session["customer_id"], session["token"], prices)
        if prices:
            rule = {"prices": {sku: {"price": price} for sku, price in prices.items()}}
            await self.admin.demand("PUT", f"/admin/v1/price-lists/{name}", rule)
            terms = {"price_list": name}
            await self.admin.demand("PATCH", f"/admin/v1/customers/{account.id}", terms)
            await self._wait_until_priced(goods, prices[goods.sku], account.token)
        return account

    async def _wait_until_priced(
        self, goods: Goods, total: int, token: str = "", **fields: Any
    ) -> None:
        """Confirms a total that cannot be right, so nothing is placed."""
        body = checkout_body(f"{self.name}@example.com", {goods: 1}, 1) | fields
        for pause in pauses():
            answer = await self.front.insist("POST", "/v1/orders", body, key="probe", token=token)
            if answer.code == "price_changed" and answer.body["quote"]["total"] == total:
                return
            await asyncio.sleep(pause)
        raise RuntimeError(f"{goods.sku} never came to cost {total}: {answer}")


def checkout_body(email: str, basket: dict[Goods, int], total: int) -> dict[str, Any]:
    return {
        "email": email,
        "lines": [{"sku": goods.sku, "quantity": count} for goods, count in basket.items()],
        "shipping_address": {
            "name": "Ayşe Yılmaz",
            "line1": "Bağdat Caddesi 1",
            "city": "İstanbul",
            "postal_code": "34710",
            "country": "TR",
        },
        "payment_method": "pm_card_visa",
        "expected_total": total,
    }
