"""Checkout by signed-in buyers."""

from harness import eventually, expect, unique
from ordering import labelled_order


def sign_in(shop, **terms):
    login = {"email": f"{unique('account')}@example.com", "password": unique("password")}
    customer = expect(shop.buyer.post("/v1/customers", json=login), 201)
    if terms:
        expect(shop.admin.patch(f"/admin/v1/customers/{customer['id']}", json=terms))
    return shop.buyer.post("/v1/sessions", json=login).json()["token"]


def test_an_account_pays_its_own_price_by_invoice_and_reads_its_own_order(shop):
    sku, price_list = shop.new_sku(price=1000), unique("list")
    prices = {"prices": {sku: {"price": 700}}}
    assert shop.admin.put(f"/admin/v1/price-lists/{price_list}", json=prices).ok
    approved = sign_in(shop, price_list=price_list, may_pay_by_invoice=True)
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
