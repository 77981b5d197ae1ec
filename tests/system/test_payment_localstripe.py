"""The payment service against localstripe, an imitation of Stripe that others wrote."""

import socket
import subprocess
import sys

import pytest
from harness import Client, eventually, expect, unique
from provider_relay import wait_until_idle

KEY = "sk_test_local"

# Its own command listens on every interface, and saves its objects to a shared file.
SERVER = """
import socket, sys
from aiohttp import web
from localstripe import resources, server
resources.Store.dump_to_disk = lambda store: None
web.run_app(server.app, sock=socket.socket(fileno=int(sys.argv[1])), print=None)
"""


@pytest.fixture(scope="module")
def stripe(session_shop):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-c", SERVER, str(listener.fileno())]
        server = subprocess.Popen(command, pass_fds=[listener.fileno()])
        client = Client(f"http://127.0.0.1:{listener.getsockname()[1]}", KEY)
    try:
        expect(client.get("/v1/refunds"))
        wait_until_idle(session_shop, "payment")
        with session_shop.settings("payment", stripe_url=client.url, stripe_key=KEY):
            yield client
            wait_until_idle(session_shop, "payment")
    finally:
        server.kill()
        server.wait()


def intent_of(shop, stripe, order_id):
    payment = expect(shop.admin.get(f"/admin/v1/payments/{order_id}"))
    return expect(stripe.get(f"/v1/payment_intents/{payment['provider_id']}"))


def call(shop, path, order_id, method=None):
    body = {"order_id": order_id}
    if method:
        body |= {"amount": 1250, "currency": "TRY", "payment_method": method}
    return expect(shop.direct("payment").post(f"/internal/{path}", json=body))


def test_it_authorises_and_voids(shop, stripe):
    order_id = unique()
    assert call(shop, "authorize", order_id, "pm_card_visa")["result"] == "authorized"
    intent = intent_of(shop, stripe, order_id)
    assert (intent["status"], intent["amount"]) == ("requires_capture", 1250)
    assert intent["metadata"] == {"order_id": order_id}

    call(shop, "void", order_id)
    eventually(lambda: intent_of(shop, stripe, order_id)["status"] == "canceled")


def test_it_is_declined(shop, stripe):
    assert call(shop, "authorize", unique(), "pm_card_chargeCustomerFail")["result"] == "declined"
    assert call(shop, "authorize", unique(), "pm_unknown")["result"] == "declined"


def test_it_captures_and_refunds(shop, stripe):
    order = shop.place_order(shop.new_sku(price=1250))
    shop.wait_for_status(order, "paid")
    intent = intent_of(shop, stripe, order["id"])
    assert intent["status"] == "succeeded"

    path = f"/admin/v1/orders/{order['id']}"
    key = {"Idempotency-Key": unique()}
    expect(shop.admin.post(f"{path}/refunds", json={"amount": 250}, headers=key), 202)
    expect(shop.admin.post(f"{path}/cancel"), 202)
    eventually(lambda: shop.order(order)["refunded"] == 1250)
    refunds = expect(stripe.get("/v1/refunds", params={"payment_intent": intent["id"]}))["data"]
    assert sorted(refund["amount"] for refund in refunds) == [250, 1000]
