import random
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
import redis
from accounts import new_account
from harness import eventually, expect, unique

LINE_FIELDS = ("sku", "quantity", "options", "metadata")
PAPERS = {"paper": {"matt": {}, "gloss": {"factor": 1.175, "add": 3, "setup": 499}}}


class Cart:
    def __init__(self, client):
        self.client = client
        self.id = expect(client.post("/v1/carts"), 201)["id"]
        self.path = f"/v1/carts/{self.id}"

    def post(self, sku, quantity=1, **more):
        return self.client.post(
            f"{self.path}/lines", json={"sku": sku, "quantity": quantity} | more
        )

    def add(self, sku, quantity=1, **more):
        """Waits for a new SKU to reach the cart service."""
        return eventually(lambda: expect(self.post(sku, quantity, **more)))

    def choose(self, **choices):
        return eventually(lambda: expect(self.client.patch(self.path, json=choices)))

    def read(self):
        return expect(self.client.get(self.path))

    def quantities(self):
        return [line["quantity"] for line in self.read()["lines"]]

    def flags(self):
        return [line.get("flag", {}).get("code") for line in self.read()["lines"]]

    def total(self):
        return self.read()["quote"]["total"]


def lines_of(cart):
    return [{key: line[key] for key in LINE_FIELDS if key in line} for line in cart["lines"]]


def order_cart(shop, cart, **fields):
    given = {"cart_id": cart["id"], "cart_version": cart["version"]}
    return shop.checkout(lines_of(cart), expected_total=cart["quote"]["total"], **given, **fields)


def put(shop, path, **body):
    response = shop.admin.put(f"/admin/v1/{path}", json=body)
    assert response.ok, response.text


def replay(shop, event, redis_name):
    """Returns once cart has handled it again, which shows as a command that has this name."""
    with shop.redis().monitor() as monitor:
        shop.redeliver(event)
        eventually(lambda: redis_name in monitor.next_command()["command"], interval=0)


def test_lines_are_added_merged_changed_and_removed(shop):
    sku = shop.new_sku(price=1250)
    cart = Cart(shop.buyer)
    answers = [cart.add(sku, 2), cart.add(sku, 1), cart.add(sku, 1, metadata={"art": "a.pdf"})]
    assert cart.quantities() == [3, 1]
    assert answers[-1]["quote"]["total"] == 5000

    plain, with_art = (f"{cart.path}/lines/{line['id']}" for line in answers[-1]["lines"])
    answers.append(expect(shop.buyer.patch(with_art, json={"quantity": 5})))
    answers.append(expect(shop.buyer.delete(plain)))
    assert lines_of(answers[-1]) == [{"sku": sku, "quantity": 5, "metadata": {"art": "a.pdf"}}]
    assert [answer["version"] for answer in answers] == [2, 3, 4, 5, 6]
    expect(shop.buyer.delete(plain), 404)
    assert 29 < shop.redis().ttl(f"cart:cart:{cart.id}") / 86400 <= 30


def test_a_bad_edit_changes_nothing(shop):
    sku = unique("SKU")
    put(shop, f"prices/{sku}", price=1, min_quantity=100, options=PAPERS)
    put(shop, f"stock/{sku}", tracked=False)
    cart = Cart(shop.buyer)
    cart.add(sku, 100)
    cart.add(sku, 1)
    eventually(lambda: cart.read()["can_be_ordered"])
    before = cart.read()

    line = f"{cart.path}/lines/{before['lines'][0]['id']}"
    for quantity in (-5, 0, 1.5, 2**63, 10_000_001, "1"):
        assert cart.post(sku, quantity).status_code in (400, 422)
        assert shop.buyer.patch(line, json={"quantity": quantity}).status_code in (400, 422)
    for response, pointer in (
        (cart.post(unique()), "/sku"),
        (cart.post(sku, 100, options={"paper": "gold"}), "/options/paper"),
        (cart.post(sku, 99, options={"paper": "matt"}), "/quantity"),
        (cart.post(sku, 10_000_000), "/quantity"),
        (shop.buyer.patch(line, json={"quantity": 99}), "/quantity"),
        (shop.buyer.patch(cart.path, json={"shipping_method": "pigeon"}), "/shipping_method"),
    ):
        assert expect(response, 422)["errors"][0]["pointer"] == pointer
    expect(shop.buyer.patch(cart.path, json={"coupon": unique()}), 409, "coupon_unavailable")
    assert cart.read() == before
    expect(shop.buyer.get(f"/v1/carts/{unique()}"), 404)


def test_a_full_cart_refuses_lines_and_merges(shop):
    sku = shop.new_sku()
    account = new_account(shop)
    own, guest = Cart(account.client), Cart(shop.buyer)

    def notes(number):
        return {f"note{key}": f"{number:02000}" for key in range(32)}

    for number in range(8):
        own.add(sku, metadata=notes(number))
    expect(own.post(sku, metadata=notes(8)), 422, "cart_full")

    guest.add(sku, metadata=notes(0))
    guest.add(sku, metadata=notes(8))
    expect(account.client.post(f"{guest.path}/merge"), 422, "cart_full")
    assert (own.quantities(), guest.quantities()) == ([1] * 8, [1, 1])


