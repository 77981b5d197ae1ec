"""What the tests of the order service share."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from harness import Shop, eventually, expect, unique
from requests import Response

type Order = dict[str, Any]

DECLINED_CARD = "pm_card_visa_chargeDeclined"
CHALLENGED_CARD = "pm_card_authenticationRequired"
HOLDING = ("requires_capture", "requires_action", "succeeded")


def at_once[T](action: Callable[[Any], T], items: Sequence[Any]) -> list[T]:
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(action, items))


def outcomes(responses: list[Response]) -> Counter[int | str]:
    """Counts the statuses of successes and the codes of refusals."""
    return Counter(each.status_code if each.ok else each.json()["code"] for each in responses)


def new_coupon(shop: Shop, sku: str, code: str | None = None, **rule: Any) -> str:
    code = code or unique("coupon")
    assert shop.admin.put(f"/admin/v1/coupons/{code}", json=rule).ok
    shop.wait_until_orderable(sku, coupon=code)
    return code


def coupon_uses(shop: Shop, code: str) -> Any:
    return expect(shop.admin.get(f"/admin/v1/coupon-uses/{code}"))["uses"]


def payment_of(shop: Shop, order: Order) -> Any:
    (payment,) = shop.ledger(order["id"])["payments"]
    return payment


def payments_of(shop: Shop, amount: int) -> list[Any]:
    """For checkouts whose ids the buyer never learnt. The test gives them a price of their own."""
    return [payment for payment in shop.ledger()["payments"] if payment["amount"] == amount]


def own_price() -> int:
    return 100_000 + int(unique()[-5:], 16)


def wait_until_nothing_is_held(shop: Shop, sku: str, price: int) -> None:
    def released() -> bool:
        assert shop.stock(sku)["reserved"] == 0
        assert [each for each in payments_of(shop, price) if each["status"] in HOLDING] == []
        return True

    eventually(released)


def labelled_order(shop: Shop, lines: Any = None, **fields: Any) -> Any:
    order = shop.place_order(lines, **fields)
    shop.wait_for_status(order, "paid")
    eventually(lambda: shop.order(order)["shipment"])
    return order


def dispatch(shop: Shop, order: Order) -> Any:
    expect(shop.admin.post(f"/admin/v1/shipments/{order['id']}/dispatch"))
    return shop.wait_for_status(order, "shipped")


def cancel(shop: Shop, order: Order) -> Response:
    return shop.buyer.with_token(order["token"]).post(f"/v1/orders/{order['id']}/cancel")


def refund(shop: Shop, order: Order, key: str | None = None, **body: Any) -> Response:
    headers = {"Idempotency-Key": key or unique("refund")}
    return shop.admin.post(f"/admin/v1/orders/{order['id']}/refunds", json=body, headers=headers)


def event_types(shop: Shop, order: Order) -> list[str]:
    return [event.type for event in shop.events("order.events", order["id"])]
