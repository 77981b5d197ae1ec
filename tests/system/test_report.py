"""Sales figures, the order search, and rebuilding them from the log."""

import csv
import io
import random
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from harness import ADDRESS, eventually, expect, messages, unique

SALES, PRODUCTS, ORDERS = (
    "/admin/v1/reports/sales",
    "/admin/v1/reports/products",
    "/admin/v1/orders",
)


def items(shop, path, **query):
    return expect(shop.admin.get(path, params=query))["items"]


def every_page(shop, path, limit=1000, **query):
    found, cursor = [], ""
    while cursor is not None:
        page = expect(shop.admin.get(path, params=query | {"limit": limit, "cursor": cursor}))
        found, cursor = found + page["items"], page["next_cursor"]
    return found


def csv_rows(shop, path, **query):
    response = shop.admin.get(path, params=query | {"format": "csv"})
    assert response.headers["Content-Type"] == "text/csv; charset=utf-8", response.text
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def becomes(read, wanted):
    def check():
        assert read() == wanted
        return True

    eventually(check)


def product(shop, sku):
    fields = ("units", "gross", "cancelled", "refunded", "net")
    return [tuple(row[field] for field in fields) for row in items(shop, PRODUCTS, sku=sku)]


def refund(shop, order, **body):
    shop.wait_for_status(order, "paid")
    path, headers = f"{ORDERS}/{order['id']}/refunds", {"Idempotency-Key": unique("key")}
    expect(shop.admin.post(path, json=body, headers=headers), 202)


def test_sales_are_net_of_cancels_and_refunds_and_repeats_change_nothing(shop):
    mug, cap = shop.new_sku(1000), shop.new_sku(500)
    email = f"{unique('buyer')}@example.com"
    lines = [{"sku": mug, "quantity": 3}, {"sku": cap, "quantity": 2}]
    kept, cancelled = shop.place_order(lines, email=email), shop.place_order(lines, email=email)
    refund(shop, kept, lines=[{"line": 0, "quantity": 1}])
    refund(shop, kept, amount=300)
    refund(shop, cancelled, amount=100)
    expect(shop.admin.post(f"{ORDERS}/{cancelled['id']}/cancel", json={}), 202)

    def orders():
        return [(row["status"], row["refunded"]) for row in items(shop, ORDERS, email=email)]

    becomes(orders, [("cancelled", 4000), ("paid", 1300)])
    assert product(shop, mug) == [(2, 6000, 3000, 1200, 1800)]
    assert product(shop, cap) == [(2, 2000, 1000, 100, 900)]

    # Under new ids they are as repeats that have outlived the dedup window.
    for event in reversed(shop.events("order.events", kept["id"])):
        shop.publish(event.topic, event.key, event.message)
    refund(shop, kept, amount=30)
    becomes(orders, [("cancelled", 4000), ("paid", 1330)])
    assert product(shop, mug) == [(2, 6000, 3000, 1220, 1780)]


def test_orders_are_found_by_number_email_status_and_date(shop):
    sku, mailbox = shop.new_sku(), unique("isik")
    placed = [shop.place_order(sku, email=f"{mailbox}@example.com") for _ in range(5)]
    newest_first = [order["id"] for order in reversed(placed)]
    expect(shop.admin.post(f"{ORDERS}/{newest_first[0]}/cancel", json={}), 202)

    def ids(**query):
        return [row["id"] for row in every_page(shop, ORDERS, limit=2, **query)]

    email = f" {mailbox.upper().replace('I', 'İ', 1)}@Example.COM "
    becomes(lambda: ids(email=email, status="cancelled"), newest_first[:1])
    becomes(lambda: ids(email=email, status="paid"), newest_first[1:])
    assert ids(email=email) == newest_first
    assert ids(number=f"#{placed[2]['number']}") == [placed[2]["id"]]
    assert ids(number=placed[2]["number"], email="other@example.com") == []
    assert ids(email=email, to="2001-01-01") == []
    assert ids(email="' OR ''='") == []
    assert [row["id"] for row in items(shop, ORDERS, limit=5)] == newest_first


def publish_order(shop, placed_at, sku, title="Title", name="Name"):
    """An order of 12.50 as the log tells it."""
    order_id = str(uuid.uuid4())
    summary = {"id": order_id, "total": 1250, "placed_at": round(placed_at.timestamp() * 1000)}
    summary |= {"email": "past@example.com", "payment_kind": "PAYMENT_KIND_INVOICE"}
    line = {"line": {"sku": sku, "quantity": 1}, "title": title, "total": 1250}
    event = messages.OrderPlaced(
        order=summary, quote={"lines": [line]}, shipping_address=ADDRESS | {"name": name}
    )
    shop.publish("order.events", order_id, event)
    return order_id


@pytest.fixture
def midnight(shop):
    """In the shop's zone, between two days long ago that have no orders yet."""
    zone = ZoneInfo(expect(shop.buyer.get("/v1/shop"))["time_zone"])
    while True:
        day = date(1990, 1, 1) + timedelta(random.randrange(9000))
        if not items(shop, SALES, **{"from": day - timedelta(1), "to": day}):
            return datetime(day.year, day.month, day.day, tzinfo=zone)


