"""Checkout through the gateway, one buyer at a time."""

import uuid
from datetime import UTC, datetime, timedelta

import pytest
from harness import ADDRESS, eventually, expect, unique
from ordering import (
    DECLINED_CARD,
    coupon_uses,
    labelled_order,
    new_coupon,
    own_price,
    payment_of,
    payments_of,
    wait_until_nothing_is_held,
)


def test_an_order_is_charged_and_labelled_and_only_its_buyer_sees_it(shop):
    sku = shop.new_sku(price=1250, stock=3)
    line = {"sku": sku, "quantity": 2, "metadata": {"artwork": "logo.pdf"}}
    order = labelled_order(shop, [line], email="ayse@example.com", language="tr")
    assert (order["status"], order["total"], order["shipment"]) == ("placed", 2500, None)
    assert order["lines"][0]["metadata"] == line["metadata"]

    assert payment_of(shop, order)["captured"] == 2500
    assert shop.stock(sku)["available"] == 1
    read = shop.order(order)
    assert read["number"] == order["number"]
    assert read["shipment"]["tracking_code"]
    assert "token" not in read

    path = f"/v1/orders/{order['id']}"
    stranger = shop.buyer.with_token(shop.place_order(sku)["token"])
    expect(stranger.get(path), 404, "not_found")
    expect(stranger.post(f"{path}/cancel"), 404, "not_found")
    expect(shop.buyer.get(path), 401)
    expect(stranger.get(f"/admin{path}"), 401)
    for_staff = expect(shop.admin.get(f"/admin{path}"))
    assert (for_staff["email"], for_staff["shipping_address"]) == ("ayse@example.com", ADDRESS)


def test_events_are_keyed_by_order_and_chained_by_cause(shop):
    response = shop.checkout(shop.new_sku())
    order = expect(response, 201)
    chain = [
        eventually(lambda step=step: shop.events(step[0], order["id"], step[1]))[0]
        for step in (
            ("order.events", "OrderPlaced"),
            ("payment.events", "PaymentCaptured"),
            ("shipping.events", "LabelCreated"),
        )
    ]
    assert [each.headers.get("causation_id") for each in chain] == [None, chain[0].id, chain[1].id]
    for event in chain:
        assert uuid.UUID(event.id).version == 7
        assert event.headers["correlation_id"] == response.headers["Correlation-Id"]
        assert datetime.fromisoformat(event.headers["occurred_at"]).tzinfo
        assert event.headers["traceparent"][:35] == chain[0].headers["traceparent"][:35]
        assert order["token"].encode() not in event.value
    assert chain[0].message.order.number == order["number"]
    assert chain[0].message.shipping_address.city == ADDRESS["city"]


def test_bad_input_names_its_field_and_changes_nothing(shop):
    sku = shop.new_sku(stock=5)
    good = shop.checkout_body(sku)
    orders_before = shop.sql("order", "SELECT count(*) FROM orders")
    bad = [
        ("/lines/0/quantity", {"lines": [{"sku": sku, "quantity": quantity}]})
        for quantity in (-5, 0, 1.5, 10_000_001, "1")
    ] + [
        ("/lines/1/sku", {"lines": [*good["lines"], {"sku": "no-such-sku", "quantity": 1}]}),
        ("/lines/0/options/size", {"lines": [good["lines"][0] | {"options": {"size": "A4"}}]}),
        ("/lines", {"lines": []}),
        ("/lines", {"lines": good["lines"] * 2001}),
        ("/email", {"email": "nobody"}),
        ("/shipping_address/country", {"shipping_address": ADDRESS | {"country": "Turkey"}}),
        ("/shipping_method", {"shipping_method": "pigeon"}),
        ("/payment_method", {"payment_method": ""}),
        ("/payment_method", {"payment_method": "invoice"}),
        ("/expected_total", {"expected_total": -1}),
        ("/return_url", {"return_url": "javascript:alert(1)"}),
        ("/language", {"language": "Turkish"}),
        ("/cart_id", {"cart_version": 3}),
    ]
    for pointer, fields in bad:
        assert expect(shop.checkout(good | fields), 422)["errors"][0]["pointer"] == pointer

    huge = shop.checkout(good | {"lines": [{"sku": sku, "quantity": 2**63}]})
    assert huge.status_code in (400, 422)
    expect(shop.buyer.post("/v1/orders", json=good), 400)
    headers = {"Idempotency-Key": unique(), "Content-Type": "application/json"}
    expect(shop.buyer.post("/v1/orders", data="{", headers=headers), 400)
    expect(shop.checkout(good | {"coupon": "no-such-coupon"}), 409, "coupon_unavailable")
    assert shop.sql("order", "SELECT count(*) FROM orders") == orders_before
    assert shop.stock(sku)["reserved"] == 0


