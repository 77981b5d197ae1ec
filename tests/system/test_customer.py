import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from accounts import PASSWORD, new_account, set_terms, sign_in
from harness import eventually, expect, unique


def try_password(shop, email, password):
    return shop.buyer.post("/v1/sessions", json={"email": email, "password": password})


def mails_to(shop, email):
    return [mail for mail in shop.ledger()["mails"] if mail["to"] == email]


def mailed_token(shop, email):
    (mail,) = eventually(lambda: mails_to(shop, email))
    text = shop.sandbox.get(f"/mails/{quote(mail['message_id'], safe='')}/text").text
    return re.search(rf"{re.escape(shop.url)}/#/reset\?token=(\S+)", text)[1]


def confirm(shop, token, password):
    body = {"token": token, "password": password}
    return shop.buyer.post("/v1/password-resets/confirm", json=body)


def points(account):
    return expect(account.client.get("/v1/me"))["points"]


def my_orders(account, **query):
    return expect(account.client.get("/v1/me/orders", params=query))


def test_an_address_has_one_account_however_it_is_typed(shop):
    tail = f"{unique()}@example.com"
    spellings = [f"Işık{tail}", f" IŞIK{tail.upper()} ", f"ışık{tail}", f"İşik{tail}"]

    def register(email, password=PASSWORD):
        return shop.buyer.post("/v1/customers", json={"email": email, "password": password})

    assert expect(register(spellings[0], "short"), 422)["errors"][0]["pointer"] == "/password"
    with ThreadPoolExecutor(4) as pool:
        answers = sorted(pool.map(register, spellings), key=lambda answer: answer.status_code)
    assert [answer.status_code for answer in answers] == [201, 409, 409, 409]
    assert {sign_in(shop, email).id for email in spellings} == {answers[0].json()["id"]}


def test_secrets_are_kept_only_as_hashes(shop):
    account = new_account(shop)
    (row,) = shop.sql("customer", "SELECT state FROM accounts WHERE key = %s", [account.id])
    assert b"$argon2id$" in row["state"]
    stored = f"{row} {shop.redis().hgetall(f'session:{account.id}')} {shop.logs('customer')}"
    assert PASSWORD not in stored
    assert account.token[-48:] not in stored


def test_signing_out_ends_that_session_everywhere_at_once(shop):
    account = new_account(shop)
    other_device = sign_in(shop, account.email)
    me = expect(account.client.get("/v1/me"))
    assert (me["id"], me["email"], me["points"]) == (account.id, account.email, 0)

    expect(account.client.delete("/v1/sessions/current"), 204)
    expect(account.client.get("/v1/me"), 401, "invalid_session")
    expect(account.client.post("/v1/carts"), 401, "invalid_session")
    expect(other_device.client.get("/v1/me"))
    expect(shop.buyer.get("/v1/me"), 401)
    forged = other_device.token[:-8] + "0" * 8
    expect(shop.buyer.with_token(forged).get("/v1/me"), 401)


def test_a_session_ends_at_its_time(shop):
    account = new_account(shop)
    key = f"session:{account.id}"
    (field,) = (name for name in shop.redis().hkeys(key) if name.startswith(b"token:"))
    assert 29 < shop.redis().ttl(key) / 86400 <= 30
    shop.redis().hincrby(key, field, -30 * 86400 * 1000)
    expect(account.client.get("/v1/me"), 401)


def test_guessing_is_throttled_alike_with_and_without_an_account(shop):
    account = new_account(shop)

    def answers(email):
        return [try_password(shop, email, "a wrong guess").json() for _ in range(11)]

    known, unknown = answers(account.email), answers(f"{unique()}@example.com")
    assert known == unknown
    assert [answer["status"] for answer in known] == [401] * 10 + [429]
    locked = try_password(shop, account.email.upper(), PASSWORD)
    expect(locked, 429, "too_many_attempts")
    assert 0 < int(locked.headers["Retry-After"]) <= 900

    expect(shop.buyer.post("/v1/password-resets", json={"email": account.email}), 202)
    expect(confirm(shop, mailed_token(shop, account.email), "a new password"), 204)
    sign_in(shop, account.email, "a new password")


