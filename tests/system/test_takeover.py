"""Shipping and notification beside a monolith, which these tests play from docs/takeover.md."""

import hashlib
import re
import socket
import time

import pytest
from deploying import green_settings, put_back, refused
from harness import CHECKOUT, eventually, expect, messages
from provider_relay import wait_until_idle

MANUAL = (CHECKOUT / "docs/takeover.md").read_text()
SERVICES = ("shipping", "notification")


def recipe(language):
    return re.search(f"```{language}\n(.*?)\n```", MANUAL, re.DOTALL)[1]


def bucket_of(order_id):
    names = {"hashlib": hashlib, "order_id": order_id}
    exec(recipe("python"), names)
    return names["bucket"]


class Schedule:
    """Writes the services' record itself, because the setting must give a minute's notice."""

    def __init__(self, shop):
        self.shop = shop
        self.steps = [{"percent": 100}]

    def change_now(self, percent):
        # The last order may have been placed in this very millisecond.
        self.steps.append({"percent": percent, "since": time.time_ns() // 1_000_000 + 1})
        state = messages.TakeoverSchedule(steps=self.steps).SerializeToString()
        for service in SERVICES:
            self.shop.sql(
                service,
                "INSERT INTO takeover VALUES ('schedule', 1, %s) ON CONFLICT (key)"
                " DO UPDATE SET state = excluded.state, version = takeover.version + 1",
                [state],
            )


@pytest.fixture
def schedule(shop):
    yield Schedule(shop)
    for service in SERVICES:
        shop.sql(service, "DELETE FROM takeover")


@pytest.fixture(scope="module")
def sku(session_shop):
    return session_shop.new_sku(stock=1000)


def report(shop, order, action, **body):
    return shop.admin.post(f"/admin/v1/shipments/{order['id']}/{action}", json=body or None)


def wait_until_listed(shop, order, status):
    def listed():
        query = {"status": status, "cursor": order["id"][:-1], "limit": 1}
        page = expect(shop.admin.get("/admin/v1/shipments", params=query))
        return [parcel for parcel in page["items"] if parcel["order_id"] == order["id"]]

    return eventually(listed)[0]


def ask_to_cancel(shop, order):
    expect(shop.buyer.with_token(order["token"]).post(f"/v1/orders/{order['id']}/cancel"), 202)


def mails_after(shop, order, news):
    def notices():
        rows = shop.sql("notification", "SELECT state FROM notices WHERE key = %s", [order["id"]])
        assert rows
        known = messages.Notices.FromString(rows[0]["state"])
        assert news in known.heard
        return known

    eventually(notices)
    wait_until_idle(shop, "notification")
    return sorted(notices().mailed)


def audit(shop, *orders):
    shop.cli("audit", *(f"--order={order['id']}" for order in orders))


def test_the_manuals_recipes_give_its_vectors(shop):
    vectors = re.findall(r"`(\S{36})` \| `(\w{8})` \| (\d+) \|", MANUAL)
    query = recipe("sql").replace("%", "%%") + " AS bucket FROM (SELECT %s::text AS order_id) AS t"
    assert len(vectors) == 6
    for order_id, digest, bucket in vectors:
        assert hashlib.sha256(order_id.encode()).hexdigest().startswith(digest)
        assert bucket_of(order_id) == int(bucket)
        assert shop.sql("shipping", query, [order_id]) == [{"bucket": int(bucket)}]


def test_each_order_and_its_cancel_keep_their_side_while_the_share_grows(shop, schedule, sku):
    placed = []
    for percent in (5, 25, 100):
        schedule.change_now(percent)
        for _ in range(6 if percent < 100 else 2):
            order = shop.place_order(sku)
            placed.append((order, bucket_of(order["id"]) < percent))

    for order, is_ours in placed:
        wait_until_listed(shop, order, "ready" if is_ours else "with_monolith")
        assert len(shop.ledger(order["id"])["labels"]) == is_ours
    audit(shop, *(order for order, _ in placed))

    for order, _ in placed:
        ask_to_cancel(shop, order)
    for order, is_ours in placed:
        wait_until_listed(shop, order, "cancelled" if is_ours else "cancelling")
        if not is_ours:
            assert shop.order(order)["status"] == "cancelling"
            expect(report(shop, order, "accept-cancel"))
    for order, is_ours in placed:
        mails = mails_after(shop, order, "refunded.cancel")
        assert mails == (["cancelled", "placed"] if is_ours else [])
        expect(report(shop, order, "dispatch", tracking_code="M1"), 409, "cancelled")
    audit(shop, *(order for order, _ in placed))


def test_a_cancel_waits_for_the_monolith_which_has_already_dispatched(shop, schedule, sku):
    schedule.change_now(0)
    order = shop.place_order(sku)
    wait_until_listed(shop, order, "with_monolith")
    ask_to_cancel(shop, order)
    assert wait_until_listed(shop, order, "cancelling")["cancel_asked_by"] == "buyer"
    audit(shop, order)

    expect(report(shop, order, "dispatch", tracking_code="M1", carrier="Yurtiçi"))
    expect(report(shop, order, "accept-cancel"), 409, "not_cancelling")
    expect(report(shop, order, "deliver"))
    assert shop.wait_for_status(order, "delivered")["shipment"]["tracking_code"] == "M1"
    assert mails_after(shop, order, "delivered") == []
    audit(shop, order)


def test_the_setting_may_change_the_future_but_not_the_past(shop, schedule, sku):
    wait_until_listed(shop, shop.place_order(sku), "ready")
    refusal = pytest.raises(AssertionError, match="would move placed orders")
    with refusal, shop.settings("shipping", takeover="5"):
        pass

    with shop.settings("shipping", takeover="100, 5 from 2100-01-01T00:00:00Z"):
        [row] = shop.sql("shipping", "SELECT state FROM takeover")
    steps = messages.TakeoverSchedule.FromString(row["state"]).steps
    assert [(step.percent, step.since) for step in steps] == [(100, 0), (5, 4_102_444_800_000)]


def test_a_deploy_records_the_schedule_only_at_its_switch(shop, schedule):
    def records():
        return shop.sql("shipping", "SELECT state FROM takeover")

    later = "100, 5 from 2100-01-01T00:00:00Z"
    with put_back(shop), green_settings(shop, "shipping", takeover=later), socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with green_settings(shop, "shipping", kafka_brokers=f"127.0.0.1:{deaf.getsockname()[1]}"):
            hurried = ("--build", "--force", "--timeout", "2s")
            eventually(lambda: "did not reach Kafka" in refused(shop, "shipping", *hurried))
        assert records() == []

        shop.cli("deploy", "shipping", "--build", "--force")
        eventually(records)


def test_a_trace_says_that_the_order_waits_for_the_monolith(shop, schedule, sku):
    def settled_summary():
        trace = expect(shop.admin.get(f"/admin/v1/traces/{order['id']}"))
        return trace["settled"] and trace["summary"]

    schedule.change_now(0)
    order = shop.place_order(sku)
    assert eventually(settled_summary).endswith("waits for the monolith to dispatch it.")
    ask_to_cancel(shop, order)
    assert eventually(settled_summary).endswith("waits for the monolith to decide on the cancel.")
    expect(report(shop, order, "accept-cancel"))
    assert mails_after(shop, order, "refunded.cancel") == []
