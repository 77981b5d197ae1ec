"""Each test plants a fault, sees the audit name it, and undoes it."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest
from accounts import new_account
from harness import ADDRESS, eventually, expect, messages, unique


def audit(shop, *options, wait="0s"):
    result = shop.cli("audit", "--json", "--wait", wait, *options, check=False)
    report = json.loads(result.stdout)
    assert (result.returncode, report["ok"]) == ((1, False) if report["findings"] else (0, True))
    return report


def codes(shop, order_id):
    findings = audit(shop, "--order", order_id)["findings"]
    assert {finding["order"] for finding in findings} <= {order_id}
    return [finding["code"] for finding in findings]


def assert_settles(shop, order_id):
    assert audit(shop, "--order", order_id, wait="60s")["findings"] == []


def now():
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def provider(shop, key_name):
    """The sandbox, with the key that the stack's own service uses."""
    script = (shop.home / "run/sandbox.sh").read_text()
    return shop.sandbox.with_token(re.search(rf"PAZAR_{key_name}_KEY='(.*)'", script)[1])


def charge(shop, order_id, amount, capture_method):
    form = {"amount": amount, "currency": "try", "payment_method": "pm_card_visa"}
    form |= {"confirm": "true", "capture_method": capture_method, "metadata[order_id]": order_id}
    return expect(provider(shop, "STRIPE").post("/v1/payment_intents", data=form))["id"]


@pytest.fixture
def order(shop):
    placed = shop.place_order()
    assert_settles(shop, placed["id"])
    return placed


@pytest.fixture
def failed_id(shop):
    declined = shop.checkout(shop.new_sku(), payment_method="pm_card_visa_chargeDeclined")
    expect(declined, 402)
    latest = "SELECT max(key) AS id FROM orders WHERE status = 'failed'"
    order_id = shop.sql("order", latest)[0]["id"]
    assert_settles(shop, order_id)
    return order_id


def test_a_double_charge_is_found_without_waiting(shop, order):
    second = charge(shop, order["id"], order["total"], "automatic")
    printed = shop.cli("audit", "--order", order["id"], "--wait", "1h", check=False, timeout=60)
    assert printed.returncode == 1
    assert re.search(rf"order {order['id']} +double_charge", printed.stdout)

    expect(provider(shop, "STRIPE").post("/v1/refunds", data={"payment_intent": second}))
    assert codes(shop, order["id"]) == []


def test_a_hold_left_on_a_failed_checkout_is_found(shop, failed_id):
    hold = charge(shop, failed_id, 1000, "manual")
    assert codes(shop, failed_id) == ["leaked_hold"]

    expect(provider(shop, "STRIPE").post(f"/v1/payment_intents/{hold}/cancel"))
    assert codes(shop, failed_id) == []


def test_a_leaked_reservation_is_found(shop):
    since = now()
    sku = shop.new_sku()
    ghost = shop.place_order(sku)["id"][:-12] + "0" * 12
    items = [{"sku": sku, "quantity": 3}]
    expect(shop.direct("stock").post("/internal/reserve", json={"order_id": ghost, "items": items}))

    def only_the_leak_is_left():
        findings = audit(shop, "--since", since, wait="300ms")["findings"]
        assert [(each.get("order"), each["code"]) for each in findings] == [
            (ghost, "leaked_reservation")
        ]
        return True

    eventually(only_the_leak_is_left)
    expect(shop.direct("stock").post("/internal/release", json={"order_id": ghost}))
    assert audit(shop, "--since", since)["ok"]


def test_a_missing_label_and_a_second_one_are_found(shop, order):
    carrier = provider(shop, "EASYPOST")
    first = shop.ledger(order["id"])["labels"][0]["id"]
    address = {"name": "A", "street1": "B", "city": "C", "zip": "35000", "country": "TR"}
    wanted = {"to_address": address, "from_address": address, "parcel": {"weight": 1}}
    second = carrier.post("/v2/shipments", json={"shipment": wanted | {"reference": order["id"]}})
    path = f"/v2/shipments/{second.json()['id']}"
    assert carrier.post(f"{path}/buy", json={"rate": {"id": second.json()["rates"][0]["id"]}}).ok
    assert codes(shop, order["id"]) == ["double_label"]

    assert carrier.post(f"{path}/refund").ok
    assert codes(shop, order["id"]) == []
    assert carrier.post(f"/v2/shipments/{first}/refund").ok
    assert codes(shop, order["id"]) == ["missing_label"]

    expect(shop.admin.post(f"/admin/v1/orders/{order['id']}/cancel", json={}), 202)
    assert_settles(shop, order["id"])


