"""After the checkout: 3-D Secure, delivery, cancels and refunds."""

from urllib.parse import urlsplit

from harness import eventually, expect, messages, unique
from ordering import (
    CHALLENGED_CARD,
    cancel,
    coupon_uses,
    dispatch,
    event_types,
    labelled_order,
    new_coupon,
    own_price,
    payment_of,
    refund,
    wait_until_nothing_is_held,
)


def challenged_order(shop, sku=None, **fields):
    fields |= {"payment_method": CHALLENGED_CARD, "return_url": "https://shop.example/back"}
    order = shop.place_order(sku, **fields)
    assert order["status"] == "requires_action"
    return order


def answer_challenge(shop, order, result):
    page = urlsplit(order["next_action"]["url"]).path
    assert shop.sandbox.post(page, data={"result": result}, allow_redirects=False).ok


def test_a_passed_challenge_is_paid_once_though_order_died_and_stale_events_follow(shop):
    order = challenged_order(shop)
    assert shop.order(order)["next_action"] == order["next_action"]
    shop.kill("order", wait=False)
    answer_challenge(shop, order, "pass")
    shop.start("order")
    eventually(lambda: shop.events("payment.events", order["id"], "PaymentCaptured"))
    assert "next_action" not in shop.wait_for_status(order, "paid")

    (authorized,) = shop.events("payment.events", order["id"], "PaymentAuthorized")
    shop.redeliver(authorized)
    shop.publish("payment.events", order["id"], authorized.message)
    shop.publish("payment.events", order["id"], messages.PaymentDeclined(order_id=order["id"]))
    # The refund's answer comes behind those on the same key, so it shows that they were handled.
    expect(refund(shop, order, amount=1), 202)
    eventually(lambda: "OrderRefunded" in event_types(shop, order))
    assert event_types(shop, order) == ["OrderPlaced", "RefundRequested", "OrderRefunded"]
    assert shop.order(order)["status"] == "paid"
    assert payment_of(shop, order)["captured"] == order["total"]


def test_a_failed_or_cancelled_challenge_holds_nothing(shop):
    price = own_price()
    sku = shop.new_sku(price=price)
    failed, cancelled = challenged_order(shop, sku), challenged_order(shop, sku)
    assert shop.stock(sku)["reserved"] == 2

    answer_challenge(shop, failed, "fail")
    assert shop.wait_for_status(failed, "failed")["failure"]["code"] == "payment_declined"
    expect(cancel(shop, failed), 409, "order_failed")
    assert expect(cancel(shop, cancelled), 202)["status"] == "cancelled"
    wait_until_nothing_is_held(shop, sku, price)


def test_an_abandoned_challenge_expires_but_not_before_payment_is_asked(shop):
    price = own_price()
    sku = shop.new_sku(price=price)
    with shop.settings("order", challenge_timeout="1s"):
        abandoned = challenged_order(shop, sku)
        assert shop.wait_for_status(abandoned, "failed")["failure"]["code"] == "challenge_expired"
    wait_until_nothing_is_held(shop, sku, price)

    passed = challenged_order(shop, sku)
    job = f"expire_challenge/{passed['id']}"
    with shop.stopped("payment"):
        answer_challenge(shop, passed, "pass")
        shop.sql("order", "UPDATE jobs SET run_at = now() WHERE id = %s", [job])
        has_asked = "SELECT 1 FROM jobs WHERE id = %s AND failures > 0"
        eventually(lambda: shop.sql("order", has_asked, [job]))
        assert shop.order(passed)["status"] == "requires_action"
    shop.wait_for_status(passed, "paid")


def test_a_parcel_is_followed_to_the_door_and_can_no_longer_be_cancelled(shop):
    sku = shop.new_sku(stock=5)
    order = labelled_order(shop, sku, quantity=2)
    assert not dispatch(shop, order)["cancellable"]
    expect(cancel(shop, order), 409, "too_late")
    expect(shop.admin.post(f"/admin/v1/orders/{order['id']}/cancel"), 409, "too_late")
    eventually(lambda: shop.stock(sku)["on_hand"] == 3)

    for status in ("in_transit", "delivered"):
        assert shop.sandbox.post("/tracking", json={"order": order["id"], "status": status}).ok
        eventually(lambda status=status: shop.order(order)["shipment"]["status"] == status)
    assert shop.order(order)["status"] == "delivered"
    eventually(lambda: "OrderDelivered" in event_types(shop, order))
    assert event_types(shop, order) == ["OrderPlaced", "OrderShipped", "OrderDelivered"]


