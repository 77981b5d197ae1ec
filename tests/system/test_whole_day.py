"""A shop of its own, so that the audit can be held to every order in it. The tests run in order.

The retail day needs its files: PAZAR_RETAIL_DATA names their folder.
"""

import json
import os
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness import CHECKOUT, Shop, eventually, expect, temporary_stack
from kafka import KafkaAdminClient, TopicPartition

DATA = Path(os.environ.get("PAZAR_RETAIL_DATA") or CHECKOUT.parent / "shared/data")
SERVICES = "order,stock,pricing,payment,shipping,report"
RACES = 1000


@pytest.fixture(scope="module")
def shop():
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("PAZAR_CURRENCY", "GBP")
        with temporary_stack("--empty", "--only", SERVICES) as stack:
            environment.undo()
            own = Shop(stack.home)
            yield own
            own.close()


def audit(shop):
    return json.loads(shop.cli("audit", "--json", "--wait", "3m").stdout)["checked"]


def sales(shop):
    """The sums over all days, as a run may pass midnight."""
    days = expect(shop.admin.get("/admin/v1/reports/sales"))["items"]
    return {name: sum(day[name] for day in days) for name in ("orders", "cancelled_orders", "net")}


@pytest.mark.skipif(not (DATA / "retail-orders.jsonl").exists(), reason=f"no retail day in {DATA}")
def test_a_wholesalers_day_is_placed_at_its_totals_and_sells_out(shop):
    shop.cli("catalog", "import", DATA / "retail-catalog.csv")

    def place(text):
        invoice = json.loads(text)
        order = shop.place_order(invoice["lines"], expected_total=invoice["total"])
        assert (order["total"], order["currency"]) == (invoice["total"], "GBP")

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(place, (DATA / "retail-orders.jsonl").read_text().splitlines()))
    assert audit(shop) == {"orders": 127, "skus": 1881, "coupons": 0, "customers": 0}

    ledger = shop.ledger()
    assert sum(payment["captured"] for payment in ledger["payments"]) == 5_896_079
    assert [label["status"] for label in ledger["labels"]] == ["bought"] * 127
    available, cursor = Counter(), ""
    while cursor is not None:
        page = expect(shop.admin.get("/admin/v1/stock", params={"limit": 1000, "cursor": cursor}))
        available.update(level["available"] for level in page["items"])
        cursor = page["next_cursor"]
    assert available == {0: 1881}
    eventually(lambda: sales(shop) == {"orders": 127, "cancelled_orders": 0, "net": 5_896_079})


def race(shop, body, number):
    """Places an order and cancels it, while the warehouse sends it off as soon as it can.

    A third of the cancels go at once, a third after the capture and a third after the label, so
    that each step is raced however fast the machine is. Returns the order and who won.
    """
    chance = random.Random(number)
    order = eventually(lambda: expect(shop.checkout(body), 201))
    parcel = f"/admin/v1/shipments/{order['id']}"
    ahead = [None, ("labelling", "ready"), ("ready",)][number % 3]
    if ahead:
        eventually(lambda: shop.admin.get(parcel).json()["status"] in ahead, interval=0.03)

    def cancel():
        time.sleep(chance.random() * 0.02)
        response = shop.admin.post(f"/admin/v1/orders/{order['id']}/cancel", json={})
        assert response.status_code == 202 or expect(response, 409, "too_late")

    def dispatch():
        response = shop.admin.post(f"{parcel}/dispatch", json={})
        if response.ok:
            return "shipped"
        return expect(response, 409)["code"] == "cancelled" and "cancelled"

    with ThreadPoolExecutor(1) as buyer:
        cancelling = buyer.submit(cancel)
        time.sleep(chance.random() ** 2 * 0.25)
        winner = eventually(dispatch, interval=0.03)
    cancelling.result()
    return order["id"], winner


def test_no_cancelled_order_is_dispatched_in_a_thousand_races(shop):
    before = sales(shop)
    sku = shop.new_sku(price=500, stock=RACES)
    body = shop.checkout_body(sku)
    # A cancel can only overtake a capture that has to be repeated, or a purchase that is slow.
    shop.faults(payment={"rate_limit_rate": 0.05}, carrier={"delay_ms": 20})
    with ThreadPoolExecutor(24) as pool:
        winners = dict(pool.map(lambda number: race(shop, body, number), range(RACES)))
    shop.faults()
    assert audit(shop)["orders"] >= RACES

    rows = shop.sql("order", "SELECT key, status FROM orders WHERE key = ANY(%s)", [list(winners)])
    assert {row["key"]: row["status"] for row in rows} == winners
    won = Counter(winners.values())
    ledger = shop.ledger()
    labels = Counter(each["status"] for each in ledger["labels"] if each["order"] in winners)
    refunds = sum(1 for each in ledger["payments"] if each["order"] in winners and each["refunded"])
    assert min(won["shipped"], won["cancelled"]) >= 50, won
    assert labels["bought"] == won["shipped"]
    assert 0 < labels["voided"] < won["cancelled"], "cancels came before labels, and after"
    assert 0 < refunds < won["cancelled"], "cancels came before captures, and after"
    level = shop.stock(sku)
    assert (level["on_hand"], level["reserved"]) == (won["cancelled"], 0)

    after = {
        "orders": before["orders"] + RACES,
        "cancelled_orders": won["cancelled"],
        "net": before["net"] + 500 * won["shipped"],
    }
    eventually(lambda: sales(shop) == after)
    assert shop.cli_json("rebuild", "report")["events_skipped"] == 0
    assert sales(shop) == after


def test_a_log_that_has_lost_its_beginning_is_refused(shop):
    order = shop.place_order()
    search = {"number": order["number"]}
    eventually(lambda: expect(shop.admin.get("/admin/v1/orders", params=search))["items"])
    before = sales(shop)
    event = shop.events("order.events", order["id"])[0]
    admin = KafkaAdminClient(bootstrap_servers=shop.env["kafka_brokers"])

    def assert_refused(said):
        result = shop.cli("rebuild", "report", check=False)
        assert result.returncode == 1 and said in result.stderr, result.stderr
        assert sales(shop) == before
        return True

    admin.delete_records({TopicPartition(event.topic, event.partition): 1})
    assert_refused("of order.events starts at offset 1. Nothing was changed.")

    shop.close()
    admin.delete_topics(["order.events", "payment.events"])
    admin.close()
    shop.kill("report")
    eventually(lambda: assert_refused("it has nothing from"))
