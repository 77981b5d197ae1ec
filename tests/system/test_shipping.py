"""Labels, dispatch and tracking, against a carrier that stalls, refuses and repeats itself."""

import hashlib
import hmac
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import ADDRESS, eventually, expect, messages, unique
from provider_relay import Answer, Call, dead_letters, relayed, wait_until_idle

SECRET = "secret-of-the-tests"
CREATE = "POST /v2/shipments$"
BUY = "POST .*/buy"
UNDELIVERABLE = ADDRESS | {"postal_code": "00000"}


@pytest.fixture(scope="module")
def standing_relay(session_shop):
    with relayed(session_shop, "shipping", "easypost", SECRET) as relay:
        yield relay


@pytest.fixture(scope="module")
def sku(session_shop):
    return session_shop.new_sku(stock=None, weight_grams=450)


@pytest.fixture
def relay(shop, standing_relay):
    wait_until_idle(shop, "shipping")
    standing_relay.clear()
    yield standing_relay
    standing_relay.clear()


def path_of(order, action=""):
    return f"/admin/v1/shipments/{order['id']}{action}"


def wait_for_parcel(shop, order, status):
    def reached():
        parcel = expect(shop.admin.get(path_of(order)))
        assert parcel["status"] == status
        return parcel

    return eventually(reached)


def ready_order(shop, lines, **fields):
    order = shop.place_order(lines, **fields)
    wait_for_parcel(shop, order, "ready")
    return order


def labels(shop, order):
    return [label["status"] for label in shop.ledger(order["id"])["labels"]]


def event_types(shop, order):
    """Without the repeats that a relay may make."""
    return list(
        {event.id: event.type for event in shop.events("shipping.events", order["id"])}.values()
    )


def ask_to_cancel(shop, order):
    return shop.buyer.with_token(order["token"]).post(f"/v1/orders/{order['id']}/cancel")


def cancel(shop, order):
    expect(ask_to_cancel(shop, order), 202)
    shop.wait_for_status(order, "cancelled")


def scan(shop, order, status):
    return expect(shop.sandbox.post("/tracking", json={"order": order["id"], "status": status}))


def send_webhook(shop, tracker, secret=SECRET):
    body = json.dumps({"description": "tracker.updated", "result": tracker}).encode()
    digest = hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
    headers = {"X-Hmac-Signature": f"hmac-sha256-hex={digest}", "Content-Type": "application/json"}
    return shop.buyer.post("/webhooks/carrier", data=body, headers=headers)


def test_the_warehouse_pages_through_what_to_pack(shop, relay):
    sku = shop.new_sku(weight_grams=450, options={"paper": {"matte": {}}})
    line = {"sku": sku, "quantity": 2, "options": {"paper": "matte"}, "metadata": {"art": "<a&b>"}}
    first, second, third = (ready_order(shop, [line]) for _ in range(3))
    assert len(relay.seen("POST")) == 6
    assert json.loads(relay.seen(CREATE)[0].body)["shipment"]["parcel"] == {"weight": 35.3}

    page = expect(shop.admin.get("/admin/v1/shipments", params={"cursor": first["id"], "limit": 1}))
    [parcel] = page["items"]
    assert parcel["order_id"] == second["id"]
    assert parcel["lines"] == [line | {"title": f"Title of {sku}"}]
    assert parcel["shipping_address"] == ADDRESS
    assert parcel["label_url"].startswith(shop.sandbox.url)

    def listed(status):
        query = {"cursor": page["next_cursor"], "status": status}
        found = expect(shop.admin.get("/admin/v1/shipments", params=query))
        return [item["order_id"] for item in found["items"]]

    assert listed("ready")[0] == third["id"]
    expect(shop.admin.post(path_of(third, "/dispatch")))
    assert third["id"] not in listed("ready")
    assert third["id"] in listed("dispatched")
    expect(shop.admin.get("/admin/v1/shipments?status=lost"), 422)
    expect(shop.buyer.get("/admin/v1/shipments"), 401)


def test_a_crash_after_the_purchase_gives_one_label(shop, relay, sku):
    with relay.holding(BUY, after=True) as gate:
        order = shop.place_order(sku)
        gate.wait()
        expect(shop.admin.post(path_of(order, "/dispatch")), 409, "no_label")
        shop.kill("shipping")
    wait_for_parcel(shop, order, "ready")
    assert labels(shop, order) == ["bought"]
    assert len(relay.seen(BUY)) == 1


def test_lost_replies_give_one_label_and_void_it(shop, relay, sku):
    for pattern in (CREATE, BUY, "POST .*/refund"):
        relay.stage_once(pattern, Call.lose_reply)
    order = ready_order(shop, sku)
    assert labels(shop, order) == ["bought"]

    cancel(shop, order)
    eventually(
        lambda: event_types(shop, order) == ["LabelCreated", "CancelAccepted", "LabelVoided"]
    )
    assert labels(shop, order) == ["voided"]


def test_an_outage_is_not_taken_for_poison(shop, relay, sku):
    outage = [Answer(status, {"error": {"code": "DOWN"}}) for status in (503, 401, 429, 402)]
    relay.stage(CREATE, lambda call: outage.pop() if outage else call.forward())
    order = ready_order(shop, sku)
    assert labels(shop, order) == ["bought"]
    assert not any(event.message.key == order["id"] for event in shop.events("shipping.dlq"))


def test_a_label_being_bought_under_a_cancel_is_voided(shop, relay, sku):
    with relay.holding(BUY) as gate:
        order = shop.place_order(sku)
        gate.wait()
        cancel(shop, order)
    eventually(lambda: labels(shop, order) == ["voided"])
    expect(shop.admin.post(path_of(order, "/dispatch")), 409, "cancelled")