def test_a_withdrawn_price_refuses_new_orders_but_not_a_retry(shop):
    price = own_price() * 10
    sku, key, campaign = shop.new_sku(price=price), unique("key"), unique("campaign")
    now = datetime.now(UTC)
    rule = {
        "percent": 30,
        "skus": [sku],
        "starts_at": (now - timedelta(hours=1)).isoformat(),
        "ends_at": (now + timedelta(hours=1)).isoformat(),
    }
    assert shop.admin.put(f"/admin/v1/campaigns/{campaign}", json=rule).ok
    shop.wait_until_orderable(sku, price * 7 // 10)
    body = shop.checkout_body(sku, expected_total=price * 7 // 10)
    order = expect(shop.checkout(body, key=key), 201)

    assert shop.admin.delete(f"/admin/v1/campaigns/{campaign}").ok
    shop.wait_until_orderable(sku, price)
    assert expect(shop.checkout(body), 409, "price_changed")["quote"]["total"] == price

    again = expect(shop.checkout(body, key=key, email=f" {body['email'].upper()} "), 201)
    assert (again["id"], again["token"]) == (order["id"], order["token"])
    expect(shop.checkout(body, key=key, expected_total=price), 422, "idempotency_key_reused")
    assert len(payments_of(shop, order["total"])) == 1


def test_a_decline_holds_nothing_and_frees_its_key_cart_and_coupon(shop):
    price = own_price()
    sku, key = shop.new_sku(price=price + 100, stock=1), unique("key")
    code = new_coupon(shop, sku, amount=100, max_uses=1)
    body = shop.checkout_body(sku, coupon=code, cart_id=unique("cart"), expected_total=price)

    expect(shop.checkout(body, key=key, payment_method=DECLINED_CARD), 402, "payment_declined")
    assert coupon_uses(shop, code) == 0
    wait_until_nothing_is_held(shop, sku, price)
    expect(shop.checkout(body, key=key), 201)
    assert coupon_uses(shop, code) == 1


def test_a_shortage_names_its_skus_and_reserves_none_of_the_rest(shop):
    plenty, scarce = shop.new_sku(stock=5), shop.new_sku(stock=1)
    lines = [{"sku": plenty, "quantity": 2}, {"sku": scarce, "quantity": 2}]
    problem = expect(shop.checkout(lines), 409, "out_of_stock")
    assert problem["skus"] == [scarce]
    assert scarce in problem["detail"]
    assert shop.stock(plenty)["reserved"] == 0


def test_a_free_order_is_shipped_without_a_payment(shop):
    sku = shop.new_sku()
    code = new_coupon(shop, sku, percent=100)
    body = shop.checkout_body(sku, coupon=code, expected_total=0)
    del body["payment_method"]
    order = labelled_order(shop, body)
    assert shop.ledger(order["id"])["payments"] == []


def test_a_coupon_is_shared_exactly_and_found_in_any_case(shop):
    skus = [shop.new_sku(price=500) for _ in range(3)]
    suffix = unique("")
    new_coupon(shop, skus[0], f"ışık{suffix}", amount=200)
    lines = [{"sku": sku, "quantity": 1} for sku in skus]
    order = shop.place_order(lines, coupon=f" IŞIK{suffix.upper()} ", expected_total=1300)
    assert [line["discount"] for line in order["lines"]] == [67, 67, 66]
    assert coupon_uses(shop, f"IŞIK{suffix}") == 1


def test_a_cart_is_ordered_again_only_once_it_has_changed(shop):
    body = shop.checkout_body(shop.new_sku(), cart_id=unique("cart"), cart_version=2)
    expect(shop.checkout(body), 201)
    expect(shop.checkout(body), 409, "cart_already_ordered")
    expect(shop.checkout(body, cart_version=4), 201)


@pytest.mark.parametrize("whole_shop", [True, False])
def test_a_pause_stops_orders_until_it_is_lifted(shop, whole_shop):
    sku, other = shop.new_sku(), shop.new_sku()
    options = [] if whole_shop else ["--sku", sku]
    try:
        paused = shop.cli_json("pause", *options)
        assert paused == expect(shop.admin.get("/admin/v1/checkout"))
        refusal = shop.checkout(sku)
        if whole_shop:
            expect(refusal, 503, "checkout_paused")
            assert refusal.headers["Retry-After"]
        else:
            assert expect(refusal, 409, "sku_paused")["skus"] == [sku]
            shop.place_order(other)
    finally:
        resumed = shop.cli("resume", *options)
    assert resumed.stdout == "Checkout is open.\n"
    shop.place_order(sku)
    assert shop.cli("pause", "--sku", "", check=False).returncode == 2


def test_staff_can_ask_what_checkout_knows_of_the_prices(shop):
    sku = shop.new_sku(price=700)
    basket = {"lines": [{"sku": sku, "quantity": 2}]}
    assert expect(shop.admin.post("/admin/v1/order-quotes", json=basket))["total"] == 1400

    rules = [{"key": f"sku:{sku}", "version": version} for version in (1, 2**62)]
    rules += [{"key": f"sku:{sku}-{number}", "version": 1} for number in range(19_998)]
    past_the_gateway = shop.direct("order").with_token(shop.env["admin_token"])
    answer = past_the_gateway.post("/admin/v1/order-rules/check", json={"rules": rules})
    assert expect(answer) == {"missing": 19_999}
