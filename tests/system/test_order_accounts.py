"""Checkout by signed-in buyers. Their sessions are written as the customer service would."""

import hashlib
import secrets
import time
import uuid

from harness import eventually, expect, unique
from ordering import labelled_order


def sign_in(shop, **account):
    customer_id = str(uuid.uuid4())
    token = f"ses_{customer_id}_{secrets.token_hex(24)}"
    field = "token:" + hashlib.blake2b(token.encode(), digest_size=16).hexdigest()
    expiry = int((time.time() + 3600) * 1000)
    with shop.redis() as sessions:
        sessions.hset(
            f"session:{customer_id}", mapping={field: expiry, "email": "a@b.co"} | account
        )
        sessions.expire(f"session:{customer_id}", 3600)
    return token


def test_an_account_pays_its_own_price_by_invoice_and_reads_its_own_order(shop):
    sku, price_list = shop.new_sku(price=1000), unique("list")
    prices = {"prices": {sku: {"price": 700}}}
    assert shop.admin.put(f"/admin/v1/price-lists/{price_list}", json=prices).ok
    approved = sign_in(shop, price_list=price_list, may_pay_by_invoice=1)
    other = sign_in(shop)
    shop.wait_until_orderable(sku, 700, token=approved)
    shop.wait_until_orderable(sku, 1000, token=other)

    expect(shop.checkout(sku, payment_method="invoice", token=other), 422, "invalid_field")
    order = labelled_order(shop, sku, payment_method="invoice", expected_total=700, token=approved)
    assert shop.ledger(order["id"])["payments"] == []

    path = f"/v1/orders/{order['id']}"
    assert expect(shop.buyer.with_token(approved).get(path))["payment_kind"] == "invoice"
    expect(shop.buyer.with_token(other).get(path), 404)


def test_an_account_is_never_taken_for_a_guest_and_guests_need_no_redis(shop):
    body, token = shop.checkout_body(shop.new_sku()), sign_in(shop)
    expect(shop.checkout(body, token=token[:-4] + "zzzz"), 401, "invalid_session")
    with shop.stopped("redis"):
        expect(shop.checkout(body, token=token), 503)
        assert shop.order(expect(shop.checkout(body), 201))["total"] == body["expected_total"]
    eventually(lambda: expect(shop.checkout(body, token=token), 201))