@contextmanager
def counter_off_by_one(shop, service, table, key, message, field):
    def add(amount):
        stored = shop.sql(service, f"SELECT state FROM {table} WHERE key = %s", [key])[0]
        state = message.FromString(stored["state"])
        setattr(state, field, getattr(state, field) + amount)
        update = f"UPDATE {table} SET state = %s WHERE key = %s"
        shop.sql(service, update, [state.SerializeToString(), key])

    add(1)
    try:
        yield
    finally:
        add(-1)


def test_wrong_counters_are_named(shop):
    since, sku, coupon, account = now(), shop.new_sku(5000), unique("code"), new_account(shop)
    assert shop.admin.put(f"/admin/v1/coupons/{coupon}", json={"percent": 10}).ok
    shop.wait_until_orderable(sku, 4500, coupon=coupon)
    assert_settles(shop, shop.place_order(sku, coupon=coupon, token=account.token)["id"])
    eventually(lambda: not shop.sql("stock", "SELECT key FROM levels WHERE unpublished"))

    with (
        counter_off_by_one(shop, "stock", "levels", sku, messages.Level, "reserved"),
        counter_off_by_one(
            shop, "order", "coupon_uses", f"total:{coupon}", messages.CouponUses, "uses"
        ),
        counter_off_by_one(shop, "customer", "accounts", account.id, messages.Account, "points"),
    ):
        level, uses, balance = audit(shop, "--since", since)["findings"]
    assert (level["sku"], uses["coupon"], balance["customer"]) == (sku, coupon, account.id)
    assert balance["detail"] == "Its balance is 5, but its orders' points come to 4."
    assert audit(shop, "--since", since)["ok"]


def test_work_that_does_not_settle_is_reported_with_its_cause(shop):
    refused = shop.place_order(shipping_address=ADDRESS | {"postal_code": "00000"})

    def is_blamed_on_its_dead_letter():
        findings = audit(shop, "--order", refused["id"])["findings"]
        assert [each["code"] for each in findings] == ["missing_label"]
        return "shipping parked it as dead letter" in (findings[0]["why"] or "")

    eventually(is_blamed_on_its_dead_letter)
    mended = {"shipping_address": ADDRESS}
    expect(shop.admin.patch(f"/admin/v1/shipments/{refused['id']}", json=mended))
    assert_settles(shop, refused["id"])

    with shop.stopped("shipping"):
        waiting = shop.wait_for_status(shop.place_order(), "paid")
        label, service = audit(shop, "--order", waiting["id"], wait="300ms")["findings"]
    assert (label["code"], label["why"]) == ("missing_label", "shipping is stopped or not ready.")
    assert (service["code"], service["service"]) == ("no_answer", "shipping")
    assert_settles(shop, waiting["id"])


def test_live_traffic_is_no_disagreement(shop):
    since, sku, coupon = now(), shop.new_sku(5000, stock=None), unique("code")
    account = new_account(shop)
    assert shop.admin.put(f"/admin/v1/coupons/{coupon}", json={"percent": 10}).ok
    shop.wait_until_orderable(sku, 4500, coupon=coupon)
    shop.faults(carrier={"delay_ms": 200})
    done = threading.Event()

    def keep_buying(then):
        while not done.is_set():
            order = shop.place_order(sku, coupon=coupon, token=account.token, expected_total=4500)
            then(f"/admin/v1/orders/{order['id']}")
            done.wait(0.02)

    def refund(path):
        headers = {"Idempotency-Key": unique("key")}
        eventually(lambda: shop.admin.post(f"{path}/refunds", json={"amount": 9}, headers=headers))

    def cancel(path):
        expect(shop.admin.post(f"{path}/cancel", json={}), 202)

    with ThreadPoolExecutor() as pool:
        buyers = [pool.submit(keep_buying, then) for then in (refund, cancel, lambda path: None)]
        try:
            eventually(lambda: not audit(shop, "--since", since)["ok"])
            for _ in range(3):
                assert audit(shop, "--since", since, wait="60s")["findings"] == []
        finally:
            done.set()
    for buyer in buyers:
        buyer.result()
    assert audit(shop, "--since", since, wait="60s")["ok"]


@pytest.mark.parametrize(
    ("options", "status", "said"),
    [
        (["--since", "yesterday"], 2, "--since takes"),
        (["--wait", "soon"], 2, "--wait takes"),
        (["--order", ""], 2, "--order takes"),
        (["--order", "no-such-order"], 1, "does not exist"),
    ],
)
def test_a_bad_option_is_named(shop, options, status, said):
    result = shop.cli("audit", *options, check=False)
    assert (result.returncode, said in result.stderr) == (status, True)
