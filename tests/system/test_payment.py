"""The payment service against a provider that stalls, errs, forgets and repeats itself."""

import hashlib
import hmac
import json
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import eventually, expect, unique
from provider_relay import Answer, Call, dead_letters, relayed, wait_until_idle

SECRET = "whsec_of_the_tests"
PRICE = 10_000
CREATE = "POST /v1/payment_intents$"
CONFIRM = "POST .*/confirm"
CAPTURE = "POST .*/capture"
REFUND = "POST /v1/refunds"


@pytest.fixture(scope="module")
def standing_relay(session_shop):
    with relayed(session_shop, "payment", "stripe", SECRET) as relay:
        yield relay


@pytest.fixture(scope="module")
def sku(session_shop):
    return session_shop.new_sku(price=PRICE, stock=None)


@pytest.fixture
def relay(shop, standing_relay):
    wait_until_idle(shop, "payment")
    standing_relay.clear()
    yield standing_relay
    standing_relay.clear()


def authorize(shop, order_id, method="pm_card_visa"):
    body = {"order_id": order_id, "amount": PRICE, "currency": "TRY", "payment_method": method}
    return shop.direct("payment").post("/internal/authorize", json=body)


def void(shop, order_id):
    expect(shop.direct("payment").post("/internal/void", json={"order_id": order_id}))


def wait_for_ledger(shop, order_id, **wanted):
    def agrees():
        payments = shop.ledger(order_id)["payments"]
        assert [{name: each[name] for name in wanted} for each in payments] == [wanted]
        return True

    eventually(agrees)


def payment_of(shop, order):
    return expect(shop.admin.get(f"/admin/v1/payments/{order['id']}"))


def event_types(shop, order):
    """Without the repeats that a relay may make."""
    return list(
        {event.id: event.type for event in shop.events("payment.events", order["id"])}.values()
    )


def paid_order(shop, sku, **fields):
    order = shop.place_order(sku, **fields)
    shop.wait_for_status(order, "paid")
    return order


def refund(shop, order, amount):
    path = f"/admin/v1/orders/{order['id']}/refunds"
    key = {"Idempotency-Key": unique("refund")}
    expect(shop.admin.post(path, json={"amount": amount}, headers=key), 202)


def cancel(shop, order):
    expect(shop.admin.post(f"/admin/v1/orders/{order['id']}/cancel"), 202)
    shop.wait_for_status(order, "cancelled")


def wait_for_refunded(shop, order, amount):
    eventually(lambda: shop.order(order)["refunded"] == amount)
    wait_for_ledger(shop, order["id"], refunded=amount)


def send_webhook(shop, kind, order_id, secret=SECRET, age=0):
    body = json.dumps({"type": kind, "data": {"object": {"metadata": {"order_id": order_id}}}})
    sent_at = int(time.time()) - age
    digest = hmac.new(secret.encode(), f"{sent_at}.{body}".encode(), hashlib.sha256).hexdigest()
    headers = {"Stripe-Signature": f"t={sent_at},v1={digest}", "Content-Type": "application/json"}
    return shop.buyer.post("/webhooks/payment", data=body, headers=headers)


def answer_challenge(shop, order, result):
    intent = payment_of(shop, order)["provider_id"]
    page = shop.sandbox.post(f"/challenge/{intent}", data={"result": result}, allow_redirects=False)
    assert page.ok, page.text


def first_key_is_spent():
    """Answers 500 to the first key that it meets, for ever, without doing the work."""
    spent = []

    def script(call):
        key = call.headers["Idempotency-Key"]
        if not spent:
            spent.append(key)
            return Answer(500)
        return (
            Answer(500, headers={"Idempotent-Replayed": "true"}) if key in spent else call.forward()
        )

    return script


def test_the_shop_describes_itself(shop):
    profile = expect(shop.buyer.get("/v1/shop"))
    assert profile["public_key"].startswith("pk_")
    assert len(profile["currency"]) == 3
    assert {"name", "currency_digits", "time_zone", "language", "prices_include_tax"} < set(profile)


def test_an_order_costs_three_calls(shop, relay, sku):
    order = paid_order(shop, sku)
    payment = payment_of(shop, order)

    assert (payment["status"], payment["captured"]) == ("captured", PRICE)
    assert [call.path.split("/")[-1] for call in relay.calls] == [
        "payment_intents",
        "confirm",
        "capture",
    ]
    expect(shop.buyer.get(f"/admin/v1/payments/{order['id']}"), 401)
    expect(shop.admin.get(f"/admin/v1/payments/{uuid.uuid4()}"), 404)


@pytest.mark.parametrize("method", ["pm_card_visa_chargeDeclined", "pm_none&confirm=true"])
def test_a_bad_card_is_declined_every_time(shop, method):
    order_id = unique()
    for _ in range(2):
        answer = expect(authorize(shop, order_id, method))
        assert answer["result"] == "declined"
        assert answer["reason"]


