"""Quotes through the caches: cold rushes, replicas, accounts and outages."""

import itertools
import re
import resource
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from harness import Client, eventually, expect, messages, unique


@pytest.fixture(scope="module")
def replicas(session_shop):
    with session_shop.scaled("pricing", 2):
        eventually(
            lambda: all(row.get("consuming", True) for row in session_shop.status("pricing"))
        )
        yield [Client(each["url"]) for each in session_shop.env["services"]["pricing"]["replicas"]]


def set_price(shop, sku, price):
    expect(shop.admin.put(f"/admin/v1/prices/{sku}", json={"price": price}))
    return sku


def plant_prices(shop, price, count=1):
    """Prices that no cache has met, and whose entries no event will come to drop."""
    skus = [unique("COLD") for _ in range(count)]
    rules = [
        messages.PriceRule(key=f"sku:{sku}", version=1, sku={"sheet": {"price": price}})
        for sku in skus
    ]
    shop.sql(
        "pricing",
        "INSERT INTO price_rules SELECT unnest(%s::text[]), 1, unnest(%s::bytea[])",
        ([rule.key for rule in rules], [rule.SerializeToString() for rule in rules]),
    )
    return skus


def ask(client, sku, quantity=1):
    return client.get("/v1/quote", params={"sku": sku, "quantity": quantity})


def total(client, sku):
    return expect(ask(client, sku))["total"]


def loads(replicas):
    """How many public rules each has asked PostgreSQL for, once the shipping rule is cached."""
    counts = []
    for replica in replicas:
        expect(replica.get("/v1/shipping-methods"))
        metrics = replica.get("/metrics").text
        counts.append(int(re.search(r'cache_loads_total\{cache="rules"\} (\d+)', metrics)[1]))
    return counts


def rush(replicas, targets):
    """Sends every request before it reads any answer, and gives the statuses."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    urls = itertools.islice(itertools.cycle(urlsplit(each.url) for each in replicas), len(targets))
    with ExitStack() as held:
        sockets = [
            held.enter_context(socket.create_connection((url.hostname, url.port), timeout=60))
            for url in urls
        ]
        for each, target in zip(sockets, targets, strict=True):
            each.sendall(f"GET {target} HTTP/1.0\r\n\r\n".encode())
        return [
            int(held.enter_context(each.makefile("rb")).readline().split()[1]) for each in sockets
        ]


def test_a_rush_on_a_cold_sku_loads_it_once_a_replica_at_most(shop, replicas):
    [sku] = plant_prices(shop, 700)
    before = loads(replicas)
    targets = [f"/v1/quote?sku={sku}&quantity={1 + i % 49}" for i in range(1000)]
    assert set(rush(replicas, targets)) == {200}
    made = [now - earlier for now, earlier in zip(loads(replicas), before, strict=True)]
    assert max(made) == 1


def test_an_unknown_sku_is_looked_up_once_and_then_can_appear(shop, replicas):
    sku = unique("SKU")
    before = sum(loads(replicas))
    for _ in range(5):
        expect(ask(replicas[0], sku), 422)
    assert sum(loads(replicas)) == before + 1

    set_price(shop, sku, 300)
    eventually(lambda: total(replicas[0], sku) == 300)


def test_a_change_reaches_both_replicas(shop, replicas):
    sku = unique("SKU")
    for price in (100, 200, 300):
        set_price(shop, sku, price)
        for replica in replicas:
            eventually(lambda replica=replica, price=price: total(replica, sku) == price)


def test_the_largest_quote_is_priced_cold(shop, replicas):
    lines = [{"sku": sku, "quantity": 2} for sku in plant_prices(shop, 5, count=2000)]
    assert expect(replicas[0].post("/v1/quotes", json={"lines": lines}))["total"] == 20000


def test_warming_loads_quoted_variants_and_a_coming_campaign(shop, replicas):
    quoted, coming = plant_prices(shop, 100, count=2)
    assert total(replicas[0], quoted) == 100
    name = unique("sale")
    period = {"starts_at": "2090-01-01T00:00:00Z", "ends_at": "2090-01-02T00:00:00Z"}
    body = {"percent": 10, "skus": [coming]} | period
    expect(shop.admin.put(f"/admin/v1/campaigns/{name}", json=body))

    assert name not in shop.cli_json("warm")[0]["campaigns"]
    reports = shop.cli_json("warm", "--at", period["starts_at"])
    assert len(reports) == 2
    assert all(name in report["campaigns"] and report["variants"] > 0 for report in reports)

    # The campaign's own event may overtake a warming, and spoil what that loaded.
    cache, key = shop.redis("cache"), f"pricing:cache:rules:sku:{coming}"
    eventually(lambda: shop.cli("warm", "--at", period["starts_at"]) and cache.exists(key))
    assert shop.cli("warm", "--at", "midnight", check=False).returncode == 2


def account_with(shop, prices):
    price_list = unique("list")
    body = {"prices": {sku: {"price": price} for sku, price in prices.items()}}
    expect(shop.admin.put(f"/admin/v1/price-lists/{price_list}", json=body))
    login = {"email": f"{unique('account')}@example.com", "password": unique("password")}
    customer = expect(shop.buyer.post("/v1/customers", json=login), 201)
    path = f"/admin/v1/customers/{customer['id']}"
    expect(shop.admin.patch(path, json={"price_list": price_list}))
    return shop.buyer.with_token(shop.buyer.post("/v1/sessions", json=login).json()["token"])


def test_each_buyer_sees_their_own_price_in_every_order(shop):
    sku = set_price(shop, unique("SKU"), 1000)
    buyers = [(shop.buyer, 1000)]
    buyers += [(account_with(shop, {sku: price}), price) for price in (700, 500)]
    for quantity, order in enumerate(itertools.permutations(buyers), start=1):
        for client, price in order * 2:
            response = ask(client, sku, quantity)
            assert expect(response)["total"] == price * quantity
            assert response.headers["Cache-Control"] == "no-store"
    expect(ask(shop.buyer.with_token("not-a-session"), sku), 401)


def test_without_redis_guests_are_quoted_and_accounts_are_not_taken_for_guests(shop):
    sku = shop.new_sku(price=1000)
    account = account_with(shop, {sku: 700})
    assert (total(shop.buyer, sku), total(account, sku)) == (1000, 700)

    with shop.stopped("redis"), shop.stopped("redis-cache"):
        expect(ask(account, sku), 503)
        shop.place_order(sku, expected_total=1000)
        set_price(shop, sku, 1200)
        eventually(lambda: total(shop.buyer, sku) == 1200)

    eventually(lambda: total(account, sku) == 700)
    assert expect(ask(shop.buyer, sku, 2))["total"] == 2400