def test_a_purchase_that_lands_after_the_cancel_is_voided(shop, relay, sku):
    relay.stage(BUY, lambda call: Answer(504))
    order = shop.place_order(sku)
    [purchase, *_] = eventually(lambda: relay.seen(BUY))
    cancel(shop, order)
    wait_until_idle(shop, "shipping")
    assert labels(shop, order) == []

    assert purchase.forward().status == 200
    eventually(lambda: labels(shop, order) == ["voided"])


def test_a_cancel_that_overtakes_the_order_leaves_no_label(shop, relay, sku):
    # A challenge gives the order's id before OrderPlaced exists.
    order = shop.place_order(sku, payment_method="pm_card_authenticationRequired")
    shop.publish("order.events", order["id"], messages.CancelRequested(order_id=order["id"]))
    wait_for_parcel(shop, order, "cancelled")

    intent = expect(shop.admin.get(f"/admin/v1/payments/{order['id']}"))["provider_id"]
    assert shop.sandbox.post(f"/challenge/{intent}", data={"result": "pass"}).ok
    eventually(lambda: wait_for_parcel(shop, order, "cancelled")["lines"])
    ask_to_cancel(shop, order)
    shop.wait_for_status(order, "cancelled")
    wait_until_idle(shop, "shipping")
    assert relay.seen("POST") == []


def test_a_refused_address_does_not_block_the_cancel(shop, sku):
    order = shop.place_order(sku, shipping_address=UNDELIVERABLE)
    assert "undeliverable" in wait_for_parcel(shop, order, "refused")["refusal"]
    eventually(lambda: dead_letters(shop, "shipping", order["id"]))

    cancel(shop, order)
    eventually(lambda: shop.order(order)["refunded"] == order["total"])
    eventually(lambda: not dead_letters(shop, "shipping", order["id"]))
    assert labels(shop, order) == []


def test_a_mended_address_gets_its_label(shop, sku):
    order = shop.place_order(sku, shipping_address=UNDELIVERABLE)
    eventually(lambda: dead_letters(shop, "shipping", order["id"]))
    bad = shop.admin.patch(path_of(order), json={"shipping_address": ADDRESS | {"country": "X"}})
    assert expect(bad, 422)["errors"][0]["pointer"] == "/shipping_address/country"

    expect(shop.admin.patch(path_of(order), json={"shipping_address": ADDRESS}))
    assert wait_for_parcel(shop, order, "ready")["shipping_address"] == ADDRESS
    assert labels(shop, order) == ["bought"]
    eventually(lambda: not dead_letters(shop, "shipping", order["id"]))
    late = shop.admin.patch(path_of(order), json={"shipping_address": UNDELIVERABLE})
    expect(late, 409, "not_refused")


def test_production_stops_the_buyer_but_not_staff(shop, sku):
    order = ready_order(shop, sku)
    expect(shop.admin.post(path_of(order, "/start")))
    eventually(lambda: ask_to_cancel(shop, order).status_code == 409)
    shop.wait_for_status(order, "paid")

    expect(shop.admin.post(f"/admin/v1/orders/{order['id']}/cancel"), 202)
    shop.wait_for_status(order, "cancelled")
    eventually(lambda: labels(shop, order) == ["voided"])


def test_a_cancel_or_a_dispatch_wins_and_never_both(shop, sku):
    def race(number):
        order = ready_order(shop, sku)
        if number % 2:
            ask_to_cancel(shop, order)
        left = shop.admin.post(path_of(order, "/dispatch")).ok
        ask_to_cancel(shop, order)
        shop.wait_for_status(order, "shipped" if left else "cancelled")
        eventually(lambda: labels(shop, order) == ["bought" if left else "voided"])

    with ThreadPoolExecutor(10) as pool:
        list(pool.map(race, range(20)))


def test_tracking_survives_repeats_and_reordering(shop, relay, sku):
    order = ready_order(shop, sku)
    for _ in range(2):
        expect(shop.admin.post(path_of(order, "/dispatch")))
    in_transit = scan(shop, order, "in_transit")
    eventually(lambda: "ShipmentTracked" in event_types(shop, order))

    # Its word alone delivers nothing.
    expect(send_webhook(shop, in_transit | {"status": "delivered"}))
    wait_until_idle(shop, "shipping")
    assert expect(shop.admin.get(path_of(order)))["status"] == "dispatched"

    delivered = scan(shop, order, "delivered")
    shop.wait_for_status(order, "delivered")
    for tracker in (in_transit, delivered, in_transit, delivered | {"shipment_id": unique()}):
        expect(send_webhook(shop, tracker))
    expect(send_webhook(shop, delivered, secret="other"), 400, "bad_signature")
    expect(shop.buyer.post("/webhooks/carrier", json={}), 400, "bad_signature")
    wait_until_idle(shop, "shipping")

    assert event_types(shop, order) == [
        "LabelCreated",
        "ShipmentDispatched",
        "ShipmentTracked",
        "ShipmentDelivered",
    ]
    _, dispatched, *_, last = shop.events("shipping.events", order["id"])
    assert last.headers["correlation_id"] == dispatched.headers["correlation_id"]


def test_staff_play_the_manual_carrier(shop, sku):
    with shop.settings("shipping", carrier="manual", easypost_url=""):
        order = ready_order(shop, sku)
        refusal = expect(shop.admin.post(path_of(order, "/dispatch")), 422)
        assert refusal["errors"][0]["pointer"] == "/tracking_code"

        expect(shop.admin.post(path_of(order, "/dispatch"), json={"tracking_code": "YK 123"}))
        assert shop.wait_for_status(order, "shipped")["shipment"]["tracking_code"] == "YK 123"
        expect(shop.admin.post(path_of(order, "/deliver")))
        shop.wait_for_status(order, "delivered")
    assert labels(shop, order) == []
