"""Price rules as staff write them, and the quotes and orders that follow from them."""

import json
import random
from datetime import UTC, datetime, timedelta

import pytest
from harness import CHECKOUT, eventually, expect, unique

LONG_RUNNING = {"starts_at": "2020-01-01T00:00:00Z", "ends_at": "2100-01-01T00:00:00Z"}
CARDS = {
    "title": "Kartvizit",
    "price": 18000,
    "per": 100,
    "tax_rate": 20,
    "weight_grams": 160,
    "tiers": [{"from": 500, "price": 9600}],
    "options": {
        "kâğıt": {"kuşe 350": {}, "kraft": {"factor": 1.3}},
        "selefon": {"yok": {}, "kadife": {"add": 5000, "setup": 15000}},
    },
    "defaults": {"selefon": "yok"},
    "forbidden": [{"kâğıt": "kraft", "selefon": "kadife"}],
}


def put(shop, kind, body, name=None):
    name = name or unique(kind)
    return name, expect(shop.admin.put(f"/admin/v1/{kind}/{name}", json=body))


def ask(client, sku, quantity=1, **options):
    return client.get("/v1/quote", params={"sku": sku, "quantity": quantity} | options)


def total(client, sku):
    return expect(ask(client, sku))["total"]


def pointers(response, status=422):
    return [error["pointer"] for error in expect(response, status)["errors"]]


def wait_for_checkout(shop, *written):
    rules = [rule for one in written for rule in one.get("rules") or [one]]
    body = {"rules": [{"key": rule["key"], "version": rule["version"]} for rule in rules]}
    path = "/admin/v1/order-rules/check"
    eventually(lambda: expect(shop.admin.post(path, json=body))["missing"] == 0)


def test_a_configured_product_is_quoted_by_its_sheet(shop):
    sku, _ = put(shop, "prices", CARDS)
    quote = expect(ask(shop.buyer, sku, 500, kâğıt="kuşe 350", selefon="kadife"))
    assert (quote["total"], quote["tax"], quote["shipping"]) == (88000, 14667, 0)
    assert (quote["lines"][0]["title"], quote["lines"][0]["tier"]) == ("Kartvizit", 500)
    assert expect(ask(shop.buyer, sku, 100))["lines"][0]["default_options"] == {"selefon": "yok"}
    assert expect(shop.buyer.get(f"/v1/prices/{sku}"))["options"] == CARDS["options"]

    forbidden = {"kâğıt": "kraft", "selefon": "kadife"}
    assert pointers(ask(shop.buyer, sku, **forbidden)) == ["/lines/0/options"]
    assert pointers(ask(shop.buyer, sku, renk="mor")) == ["/lines/0/options/renk"]
    for quantity in (-5, 0, 1.5, 2**63, ""):
        assert pointers(ask(shop.buyer, sku, quantity)) == ["/quantity"]


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("prices", CARDS),
        ("coupons", {"percent": 12.5, "max_uses": 3}),
        ("campaigns", {"percent": 30, "skus": ["not-on-sale"]} | LONG_RUNNING),
        ("price-lists", {"prices": {"not-on-sale": {"price": 0, "tiers": []}}}),
        ("shipping-methods", {"title": "Kurye", "price": 900}),
    ],
)
def test_a_rule_is_written_read_listed_and_deleted(shop, kind, body):
    name, written = put(shop, kind, body)
    path = f"/admin/v1/{kind}/{name}"
    read = expect(shop.admin.get(path))
    assert all(read[field] == body[field] for field in body.keys() - LONG_RUNNING.keys())
    assert put(shop, kind, body, name)[1]["version"] == written["version"]

    def listed():
        query = {} if kind == "shipping-methods" else {"limit": 1000}
        page = expect(shop.admin.get(f"/admin/v1/{kind}", params=query))
        items = page["items"]
        while page["next_cursor"]:
            query["cursor"] = page["next_cursor"]
            page = expect(shop.admin.get(f"/admin/v1/{kind}", params=query))
            items += page["items"]
        return [item.get("sku") or item.get("code") or item["id"] for item in items]

    assert listed().count(name) == 1
    expect(shop.buyer.delete(path), 401)
    deleted = expect(shop.admin.delete(path))["rules"][-1]
    assert deleted == {"key": written["key"], "version": written["version"] + 1}
    expect(shop.admin.get(path), 404)
    expect(shop.admin.delete(path), 404)
    assert name not in listed()


@pytest.mark.parametrize(
    ("kind", "body", "pointer"),
    [
        ("prices", {}, "/price"),
        ("prices", {"price": -1}, "/price"),
        ("prices", {"price": 1, "per": 0}, "/per"),
        ("prices", {"price": 1, "tiers": [{"from": 2, "price": 1}] * 2}, "/tiers/1/from"),
        ("prices", {"price": 1, "options": {"a": {"x": {"factor": 0}}}}, "/options/a/x/factor"),
        ("prices", {"price": 1, "options": {"quantity": {"x": {}}}}, "/options/quantity"),
        ("prices", CARDS | {"defaults": {"selefon": "mat"}}, "/defaults/selefon"),
        ("prices", CARDS | {"forbidden": [{}]}, "/forbidden/0"),
        ("prices", {"price": 1, "min_quantity": 5, "max_quantity": 4}, "/max_quantity"),
        ("coupons", {}, "/percent"),
        ("coupons", {"percent": 101}, "/percent"),
        ("coupons", {"percent": 5, "amount": 5}, "/amount"),
        (
            "campaigns",
            LONG_RUNNING | {"percent": 5, "skus": ["a"], "ends_at": "2019-01-01T00:00:00Z"},
            "/ends_at",
        ),
        ("price-lists", {"prices": {"a": {}}}, "/prices/a/price"),
        ("shipping-methods", {"title": "Kurye"}, "/price"),
    ],
)
def test_a_bad_rule_is_refused_by_field(shop, kind, body, pointer):
    path = f"/admin/v1/{kind}/{unique()}"
    assert pointers(shop.admin.put(path, json=body)) == [pointer]
    expect(shop.admin.get(path), 404)