def test_lost_replies_hold_and_charge_once(shop, relay, sku):
    for pattern in (CREATE, CONFIRM, CAPTURE):
        relay.stage_once(pattern, Call.lose_reply)
    order = paid_order(shop, sku)
    wait_for_ledger(shop, order["id"], captured=PRICE)


def test_a_void_that_overtakes_its_authorisation_wins(shop, relay):
    order_id = unique()
    void(shop, order_id)
    assert expect(authorize(shop, order_id))["result"] == "declined"
    wait_for_ledger(shop, order_id, status="canceled")
    assert relay.seen(CONFIRM) == []


@pytest.mark.parametrize("is_held", [False, True])
def test_a_confirm_in_flight_leaves_no_hold(shop, relay, is_held):
    order_id = unique()
    with ThreadPoolExecutor() as pool, relay.holding(CONFIRM, after=is_held) as gate:
        call = pool.submit(authorize, shop, order_id)
        gate.wait()
        void(shop, order_id)
        wait_for_ledger(shop, order_id, status="canceled")
    call.result()
    wait_for_ledger(shop, order_id, status="canceled")
    assert expect(authorize(shop, order_id))["result"] == "declined"


def test_a_hold_made_as_the_service_dies_is_lifted(shop, relay, sku):
    with ThreadPoolExecutor() as pool, relay.holding(CONFIRM, after=True) as gate:
        checkout = pool.submit(shop.checkout, sku)
        gate.wait()
        shop.kill("payment")
    expect(checkout.result(), 503)
    order_id = relay.seen(CONFIRM)[0].headers["Idempotency-Key"].split(":")[0]
    wait_for_ledger(shop, order_id, status="canceled")


def test_a_cancel_refused_during_a_confirm_is_tried_again(shop, relay):
    order_id = unique()
    assert expect(authorize(shop, order_id))["result"] == "authorized"
    error = {"error": {"type": "invalid_request_error", "code": "payment_intent_unexpected_state"}}
    relay.stage_once("POST .*/cancel", lambda call: Answer(400, error))
    void(shop, order_id)
    wait_for_ledger(shop, order_id, status="canceled")


def test_an_error_replayed_after_success_is_paid_once(shop, sku):
    order = paid_order(shop, sku, payment_method="pm_card_captureThen500")
    wait_for_ledger(shop, order["id"], status="succeeded", captured=PRICE)
    assert event_types(shop, order) == ["PaymentCaptured"]


def test_a_key_that_replays_an_error_blocks_nothing(shop, relay, sku):
    relay.stage(CAPTURE, first_key_is_spent())
    relay.stage(REFUND, first_key_is_spent())
    order = paid_order(shop, sku)
    refund(shop, order, 700)
    wait_for_refunded(shop, order, 700)


def test_a_refund_is_not_doubled_after_its_key_is_forgotten(shop, relay, sku):
    def forget_key_and_lose_reply(call):
        call.headers["Idempotency-Key"] = unique()
        call.forward()

    order = paid_order(shop, sku)
    relay.stage(REFUND, forget_key_and_lose_reply)
    refund(shop, order, 700)
    wait_for_refunded(shop, order, 700)
    assert len(relay.seen(REFUND)) == 1


def test_a_pending_refund_counts_when_its_webhook_comes(shop, relay, sku):
    order = paid_order(shop, sku)
    relay.stage_once(REFUND, lambda call: Answer(200, call.forward().body | {"status": "pending"}))
    refund(shop, order, 700)
    eventually(lambda: any("provider_id" in each for each in payment_of(shop, order)["refunds"]))
    assert payment_of(shop, order)["refunded"] == 0

    expect(send_webhook(shop, "refund.updated", order["id"]))
    wait_for_refunded(shop, order, 700)


def test_a_failed_refund_returns_nothing(shop, sku):
    order = paid_order(shop, sku, payment_method="pm_card_refundFails")
    refund(shop, order, 700)
    eventually(lambda: event_types(shop, order) == ["PaymentCaptured", "RefundFailed"])
    assert payment_of(shop, order)["refunds"][0]["status"] == "failed"
    wait_for_ledger(shop, order["id"], refunded=0)


def test_a_cancel_refunds_what_is_left(shop, sku):
    order = paid_order(shop, sku)
    refund(shop, order, 700)
    cancel(shop, order)
    wait_for_refunded(shop, order, PRICE)
    last = payment_of(shop, order)["refunds"][-1]
    assert (last["id"], last["amount"]) == ("cancel", PRICE - 700)