def test_a_reset_link_works_once_and_ends_all_sessions(shop):
    account = new_account(shop)
    stranger = f"{unique()}@example.com"
    asked = [
        shop.buyer.post("/v1/password-resets", json={"email": email})
        for email in (stranger, stranger, stranger, account.email.upper(), stranger)
    ]
    assert [answer.status_code for answer in asked] == [202, 202, 202, 202, 429]
    assert asked[0].text == asked[3].text

    token = mailed_token(shop, account.email)
    expect(confirm(shop, token + "0", "a new password"), 422, "invalid_reset_token")
    expect(confirm(shop, token, "short"), 422, "invalid_field")
    expect(account.client.get("/v1/me"))

    expect(confirm(shop, token, "a new password"), 204)
    expect(account.client.get("/v1/me"), 401)
    expect(confirm(shop, token, "another password"), 422, "invalid_reset_token")
    expect(try_password(shop, account.email, PASSWORD), 401, "invalid_credentials")
    sign_in(shop, account.email, "a new password")
    assert mails_to(shop, stranger) == []


def test_staff_invite_a_business_account(shop):
    email = f"{unique()}@example.com"
    invitation = {"email": email, "price_list": "trade", "may_pay_by_invoice": True}
    expect(shop.buyer.post("/admin/v1/customers", json=invitation), 401)
    invited = expect(shop.admin.post("/admin/v1/customers", json=invitation), 201)
    assert invited | invitation == invited
    expect(try_password(shop, email, PASSWORD), 401)

    expect(confirm(shop, mailed_token(shop, email), PASSWORD), 204)
    assert expect(sign_in(shop, email).client.get("/v1/me")) == invited
    assert expect(shop.admin.get(f"/admin/v1/customers/{invited['id']}")) == invited
    found = expect(shop.admin.get("/admin/v1/customers", params={"email": email.upper()}))
    assert found["items"] == [invited]
    assert len(expect(shop.admin.get("/admin/v1/customers?limit=1"))["items"]) == 1
    expect(shop.admin.patch(f"/admin/v1/customers/{unique()}", json={"price_list": "x"}), 404)
    events = eventually(lambda: shop.events("customer.events", invited["id"])[1:])
    assert events[0].message.price_list == "trade"


def test_new_terms_hold_from_the_next_request(shop):
    sku = shop.new_sku(price=1000)
    account = new_account(shop, {sku: 700})
    path = f"/v1/quote?sku={sku}&quantity=1"
    shop.wait_until_orderable(sku, 700, token=account.token)
    eventually(lambda: expect(account.client.get(path))["total"] == 700)
    by_invoice = {"token": account.token, "payment_method": "invoice", "expected_total": 700}
    expect(shop.checkout(sku, **by_invoice), 422)

    set_terms(shop, account, may_pay_by_invoice=True)
    expect(shop.checkout(sku, **by_invoice), 201)
    set_terms(shop, account, price_list=None)
    assert expect(account.client.get(path))["total"] == 1000
    expect(shop.checkout(sku, **by_invoice), 409, "price_changed")


def test_points_follow_refunds_and_cancels_though_every_event_comes_twice(shop):
    account = new_account(shop)
    order = shop.place_order(shop.new_sku(price=100000), token=account.token)
    eventually(lambda: points(account) == 100)

    refund = {"json": {"amount": 10000}, "headers": {"Idempotency-Key": unique()}}
    expect(shop.admin.post(f"/admin/v1/orders/{order['id']}/refunds", **refund), 202)
    eventually(lambda: points(account) == 90)
    for topic in ("payment.events", "order.events"):
        for event in shop.events(topic, order["id"]):
            shop.redeliver(event)

    expect(account.client.post(f"/v1/orders/{order['id']}/cancel"), 202)
    eventually(lambda: my_orders(account)["items"][0]["refunded"] == 100000)
    eventually(lambda: points(account) == 0)

    def changes():
        events = shop.events("customer.events", account.id, "PointsChanged")
        return [event.message.change for event in events]

    eventually(lambda: len(changes()) >= 3)
    assert changes() == [100, -10, -90]
    assert my_orders(account)["items"][0]["status"] == "cancelled"


def test_my_orders_are_mine_and_newest_first(shop):
    account, neighbour = new_account(shop), new_account(shop)
    sku = shop.new_sku(price=2500)
    shop.place_order(sku, email=account.email)
    ids = [shop.place_order(sku, token=account.token)["id"] for _ in range(3)]
    eventually(lambda: [order["status"] for order in my_orders(account)["items"]] == ["paid"] * 3)

    first = my_orders(account, limit=2)
    rest = my_orders(account, limit=2, cursor=first["next_cursor"])
    assert [order["id"] for order in first["items"] + rest["items"]] == ids[::-1]
    assert not rest["next_cursor"]
    assert (rest["items"][0]["total"], rest["items"][0]["points"]) == (2500, 2)
    assert my_orders(neighbour)["items"] == []