def test_days_are_those_of_the_shops_time_zone(shop, midnight):
    sku, just_before = unique("SKU"), midnight - timedelta(milliseconds=1)
    late = publish_order(shop, just_before, sku, title="Old")
    early = {publish_order(shop, midnight, sku, title="New") for _ in range(2)}
    eve, day = str(just_before.date()), str(midnight.date())

    def days():
        pages = every_page(shop, SALES, limit=1, **{"from": eve, "to": day})
        return [(row["day"], row["orders"], row["net"]) for row in pages]

    becomes(days, [(eve, 1, 1250), (day, 2, 2500)])
    assert [row["id"] for row in items(shop, ORDERS, **{"from": eve, "to": eve})] == [late]
    same_moment = every_page(shop, ORDERS, limit=1, **{"from": day, "to": day})
    assert [row["id"] for row in same_moment] == sorted(early, reverse=True)
    assert [(row["title"], row["net"]) for row in items(shop, PRODUCTS, sku=sku)] == [("New", 3750)]
    assert [row["net"] for row in items(shop, PRODUCTS, sku=sku, to=eve)] == [1250]
    assert [row["net"] for row in csv_rows(shop, SALES, **{"from": day, "to": day})] == ["25.00"]


def test_text_stays_text_in_csv(shop, midnight):
    texts = ["=1+1", "+1", "-1", "@SUM(A1)", '<b>"Ayşe", Işık</b>']
    for number, text in enumerate(texts):
        publish_order(shop, midnight + timedelta(seconds=number), unique("SKU"), text, text)
    publish_order(shop, midnight, unique("SKU"), title="one\r\n=two")
    day = {"from": midnight.date(), "to": midnight.date()}
    becomes(lambda: len(every_page(shop, PRODUCTS, limit=2, **day)), 6)

    guarded = {"'=1+1", "'+1", "'-1", "'@SUM(A1)", texts[-1]}
    orders = csv_rows(shop, ORDERS, **day)
    assert {row["name"] for row in orders} == guarded | {"Name"}
    assert orders[0]["placed_at"] == f"{midnight.date()} 00:00:04"
    assert {row["title"] for row in csv_rows(shop, PRODUCTS, **day)} == guarded | {"one\r\n=two"}


@pytest.mark.parametrize("path", [SALES, PRODUCTS, ORDERS])
def test_bad_queries_name_their_field(shop, path):
    expect(shop.buyer.get(path), 401)
    for query, pointer in [
        ("from=2027-02-30", "/from"),
        ("from=2027-02-02&to=2027-02-01", "/to"),
        ("cursor=nonsense", "/cursor"),
        ("limit=1001", "/limit"),
        ("format=csv&limit=5", "/limit"),
        ("format=xml", "/format"),
    ]:
        assert expect(shop.admin.get(f"{path}?{query}"), 422)["errors"][0]["pointer"] == pointer
    expect(shop.admin.get(f"{path}?from=0001-01-01&to=9999-12-31&cursor={2**63 - 1}_x"))


def test_a_rebuild_mends_the_figures_under_traffic_with_no_outside_effect(shop):
    sku, busy_sku = shop.new_sku(700), shop.new_sku(100)
    order = shop.place_order(sku)
    eventually(lambda: shop.ledger(order["id"])["labels"] and shop.ledger(order["id"])["mails"])
    becomes(lambda: product(shop, sku), [(1, 700, 0, 0, 700)])
    outside = shop.ledger(order["id"])
    shop.sql("report", "UPDATE product_totals SET gross = 1 WHERE sku = %s", [sku])
    shop.sql("report", "DELETE FROM sales WHERE key = %s", [order["id"]])

    with shop.scaled("report", 2), ThreadPoolExecutor() as pool:
        rebuilding = pool.submit(shop.cli_json, "rebuild", "report")
        placed = 0
        while placed < 90 and not rebuilding.done():
            shop.place_order(busy_sku, expected_total=100)
            placed += 1
        assert rebuilding.result()["events_read"] >= 2
        assert product(shop, sku) == [(1, 700, 0, 0, 700)]
        assert items(shop, ORDERS, number=order["number"])[0]["status"] == "paid"
        becomes(lambda: product(shop, busy_sku), [(placed, placed * 100, 0, 0, placed * 100)])
    assert shop.ledger(order["id"]) == outside


def test_a_rebuild_outlives_a_crash_and_hides_half_made_figures(shop):
    sku = shop.new_sku(700)
    shop.place_order(sku)
    becomes(lambda: product(shop, sku), [(1, 700, 0, 0, 700)])
    expect(shop.direct("report").post("/internal/rebuild"), 202)
    shop.kill("report")

    def whole_or_refused():
        response = shop.admin.get(PRODUCTS, params={"sku": sku})
        return response.status_code != 503 and expect(response)

    assert [row["net"] for row in eventually(whole_or_refused)["items"]] == [700]


@pytest.mark.parametrize(
    ("name", "said"),
    [("order", "cannot be rebuilt"), ("kafka", "is a server"), ("nothing", "has no")],
)
def test_only_a_read_model_is_rebuilt(shop, name, said):
    result = shop.cli("rebuild", name, check=False)
    assert result.returncode != 0 and said in result.stderr
