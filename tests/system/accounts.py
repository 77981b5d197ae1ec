"""Signed-in buyers, for the tests that need them."""

from dataclasses import dataclass
from typing import Any

from harness import Client, Shop, expect, unique

PASSWORD = "correct horse battery"


@dataclass
class Account:
    id: str
    email: str
    token: str
    client: Client


def sign_in(shop: Shop, email: str, password: str = PASSWORD) -> Account:
    credentials = {"email": email, "password": password}
    session = expect(shop.buyer.post("/v1/sessions", json=credentials), 201)
    token = session["token"]
    return Account(session["customer_id"], email, token, shop.buyer.with_token(token))


def set_terms(shop: Shop, account: Account, **terms: Any) -> None:
    expect(shop.admin.patch(f"/admin/v1/customers/{account.id}", json=terms))


def new_account(shop: Shop, prices: dict[str, int] | None = None) -> Account:
    """With `prices`, by SKU, it has a price list of its own."""
    email = f"{unique('account')}@example.com"
    expect(shop.buyer.post("/v1/customers", json={"email": email, "password": PASSWORD}), 201)
    account = sign_in(shop, email)
    if prices:
        name = unique("list")
        body = {"prices": {sku: {"price": price} for sku, price in prices.items()}}
        assert shop.admin.put(f"/admin/v1/price-lists/{name}", json=body).ok
        set_terms(shop, account, price_list=name)
    return account