def test_edits_through_two_replicas_all_count(shop):
    sku = shop.new_sku(stock=None)
    cart = Cart(shop.buyer)
    cart.add(sku)
    with shop.scaled("cart", 2), ThreadPoolExecutor(16) as pool:
        replicas = [shop.direct("cart", number) for number in (1, 2)]
        for replica in replicas:
            del replica.headers["Authorization"]

        def add_one(turn):
            line = {"sku": sku, "quantity": 1}
            return expect(replicas[turn % 2].post(f"{cart.path}/lines", json=line))["version"]

        assert sorted(pool.map(add_one, range(100))) == list(range(3, 103))
    assert cart.quantities() == [101]


def test_what_cannot_be_bought_is_flagged_not_dropped(shop):
    withdrawn, scarce, coupon = shop.new_sku(), shop.new_sku(price=700, stock=5), unique()
    put(shop, f"coupons/{coupon}", amount=100)
    cart = Cart(shop.buyer)
    cart.add(withdrawn)
    cart.add(scarce, 3)
    assert cart.choose(coupon=f" {coupon.upper()} ")["quote"]["total"] == 3000
    eventually(lambda: cart.read()["can_be_ordered"])

    assert shop.admin.delete(f"/admin/v1/prices/{withdrawn}").ok
    assert shop.admin.delete(f"/admin/v1/coupons/{coupon}").ok
    put(shop, f"stock/{scarce}", on_hand=2)
    eventually(lambda: cart.flags() == ["not_for_sale", "out_of_stock"] and cart.total() == 2100)
    assert [flag["code"] for flag in cart.read()["flags"]] == ["coupon_unavailable"]
    assert cart.choose(coupon="")["flags"] == []

    first_price = shop.events("pricing.rules", f"sku:{withdrawn}")[0]
    replay(shop, first_price, f"version:rule:sku:{withdrawn}")
    assert cart.flags()[0] == "not_for_sale"


def test_a_campaign_starts_and_ends_without_a_message(shop):
    sku = shop.new_sku(price=10000)
    cart = Cart(shop.buyer)
    cart.add(sku)
    start = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=2)
    end = start + timedelta(seconds=2)
    times = {"starts_at": start.isoformat(), "ends_at": end.isoformat()}
    put(shop, f"campaigns/{unique()}", percent=30, skus=[sku], **times)

    def shows_the_price_of_its_moment():
        before, total, after = datetime.now(UTC), cart.total(), datetime.now(UTC)
        assert total == 10000 or (after >= start and before < end)
        return total

    eventually(lambda: shows_the_price_of_its_moment() == 7000)
    eventually(lambda: datetime.now(UTC) >= end)
    assert cart.total() == 10000


def test_a_withdrawn_price_is_not_charged(shop):
    sku = shop.new_sku(price=7000)
    cart = Cart(shop.buyer)
    seen = cart.add(sku)
    put(shop, f"prices/{sku}", price=10000)
    shop.wait_until_orderable(sku, 10000)

    assert expect(order_cart(shop, seen), 409, "price_changed")["quote"]["total"] == 10000
    eventually(lambda: cart.total() == 10000)
    assert shop.stock(sku)["reserved"] == 0


def test_each_buyer_sees_their_own_price_and_cart(shop):
    sku = shop.new_sku(price=1000)
    first, second = new_account(shop, {sku: 700}), new_account(shop, {sku: 500})
    carts = {1000: Cart(shop.buyer), 700: Cart(first.client), 500: Cart(second.client)}
    for price, cart in carts.items():
        cart.add(sku)
        eventually(lambda price=price, cart=cart: cart.total() == price)
    for price in random.Random(1).choices(list(carts), k=20):
        assert carts[price].total() == price

    private = carts[700]
    assert Cart(first.client).id == private.id
    for stranger in (shop.buyer, second.client):
        expect(stranger.get(private.path), 404)
        expect(stranger.post(f"{private.path}/lines", json={"sku": sku, "quantity": 1}), 404)
    expect(second.client.post(f"{private.path}/merge"), 404)
    expect(shop.buyer.with_token("nonsense").get(carts[1000].path), 401, "invalid_session")


def test_merging_adds_up_once_whatever_the_stock(shop):
    sku, other = shop.new_sku(stock=10), shop.new_sku()
    account = new_account(shop)
    own, guest = Cart(account.client), Cart(shop.buyer)
    own.add(sku, 10)
    guest.add(other, 2)
    guest.add(sku, 1)
    expect(shop.buyer.post(f"{guest.path}/merge"), 401)

    first, again = (expect(account.client.post(f"{guest.path}/merge")) for _ in range(2))
    assert (first["id"], first["version"]) == (own.id, again["version"])
    assert own.quantities() == [11, 2]
    eventually(lambda: own.flags() == ["out_of_stock", None])
    expect(shop.buyer.get(guest.path), 404)