def test_a_cancel_returns_the_rest_of_the_money_the_stock_the_coupon_and_the_label(shop):
    sku = shop.new_sku(stock=1)
    code = new_coupon(shop, sku, percent=10, max_uses=1)
    order = labelled_order(shop, sku, coupon=code, expected_total=900)
    expect(refund(shop, order, amount=100), 202)
    assert expect(cancel(shop, order), 202)["status"] == "cancelling"

    eventually(lambda: shop.order(order)["refunded"] == 900)
    assert expect(cancel(shop, order), 202)["status"] == "cancelled"
    assert payment_of(shop, order)["refunded"] == 900
    assert coupon_uses(shop, code) == 0
    eventually(lambda: shop.stock(sku)["available"] == 1)
    eventually(lambda: shop.order(order)["shipment"]["status"] == "voided")
    expect(shop.admin.post(f"/admin/v1/shipments/{order['id']}/dispatch"), 409)
    expect(refund(shop, order, amount=1), 409, "refund_too_large")


def test_once_production_has_begun_only_staff_can_cancel(shop):
    order = labelled_order(shop)
    assert shop.admin.post(f"/admin/v1/shipments/{order['id']}/start").ok
    eventually(lambda: not shop.order(order)["cancellable"])
    expect(cancel(shop, order), 409, "too_late")

    answer = shop.admin.post(f"/admin/v1/orders/{order['id']}/cancel", json={"reason": "Misprint"})
    assert expect(answer, 202)["cancel_reason"] == "Misprint"
    shop.wait_for_status(order, "cancelled")


def test_an_order_whose_label_cannot_be_bought_is_still_cancelled_and_refunded(shop):
    shop.faults(carrier={"error_rate": 1})
    order = shop.place_order()
    shop.wait_for_status(order, "paid")
    expect(cancel(shop, order), 202)
    eventually(lambda: shop.order(order)["refunded"] == order["total"])
    assert shop.order(order)["status"] == "cancelled"
    assert shop.ledger(order["id"])["labels"] == []


def test_refunds_stop_at_what_was_paid_and_happen_once_for_a_key(shop):
    order, key = shop.place_order(shop.new_sku(price=10_000)), unique("refund")
    first = expect(refund(shop, order, key, amount=9900), 202)
    expect(refund(shop, order, amount=200), 409, "refund_too_large")
    expect(refund(shop, order, amount=100), 202)
    assert expect(refund(shop, order, key, amount=9900), 202)["id"] == first["id"]
    expect(refund(shop, order, key, amount=1), 422, "idempotency_key_reused")
    for body in ({}, {"amount": 0}, {"amount": 1, "restock": True}, {"lines": [{"quantity": 1}]}):
        expect(refund(shop, order, **body), 422, "invalid_field")

    eventually(lambda: shop.order(order)["refunded"] == 10_000)
    assert payment_of(shop, order)["refunded"] == 10_000
    for_staff = expect(shop.admin.get(f"/admin/v1/orders/{order['id']}"))
    assert [each["status"] for each in for_staff["refunds"]] == ["succeeded", "succeeded"]


def test_a_returned_line_gives_back_its_share_and_goes_back_in_stock(shop):
    dear, cheap = shop.new_sku(price=5000, stock=1), shop.new_sku(price=1000)
    code = new_coupon(shop, dear, amount=1000)
    lines = [{"sku": sku, "quantity": 1} for sku in (dear, cheap)]
    order = labelled_order(shop, lines, coupon=code, expected_total=5000)
    dispatch(shop, order)
    eventually(lambda: shop.stock(dear)["on_hand"] == 0)

    assert expect(refund(shop, order, lines=lines[:1], restock=True), 202)["amount"] == 4167
    expect(refund(shop, order, lines=lines[:1]), 409, "refund_too_large")
    eventually(lambda: shop.stock(dear)["available"] == 1)
    read = shop.order(order)
    assert (read["refunded"], read["lines"][1]["total"]) == (4167, 833)


def test_a_line_is_refunded_as_it_was_ordered(shop):
    sku = unique("card")
    sheet = {"price": 1000, "options": {"paper": {"plain": {}, "linen": {"add": 500}}}}
    expect(shop.admin.put(f"/admin/v1/prices/{sku}", json=sheet))
    expect(shop.admin.put(f"/admin/v1/stock/{sku}", json={"tracked": False}))
    lines = [
        {"sku": sku, "quantity": 1, "options": {"paper": paper}, "metadata": {"art": art}}
        for paper, art in (("plain", "a"), ("linen", "a"), ("linen", "b"))
    ]
    order = eventually(lambda: shop.place_order(lines))

    made = expect(refund(shop, order, lines=[lines[2]]), 202)
    assert (made["amount"], made["lines"][0]["line"]) == (1500, 2)
    expect(refund(shop, order, lines=[lines[2]]), 409, "refund_too_large")
    expect(refund(shop, order, lines=[lines[0] | {"metadata": {"art": "b"}}]), 422)