def test_an_import_is_all_or_nothing_and_keeps_tiers(shop):
    old, _ = put(shop, "prices", CARDS)
    new = unique("SKU")
    items = [{"sku": old, "price": 20000}, {"sku": new, "price": 500, "title": "Yeni"}]

    def send(**body):
        return shop.admin.post("/admin/v1/imports/prices", json=body)

    assert pointers(send(items=[*items, items[0]])) == ["/items/2/sku"]
    assert expect(send(items=items, dry_run=True))["changed"] == 2
    expect(shop.admin.get(f"/admin/v1/prices/{new}"), 404)

    assert expect(send(items=items))["changed"] == 2
    again = expect(send(items=items))
    assert (again["changed"], [rule["version"] for rule in again["rules"]]) == (0, [2, 1])
    sheet = expect(shop.admin.get(f"/admin/v1/prices/{old}"))
    assert (sheet["price"], sheet["tiers"], sheet["title"]) == (20000, CARDS["tiers"], "Kartvizit")


def test_a_cached_quote_follows_a_campaign_by_the_clock(shop):
    sku, _ = put(shop, "prices", {"price": 10000})
    start = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=2)
    end = start + timedelta(seconds=1)
    period = {"starts_at": start.isoformat(), "ends_at": end.isoformat()}
    put(shop, "campaigns", {"percent": 30, "skus": [sku]} | period)

    def expected(moment):
        return 7000 if start <= moment < end else 10000

    def is_right_and_over():
        asked, quoted, answered = datetime.now(UTC), total(shop.buyer, sku), datetime.now(UTC)
        if (
            quoted not in (expected(asked), expected(answered))
            and not asked < start < end < answered
        ):
            pytest.fail(f"{quoted} at {asked}, for a campaign from {start}")
        return asked > end

    eventually(is_right_and_over)


def test_a_withdrawn_campaign_or_price_leaves_quotes_and_checkout(shop):
    kept, dropped = shop.new_sku(price=10000), shop.new_sku(price=10000)
    name, _ = put(shop, "campaigns", {"percent": 30, "skus": [kept, dropped]} | LONG_RUNNING)
    assert total(shop.buyer, dropped) == 7000

    _, replaced = put(shop, "campaigns", {"percent": 30, "skus": [kept]} | LONG_RUNNING, name)
    assert (total(shop.buyer, kept), total(shop.buyer, dropped)) == (7000, 10000)
    wait_for_checkout(shop, replaced)
    refusal = expect(shop.checkout(dropped, expected_total=7000), 409, "price_changed")
    assert refusal["quote"]["total"] == 10000

    wait_for_checkout(shop, expect(shop.admin.delete(f"/admin/v1/prices/{kept}")))
    assert pointers(ask(shop.buyer, kept)) == ["/lines/0/sku"]
    assert pointers(shop.checkout(kept, expected_total=7000)) == ["/lines/0/sku"]


def test_quote_and_checkout_agree(shop):
    dice = random.Random(4)
    skus, written = zip(
        *(
            put(shop, "prices", CARDS | {"price": dice.randrange(99999), "tax_rate": rate})
            for rate in (1, 10, 12.5, 20)
        ),
        strict=True,
    )
    _, campaign = put(shop, "campaigns", {"percent": 17.5, "skus": skus[:2]} | LONG_RUNNING)
    code, coupon = put(shop, "coupons", {"percent": 7.25})
    rates = [{"countries": ["TR"], "max_grams": 2000, "price": 649}]
    method, shipping = put(shop, "shipping-methods", {"price": 1999, "rates": rates})
    wait_for_checkout(shop, *written, campaign, coupon, shipping)

    choices = [{}, {"kâğıt": "kraft"}, {"selefon": "kadife"}]
    for _ in range(25):
        lines = [
            {"sku": sku, "quantity": dice.randrange(1, 900), "options": dice.choice(choices)}
            for sku in dice.choices(skus, k=dice.randrange(1, 6))
        ]
        terms = {"coupon": dice.choice(["", f" {code.upper()} "]), "shipping_method": method}
        asked = {"lines": lines, "country": "TR"} | terms
        quote = expect(shop.buyer.post("/v1/quotes", json=asked))
        refusal = shop.checkout(lines, expected_total=quote["total"] + 1, **terms)
        assert expect(refusal, 409, "price_changed")["quote"] == quote

    offered = [item["id"] for item in expect(shop.buyer.get("/v1/shipping-methods"))["items"]]
    assert offered[0] == "standard"
    assert method in offered
    expect(shop.admin.delete(f"/admin/v1/shipping-methods/{method}"))
    expect(shop.admin.delete("/admin/v1/shipping-methods/standard"), 409, "default_method")


def test_the_demo_shop_sells_every_product_with_its_defaults(shop):
    calls = map(json.loads, (CHECKOUT / "deploy/demo/shop.jsonl").read_text().splitlines())
    sheets = [call["body"] for call in calls if call["path"].startswith("/admin/v1/prices/")]
    lines = [
        {"sku": put(shop, "prices", sheet)[0], "quantity": sheet.get("min_quantity", 1)}
        for sheet in sheets
    ]
    quote = expect(shop.buyer.post("/v1/quotes", json={"lines": lines}))
    assert len(quote["lines"]) >= 30
    assert all(line["total"] > 0 for line in quote["lines"])
