"""Browsing and searching, against a real OpenSearch."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from accounts import new_account
from harness import Client, eventually, expect, unique


def new_sku(shop, price=1000, stock=5, **sheet):
    sku = unique("SKU")
    expect(shop.admin.put(f"/admin/v1/prices/{sku}", json={"price": price} | sheet))
    expect(shop.admin.put(f"/admin/v1/stock/{sku}", json={"on_hand": stock}))
    return sku


def put(shop, title, sku, handle=None, **fields):
    handle = handle or unique("product")
    body = {"title": title, "skus": [sku]} | fields
    expect(shop.admin.put(f"/admin/v1/products/{handle}", json=body))
    return handle


def browse(shop, client=None, **query):
    return expect((client or shop.buyer).get("/v1/products", params=query))


def browse_one(shop, handle, client=None):
    return expect((client or shop.buyer).get(f"/v1/products/{handle}"))


def shown(shop, field, client=None, **query):
    return [item[field] for item in browse(shop, client, **query)["items"]]


def wait_to_show(shop, field, expected, **query):
    def shows():
        assert shown(shop, field, **query) == expected
        return True

    eventually(shows)


def index_status(shop):
    return expect(shop.admin.get("/admin/v1/search-index"))


def test_search_forgives_case_accents_endings_and_typos(shop):
    category, sku = unique("category"), new_sku(shop)
    titles = ["Işıklı Tabela", "KARTVİZİT Kutusu", "Running Shoes", "Running Shops"]
    for title in titles:
        put(shop, title, sku, category=category)
    put(shop, "Zarf", sku, category=category, description="Kartvizit boyunda")
    wait_to_show(shop, "title", [*titles, "Zarf"], category=category)

    for words in ("ışıklı", "IŞIKLI", "isikli", " ışıklı tab ", "tabelalar", "isikli tabeal"):
        assert shown(shop, "title", category=category, q=words) == titles[:1], words
    assert shown(shop, "title", category=category, q="kartvizit") == [titles[1], "Zarf"]
    assert shown(shop, "title", category=category, q="runs shoes") == ["Running Shoes"]
    assert browse(shop, category=category, q="kartvzit")["approximate"]
    assert browse(shop, q=sku.lower())["total"] == 5
    for words in ('" OR *', "{}\\", "zzzzzz"):
        assert shown(shop, "title", category=category, q=words) == []


def test_filters_facets_sorting_and_cursors(shop):
    category = unique("Çanta")
    for price, stock, brand in [(300, 1, "A"), (100, 0, "A"), (200, 1, "B"), (200, 1, "A")]:
        sku = new_sku(shop, price, stock)
        sizes = {sku: {"Size": brand}}
        put(shop, "Bag", sku, category=category, brand=brand, tags=[f"t{price}"], attributes=sizes)
    here = {"category": category.upper(), "sort": "price_asc"}
    wait_to_show(shop, "price", [100, 200, 200, 300], **here)
    wait_to_show(shop, "price", [200, 200, 300], in_stock="true", **here)

    assert shown(shop, "price", min_price=101, max_price=200, brand="A", **here) == [200]
    assert shown(shop, "price", tag="t300", attribute="Size:A", **here) == [300]
    facets = browse(shop, **here)["facets"]
    assert facets["brand"] == [{"value": "A", "count": 3}, {"value": "B", "count": 1}]
    assert {"name": category, "count": 4} in expect(shop.buyer.get("/v1/categories"))["items"]

    for sort in ("relevance", "title", "price_desc", "newest"):
        query = {"category": category, "q": "bag", "sort": sort}
        first = browse(shop, limit=2, **query)
        second = browse(shop, limit=2, cursor=first["next_cursor"], **query)
        assert first["items"] + second["items"] == browse(shop, **query)["items"]
        assert (first["total"], second["next_cursor"]) == (4, None)
    for bad in ({"cursor": "abc"}, {"sort": "cheap"}, {"limit": 0}):
        expect(shop.buyer.get("/v1/products", params=bad), 422)


def test_pages_follow_changes_on_every_replica(shop):
    old, new = unique("old"), unique("new")
    sku = new_sku(shop, options={"paper": {"matt": {}, "gloss": {"add": 50}}})
    handle = unique("product")
    path = f"/v1/products/{handle}"
    expect(shop.buyer.get(path), 404)
    put(shop, "Card", sku, handle, category=old)
    wait_to_show(shop, "in_stock", [True], category=old)
    page = shop.buyer.get(path)
    assert set(expect(page)["variants"][0]["sheet"]["options"]["paper"]) == {"matt", "gloss"}
    held = {"If-None-Match": page.headers["ETag"]}
    expect(shop.buyer.get(path, headers=held), 304)

    with shop.scaled("catalog", 2):
        replicas = [Client(each["url"]) for each in shop.env["services"]["catalog"]["replicas"]]
        for replica in replicas:
            assert shown(shop, "price", replica, category=old) == [1000]
        put(shop, "Card", sku, handle, category=new)
        expect(shop.admin.put(f"/admin/v1/prices/{sku}", json={"price": 700}))
        for replica in replicas:
            wait_to_show(shop, "price", [700], client=replica, category=new)
            wait_to_show(shop, "price", [], client=replica, category=old)
    assert expect(shop.buyer.get(path, headers=held))["price"] == 700

    put(shop, "Card", sku, handle, category=new, hidden=True)
    wait_to_show(shop, "price", [], category=new)
    expect(shop.buyer.get(path), 404)
    expect(shop.admin.delete(f"/admin/v1/products/{handle}"), 204)
    expect(shop.admin.get(f"/admin/v1/products/{handle}"), 404)


def test_prices_and_their_order_follow_a_campaign(shop):
    category, dear = unique("category"), new_sku(shop, 10000)
    handle = put(shop, "Dear", dear, category=category)
    put(shop, "Cheap", new_sku(shop, 8000), category=category)
    cheapest = {"category": category, "sort": "price_asc", "limit": 1}
    wait_to_show(shop, "price", [8000, 10000], category=category)

    start = time.time() + 3
    end = start + 1.5
    period = {"starts_at": start, "ends_at": end}
    times = {name: datetime.fromtimestamp(at, UTC).isoformat() for name, at in period.items()}
    body = {"percent": 30, "skus": [dear]} | times
    expect(shop.admin.put(f"/admin/v1/campaigns/{unique('sale')}", json=body))

    # An answer that lives shorter than usual shows that the campaign has reached the index.
    def page_is_short_lived():
        caching = shop.buyer.get("/v1/products", params=cheapest).headers["Cache-Control"]
        return "max-age=10" not in caching or time.time() > end

    eventually(page_is_short_lived)
    asked = 0.0
    while asked < end + 0.01:
        asked = time.time()
        listed = shop.buyer.get("/v1/products", params=cheapest)
        prices = (expect(listed)["items"][0]["price"], browse_one(shop, handle)["price"])
        answered = time.time()
        if start + 0.01 < asked and answered < end - 0.01:
            assert prices == (7000, 7000)
        elif answered < start - 0.01 or asked > end + 0.01:
            assert prices == (8000, 10000)
        lifetime = int(listed.headers["Cache-Control"].split("max-age=")[1].split(",")[0])
        assert not any(answered < at < asked + lifetime - 0.01 for at in (start, end))
        time.sleep(0.05)


def test_an_accounts_prices_are_its_own(shop):
    category, sku = unique("category"), new_sku(shop, 1000)
    handle = put(shop, "Box", sku, category=category)
    first, second = new_account(shop, {sku: 700}), new_account(shop, {sku: 500})
    buyers = [(first.client, 700), (shop.buyer, 1000), (second.client, 500)]
    for client, price in buyers:
        wait_to_show(shop, "price", [price], client=client, category=category)
    for client, price in buyers:
        assert shown(shop, "price", client, category=category) == [price]
        assert browse_one(shop, handle, client)["variants"][0]["sheet"]["price"] == price

    path = f"/v1/products/{handle}"
    assert first.client.get(path).headers["Cache-Control"] == "private, no-store"
    assert shop.buyer.get(path).headers["Cache-Control"].startswith("public")
    assert "Authorization" in shop.buyer.get(path).headers["Vary"]
    expect(shop.buyer.with_token("nonsense").get(path), 401)


def test_a_rebuild_loses_no_search_and_no_change(shop):
    category, sku = unique("category"), new_sku(shop)
    handle = put(shop, "Version 0", sku, category=category)
    wait_to_show(shop, "title", ["Version 0"], category=category)
    before, version = index_status(shop)["index"], 0

    with ThreadPoolExecutor() as pool:
        rebuild = pool.submit(shop.cli_json, "catalog", "reindex")
        while not rebuild.done():
            version += 1
            put(shop, f"Version {version}", sku, handle, category=category)
            uncached = [category, uuid.uuid4().hex]
            assert browse(shop, category=category, brand=uncached)["total"] == 0
            assert browse(shop, category=category)["total"] == 1
    assert rebuild.result()["index"] not in ("", before)
    wait_to_show(shop, "title", [f"Version {version}"], category=category)


def test_an_outage_and_a_lost_index_heal_by_themselves(shop):
    category, sku = unique("category"), shop.new_sku()
    put(shop, "Early", sku, category=category)
    wait_to_show(shop, "in_stock", [True], category=category)
    eventually(lambda: index_status(shop)["pending"] == 0)
    # The product's own event drops its pages once more, so wait for it to pass.
    eventually(lambda: not shop.sql("catalog", "SELECT FROM outbox"))
    shop.cli("warm")
    assert shown(shop, "title", category=category) == ["Early"]

    with shop.stopped("opensearch"):
        put(shop, "Late", sku, category=category)
        assert shown(shop, "title", category=category) == ["Early"]
        refusal = shop.buyer.get("/v1/products", params={"q": unique()})
        assert (refusal.status_code, "Retry-After" in refusal.headers) == (503, True)
        shop.place_order(sku)
    wait_to_show(shop, "title", ["Early", "Late"], category=category)

    lost = index_status(shop)["index"]
    expect(Client(shop.env["opensearch_url"]).delete(f"/{lost}"))
    wait_to_show(shop, "title", ["Late"], category=category, q="late")
    assert index_status(shop)["index"] not in ("", lost)