def test_an_order_takes_out_its_own_lines_once(shop):
    sku, later = shop.new_sku(), shop.new_sku()
    cart = Cart(shop.buyer)
    ordered = cart.add(sku, 2)
    cart.add(sku, 3)
    cart.add(later)
    order = expect(order_cart(shop, ordered), 201)
    expect(order_cart(shop, ordered), 409, "cart_already_ordered")
    eventually(lambda: cart.quantities() == [3, 1])

    (event,) = shop.events("order.events", order["id"], "OrderPlaced")
    replay(shop, event, f"cart:ordered:{order['id']}")
    assert cart.quantities() == [3, 1]

    expect(order_cart(shop, cart.read()), 201)
    eventually(lambda: cart.quantities() == [])


def test_quote_cart_and_order_agree(shop):
    chance = random.Random(4)
    skus = [
        shop.new_sku(
            price=chance.randint(1000, 99999),
            stock=None,
            per=chance.choice([1, 3, 100]),
            tax_rate=chance.choice([0, 1, 12.5, 20]),
            tiers=[{"from": 50, "price": chance.randint(500, 999)}],
            options=PAPERS,
        )
        for _ in range(3)
    ]
    coupons = ["", unique(), unique()]
    put(shop, f"coupons/{coupons[1]}", percent=12.5)
    put(shop, f"coupons/{coupons[2]}", amount=199)
    account = new_account(shop, {skus[0]: 777})

    for turn in range(8):
        token = account.token if turn == 7 else None
        cart = Cart(account.client if token else shop.buyer)
        for sku in chance.choices(skus, k=4):
            paper = chance.choice(list(PAPERS["paper"]))
            cart.add(sku, chance.randint(10, 99), options={"paper": paper})
        coupon = chance.choice(coupons)
        cart.choose(coupon=coupon, country="TR")

        def agreed(cart=cart, coupon=coupon, token=token):
            seen = cart.read()
            basket = {"lines": lines_of(seen), "coupon": coupon, "country": "TR"}
            assert expect(cart.client.post("/v1/quotes", json=basket)) == seen["quote"]
            return seen["quote"], expect(order_cart(shop, seen, coupon=coupon, token=token), 201)

        quote, order = eventually(agreed)
        assert {key: order[key] for key in quote} == quote


def test_a_lost_copy_is_read_again(shop):
    sku = shop.new_sku(price=1234)
    cart = Cart(shop.buyer)
    cart.add(sku)
    eventually(lambda: cart.read()["can_be_ordered"])
    shop.redis().delete("cart:copy")
    eventually(lambda: cart.read()["can_be_ordered"])
    assert cart.total() == 1234


def test_without_redis_guests_buy_and_accounts_wait(shop):
    sku = shop.new_sku(price=1000)
    account = new_account(shop, {sku: 700})
    cart = Cart(account.client)
    cart.add(sku)
    eventually(lambda: cart.total() == 700)
    group = shop.redis().hget("cart:copy", "generation")
    quote = f"/v1/quote?sku={sku}&quantity=1"

    with shop.stopped("redis"):
        assert expect(shop.buyer.get(quote))["total"] == 1000
        assert shop.place_order(sku)["total"] == 1000
        expect(account.client.get(quote), 503)
        expect(account.client.get(cart.path), 503)
        expect(shop.checkout(sku, token=account.token, expected_total=1000), 503)
        put(shop, f"prices/{sku}", price=1100)

    assert eventually(cart.total) == 700
    eventually(lambda: expect(account.client.get(quote))["total"] == 700)
    eventually(lambda: shop.redis().hget("cart:copy", "generation") != group)
    eventually(lambda: Cart(shop.buyer).add(sku)["quote"]["total"] == 1100)


def test_only_customer_writes_sessions_and_nothing_evicts_them(shop):
    assert shop.redis().config_get("maxmemory-policy") == {"maxmemory-policy": "noeviction"}
    assert shop.redis().config_get("appendonly") == {"appendonly": "yes"}
    with pytest.raises(redis.exceptions.NoPermissionError):
        shop.redis(user="cart").hset("session:forged", "email", "a@example.com")
    with pytest.raises(redis.exceptions.NoPermissionError):
        shop.redis(user="customer").hgetall("cart:copy")


def test_default_options_reach_the_warehouse_and_the_cart_is_still_emptied(shop):
    sku = shop.new_sku(options=PAPERS, defaults={"paper": "gloss"})
    cart = Cart(shop.buyer)
    cart.add(sku)
    order = shop.place_order(sku, cart_id=cart.id)
    shipment = eventually(lambda: expect(shop.admin.get(f"/admin/v1/shipments/{order['id']}")))
    assert shipment["lines"][0]["options"] == {"paper": "gloss"}
    eventually(lambda: cart.quantities() == [])
