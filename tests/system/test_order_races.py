"""Buyers and staff who all act at once, on two replicas of the order service."""

import pytest
from harness import eventually, expect, unique
from ordering import (
    DECLINED_CARD,
    at_once,
    coupon_uses,
    new_coupon,
    outcomes,
    own_price,
    payment_of,
    payments_of,
    refund,
)


@pytest.fixture(scope="module", autouse=True)
def two_replicas(session_shop):
    with session_shop.scaled("order", 2):
        yield


@pytest.mark.parametrize(("stock", "buyers"), [(5, 50), (1, 10)])
def test_nothing_is_oversold_and_the_losers_hold_nothing(shop, stock, buyers):
    price = own_price()
    sku = shop.new_sku(price=price, stock=stock)
    bodies = [shop.checkout_body(sku, expected_total=price) for _ in range(buyers)]
    answers = at_once(shop.checkout, bodies)
    assert outcomes(answers) == {201: stock, "out_of_stock": buyers - stock}

    orders = [answer.json() for answer in answers if answer.ok]
    assert len({order["number"] for order in orders}) == stock
    for order in orders:
        shop.wait_for_status(order, "paid")
    assert [payment["captured"] for payment in payments_of(shop, price)] == [price] * stock
    assert shop.stock(sku)["reserved"] == stock


def test_one_key_sent_ten_times_makes_one_order(shop):
    price, key = own_price(), unique("key")
    body = shop.checkout_body(shop.new_sku(price=price), cart_id=unique("cart"))
    answers = at_once(lambda _: shop.checkout(body, key=key), range(10))
    assert set(outcomes(answers)) <= {201, "request_in_progress"}

    order = expect(shop.checkout(body, key=key), 201)
    assert {answer.json()["id"] for answer in answers if answer.ok} == {order["id"]}
    assert len(payments_of(shop, price)) == 1


@pytest.mark.parametrize("version", [{}, {"cart_version": 7}])
def test_tabs_with_their_own_keys_order_a_cart_once(shop, version):
    price = own_price()
    body = shop.checkout_body(shop.new_sku(price=price), cart_id=unique("cart"), **version)
    assert outcomes(at_once(shop.checkout, [body] * 6)) == {201: 1, "cart_already_ordered": 5}
    assert len(payments_of(shop, price)) == 1


def test_a_coupon_never_passes_its_limit(shop):
    sku = shop.new_sku()
    code = new_coupon(shop, sku, percent=10, max_uses=3)
    bodies = [shop.checkout_body(sku, coupon=code, expected_total=900) for _ in range(20)]
    assert outcomes(at_once(shop.checkout, bodies)) == {201: 3, "coupon_unavailable": 17}
    assert (coupon_uses(shop, code), shop.stock(sku)["reserved"]) == (3, 3)


def test_a_coupon_never_passes_its_limit_for_one_customer(shop):
    sku = shop.new_sku()
    code = new_coupon(shop, sku, percent=10, max_uses_per_customer=1)
    body = shop.checkout_body(sku, coupon=code, expected_total=900)
    spellings = [body | {"email": email} for email in (body["email"], body["email"].upper())]
    assert outcomes(at_once(shop.checkout, spellings * 10)) == {201: 1, "coupon_unavailable": 19}


def test_declines_that_free_a_coupon_race_with_orders_that_take_it(shop):
    sku = shop.new_sku()
    code = new_coupon(shop, sku, percent=10)
    bodies = [
        shop.checkout_body(sku, coupon=code, expected_total=900, payment_method=card)
        for card in ("pm_card_visa", DECLINED_CARD) * 20
    ]
    assert outcomes(at_once(shop.checkout, bodies)) == {201: 20, "payment_declined": 20}
    assert coupon_uses(shop, code) == 20
    eventually(lambda: shop.stock(sku)["reserved"] == 20)


def test_racing_refunds_never_pass_the_payment(shop):
    order = shop.place_order()
    answers = at_once(lambda _: refund(shop, order, amount=300), range(10))
    assert outcomes(answers) == {202: 3, "refund_too_large": 7}
    eventually(lambda: shop.order(order)["refunded"] == 900)
    assert payment_of(shop, order)["refunded"] == 900
