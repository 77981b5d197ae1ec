"""The stock service: straight at it, and then as orders move it."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
from harness import eventually, expect, messages, unique


def put(shop, sku, headers=None, **setting):
    return shop.admin.put(f"/admin/v1/stock/{quote(sku, safe='')}", json=setting, headers=headers)


def stocked(shop, on_hand):
    sku = unique("SKU")
    expect(put(shop, sku, on_hand=on_hand))
    return sku


def counts(shop, sku):
    level = shop.stock(sku)
    return level["on_hand"], level["reserved"], level["available"]


def release(shop, order_id):
    expect(shop.direct("stock").post("/internal/release", json={"order_id": order_id}))


def published(shop, sku):
    return [event.message for event in shop.events("stock.levels", sku)]


@pytest.fixture
def reserve(shop):
    """These holds have no order, so they are released again before an audit can meet them."""
    orders = set()

    def call(order_id, quantities, replica=1):
        orders.add(order_id)
        items = [{"sku": sku, "quantity": quantity} for sku, quantity in quantities.items()]
        body = {"order_id": order_id, "items": items}
        return shop.direct("stock", replica).post("/internal/reserve", json=body)

    yield call
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda order_id: release(shop, order_id), orders))


def test_a_reserve_is_whole_and_may_be_repeated(shop, reserve):
    plenty, scarce, order_id = stocked(shop, 5), stocked(shop, 1), unique()
    short = expect(reserve(unique(), {plenty: 2, scarce: 2, "no-such-sku": 1}))["short_skus"]
    assert sorted(short) == sorted([scarce, "no-such-sku"])
    assert counts(shop, plenty) == (5, 0, 5)

    for _ in range(2):
        assert expect(reserve(order_id, {plenty: 2}))["short_skus"] == []
    assert counts(shop, plenty) == (5, 2, 3)
    held = expect(shop.admin.get(f"/admin/v1/reservations/{order_id}"))
    assert (held["status"], held["items"][0]["quantity"]) == ("held", 2)


def test_a_release_that_overtakes_its_reserve_is_remembered(shop, reserve):
    sku, order_id = stocked(shop, 1), unique()
    release(shop, order_id)
    expect(reserve(order_id, {sku: 1}), 409, "released")
    assert counts(shop, sku) == (1, 0, 1)


def test_two_replicas_do_not_oversell(shop, reserve):
    first, second = stocked(shop, 5), stocked(shop, 50)

    def buy(buyer):
        skus = (first, second) if buyer % 4 < 2 else (second, first)
        answer = expect(reserve(unique(), dict.fromkeys(skus, 1), replica=1 + buyer % 2))
        return tuple(answer["short_skus"])

    with shop.scaled("stock", 2), ThreadPoolExecutor(50) as pool:
        assert len(shop.env["services"]["stock"]["replicas"]) == 2
        assert Counter(pool.map(buy, range(50))) == {(): 5, (first,): 45}
    assert (counts(shop, first), counts(shop, second)) == ((5, 5, 0), (50, 5, 45))


def test_a_failure_that_comes_twice_releases_once(shop, reserve):
    sku, failed, marker = stocked(shop, 3), unique(), unique()
    expect(reserve(failed, {sku: 2}))
    expect(reserve(marker, {sku: 1}))
    # One key keeps them in order, so the marker's release shows that the others were handled.
    for order_id in (failed, failed, marker):
        shop.publish("order.events", failed, messages.OrderFailed(order_id=order_id))

    path = f"/admin/v1/reservations/{marker}"
    eventually(lambda: expect(shop.admin.get(path))["status"] == "released")
    assert counts(shop, sku) == (3, 0, 3)


def test_a_recount_respects_holds_and_etags(shop, reserve):
    sku = unique("Işık 10/A")
    expect(shop.admin.get(f"/admin/v1/stock/{quote(sku, safe='')}"), 404)
    stale = put(shop, sku, on_hand=5).headers["ETag"]
    expect(reserve(unique(), {sku: 3}))
    expect(put(shop, sku, on_hand=2), 409, "below_reserved")
    expect(put(shop, sku, {"If-Match": stale}, on_hand=9), 412)

    fresh = shop.admin.get(f"/admin/v1/stock/{quote(sku, safe='')}").headers["ETag"]
    eventually(lambda: 2 in [level.available for level in published(shop, sku)])
    assert expect(put(shop, sku, {"If-Match": fresh}, on_hand=9))["available"] == 6
    expect(put(shop, sku, tracked=False))
    assert counts(shop, sku) == (None, 3, None)


@pytest.mark.parametrize(
    "setting",
    [{}, {"on_hand": -1}, {"on_hand": 1.5}, {"on_hand": 2**63}, {"on_hand": 1, "tracked": False}],
)
def test_a_bad_setting_names_its_field(shop, setting):
    sku = stocked(shop, 4)
    assert expect(put(shop, sku, **setting), 422)["errors"][0]["pointer"] == "/on_hand"
    assert counts(shop, sku) == (4, 0, 4)


def test_an_import_is_all_or_nothing(shop, reserve):
    old, prefix = stocked(shop, 5), unique("SKU")
    expect(reserve(unique(), {old: 3}))
    skus = [f"{prefix}-{number:03}" for number in range(600)]
    items = [{"sku": sku, "on_hand": 2} for sku in (*skus, old)]

    def send(**flags):
        return shop.admin.post("/admin/v1/imports/stock", json={"items": items} | flags)

    refusal = expect(send(overwrite=True), 409, "below_reserved")
    assert refusal["errors"][0]["pointer"] == "/items/600/on_hand"
    assert expect(send(dry_run=True)) == {"created": 600, "updated": 0, "skipped": 1}
    assert expect(send()) == {"created": 600, "updated": 0, "skipped": 1}
    assert counts(shop, old) == (5, 3, 2)
    eventually(lambda: set(skus) <= {event.key for event in shop.events("stock.levels")})

    listed, query = [], {"limit": 500}
    while query.get("cursor", "") is not None:
        page = expect(shop.admin.get("/admin/v1/stock", params=query))
        listed += [level["sku"] for level in page["items"] if level["sku"].startswith(prefix)]
        query["cursor"] = page["next_cursor"]
    assert listed == skus


def test_levels_are_coalesced_and_the_last_survives_a_kill(shop, reserve):
    sku = stocked(shop, 1000)
    with ThreadPoolExecutor(20) as pool:
        list(pool.map(lambda _: expect(reserve(unique(), {sku: 1})), range(100)))
    shop.kill("stock")

    eventually(lambda: [level.available for level in published(shop, sku)][-1:] == [900])
    assert len({level.version for level in published(shop, sku)}) < 100


def test_internal_routes_need_the_service_token(shop):
    body = {"order_id": unique()}
    expect(shop.direct("stock").with_token("wrong").post("/internal/release", json=body), 401)
    expect(shop.admin.post("/internal/release", json=body), 404)


def test_a_cancel_returns_the_stock(shop):
    sku = shop.new_sku(stock=3)
    order = shop.place_order(sku, quantity=2)
    assert counts(shop, sku) == (3, 2, 1)
    expect(shop.buyer.with_token(order["token"]).post(f"/v1/orders/{order['id']}/cancel"), 202)
    eventually(lambda: counts(shop, sku) == (3, 0, 3))


def test_dispatch_takes_the_goods_and_a_refund_brings_some_back(shop):
    sku = shop.new_sku(stock=5)
    order = shop.place_order(sku, quantity=3)
    eventually(lambda: expect(shop.admin.post(f"/admin/v1/shipments/{order['id']}/dispatch")))
    eventually(lambda: counts(shop, sku) == (2, 0, 2))

    body = {"lines": [{"line": 0, "quantity": 1}], "restock": True}
    path = f"/admin/v1/orders/{order['id']}/refunds"
    expect(shop.admin.post(path, json=body, headers={"Idempotency-Key": unique()}), 202)
    eventually(lambda: counts(shop, sku) == (3, 0, 3))