def test_a_cancels_refused_refund_is_parked_until_a_replay_returns_the_money(shop, relay, sku):
    order = paid_order(shop, sku)
    error = {"type": "invalid_request_error", "code": "balance_insufficient"}
    relay.stage(REFUND, lambda call: Answer(400, {"error": error}))
    cancel(shop, order)

    def replay():
        wait_until_idle(shop, "payment")
        (letter,) = dead_letters(shop, "payment", order["id"])
        assert letter["code"] == "refund_refused" and "balance_insufficient" in letter["error"]
        expect(shop.direct("payment").post(f"/internal/dead-letters/{letter['id']}/replay"), 204)

    eventually(lambda: dead_letters(shop, "payment", order["id"]))
    replay()
    eventually(lambda: dead_letters(shop, "payment", order["id"]))
    relay.stage(REFUND, Call.forward)
    replay()

    wait_for_refunded(shop, order, PRICE)
    assert len({call.headers["Idempotency-Key"] for call in relay.seen(REFUND)}) == 3
    assert dead_letters(shop, "payment", order["id"]) == []


def test_a_cancel_during_the_capture_refunds(shop, relay, sku):
    with relay.holding(CAPTURE) as gate:
        order = shop.place_order(sku)
        gate.wait()
        cancel(shop, order)
    wait_for_refunded(shop, order, PRICE)


def test_a_capture_that_fails_for_good_cancels_the_order(shop, sku):
    order = shop.place_order(sku, payment_method="pm_card_captureFails")
    shop.wait_for_status(order, "cancelled")
    eventually(lambda: event_types(shop, order) == ["PaymentFailed", "PaymentVoided"])
    assert shop.ledger(order["id"])["labels"] == []


def test_wrong_credentials_are_an_outage(shop, relay, sku):
    def with_wrong_key(call):
        call.headers["Authorization"] = "Bearer sk_wrong"
        return call.forward()

    relay.stage_once(CAPTURE, with_wrong_key)
    order = paid_order(shop, sku)
    assert dead_letters(shop, "payment", order["id"]) == []

    relay.stage(CREATE, with_wrong_key)
    assert "stripe-key" in expect(authorize(shop, unique()), 503)["detail"]
    relay.clear()
    paid_order(shop, sku)


def test_an_outage_opens_the_breaker_and_a_rate_limit_does_not(shop, relay):
    def reaches_provider():
        before = len(relay.calls)
        expect(authorize(shop, unique()), 503)
        return len(relay.calls) > before

    relay.stage(CREATE, lambda call: Answer(429))
    assert all(reaches_provider() for _ in range(20))
    relay.stage(CREATE, lambda call: Answer(500))
    eventually(lambda: not reaches_provider(), interval=0)

    relay.clear()
    eventually(lambda: authorize(shop, unique(), "pm_unknown").ok)


def test_stale_and_repeated_webhooks_leave_a_challenged_order_paid(shop, relay, sku):
    order = shop.place_order(sku, payment_method="pm_card_authenticationRequired")
    assert order["next_action"]["url"] and order["next_action"]["client_secret"]

    # Its word alone neither fails nor places the order.
    for kind in ("payment_intent.payment_failed", "payment_intent.amount_capturable_updated"):
        expect(send_webhook(shop, kind, order["id"]))
    wait_until_idle(shop, "payment")
    assert payment_of(shop, order)["status"] == "requires_action"

    with shop.stopped("order"):
        answer_challenge(shop, order, "pass")
        eventually(lambda: payment_of(shop, order)["status"] == "authorized")
    shop.wait_for_status(order, "paid")
    for kind in ["payment_intent.amount_capturable_updated"] * 3 + [
        "payment_intent.payment_failed"
    ]:
        expect(send_webhook(shop, kind, order["id"]))
    wait_until_idle(shop, "payment")

    assert event_types(shop, order) == ["PaymentAuthorized", "PaymentCaptured"]
    events = shop.events("payment.events", order["id"]) + shop.events("order.events", order["id"])
    assert len({event.headers["correlation_id"] for event in events}) == 1


def test_a_failed_challenge_fails_the_order(shop, sku):
    order = shop.place_order(
        sku,
        payment_method="pm_card_authenticationRequired",
        return_url="https://shop.test/?a=1&b=2",
    )
    assert order["next_action"]["type"] == "redirect_to_url"
    answer_challenge(shop, order, "fail")
    shop.wait_for_status(order, "failed")
    wait_for_ledger(shop, order["id"], status="canceled")


def test_a_webhook_needs_a_fresh_signature(shop, relay):
    kind = "payment_intent.payment_failed"
    expect(shop.buyer.post("/webhooks/payment", json={"type": kind}), 400, "bad_signature")
    expect(send_webhook(shop, kind, unique(), secret="other"), 400, "bad_signature")
    expect(send_webhook(shop, kind, unique(), age=3600), 400, "bad_signature")
    expect(send_webhook(shop, kind, unique()))
    expect(send_webhook(shop, "customer.created", ""))
    assert relay.calls == []
