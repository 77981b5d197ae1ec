"""The sandbox by itself, through Stripe's and EasyPost's own clients and Python's smtplib."""

import os
import queue
import smtplib
import socket
import subprocess
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor, as_completed
from email.message import EmailMessage
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, quote, urlsplit
from xml.etree import ElementTree

import easypost
import pytest
import requests
import stripe
from harness import PAZAR, eventually, expect

stripe.enable_telemetry = False

ADDRESS = {
    "name": "Ayşe <b>",
    "street1": "Sokak 1",
    "city": "İzmir",
    "zip": "35000",
    "country": "TR",
}


class WebhookHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status = self.server.refusals.pop() if self.server.refusals else 200
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()
        if status == 200:
            self.server.deliveries.put((self.path, self.headers, body))

    def log_message(self, *arguments):
        pass


class Sandbox:
    def __init__(self, folder, receiver):
        self.receiver = receiver
        self.journal = folder / "journal"
        with (
            socket.create_server(("127.0.0.1", 0)) as a,
            socket.create_server(("127.0.0.1", 0)) as b,
        ):
            self.port, self.smtp_port = a.getsockname()[1], b.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.stripe = self.stripe_client("sk_test_right")
        self.carrier = easypost.EasyPostClient("EZTK_right", api_base=f"{self.url}/v2")
        self.command = [
            PAZAR.with_name("pazar-sandbox"),
            f"--listen=127.0.0.1:{self.port}",
            f"--smtp-listen=127.0.0.1:{self.smtp_port}",
            f"--data-file={self.journal}",
            f"--shop-url=http://127.0.0.1:{receiver.server_port}",
            "--stripe-key=sk_test_right",
            "--stripe-webhook-secret=whsec_payments",
            "--easypost-key=EZTK_right",
            "--easypost-webhook-secret=sécret",
        ]

    def stripe_client(self, key):
        return stripe.StripeClient(key, base_addresses={"api": self.url}, max_network_retries=0).v1

    def start(self):
        env = {name: value for name, value in os.environ.items() if not name.startswith("PAZAR_")}
        self.process = subprocess.Popen(self.command, env=env)
        eventually(self.is_ready)

    def is_ready(self):
        try:
            return self.get("/readyz").json() == {"ready": True, "consuming": True}
        except requests.ConnectionError:
            return False

    def kill(self):
        self.process.kill()
        self.process.wait()

    def get(self, path):
        return requests.get(self.url + path, timeout=30)

    def ledger(self, order):
        return expect(self.get(f"/ledger?order={order}"), 200)

    def faults(self, **faults):
        expect(requests.put(f"{self.url}/faults", json=faults, timeout=30), 200)

    def authorize(self, order, method="pm_card_visa", key=None, **changes):
        parameters = {"amount": 5000, "currency": "try", "payment_method": method, "confirm": True}
        parameters |= {"capture_method": "manual", "metadata": {"order_id": order}} | changes
        return self.stripe.payment_intents.create(parameters, {"idempotency_key": key})

    def shipment(self, order, **address):
        return self.carrier.shipment.create(
            reference=order,
            to_address=ADDRESS | address,
            from_address=ADDRESS,
            parcel={"weight": 3.5},
        )

    def label(self, order):
        shipment = self.shipment(order)
        return self.carrier.shipment.buy(shipment.id, rate=shipment.lowest_rate())

    def mail(self, order, to="ayse@example.com", subject="Hello", text="Hello"):
        message = EmailMessage()
        message["From"], message["To"], message["Subject"] = "shop@example.com", to, subject
        message["Message-ID"], message["X-Pazar-Order"] = f"<{order}@example.com>", order
        message.set_content(text, cte="quoted-printable")
        message.add_alternative("<p>Markup</p>", subtype="html")
        with smtplib.SMTP("127.0.0.1", self.smtp_port, "localhost", timeout=30) as server:
            server.send_message(message)

    def next_webhook(self):
        return self.receiver.deliveries.get(timeout=30)


@pytest.fixture(scope="module")
def running_sandbox(tmp_path_factory):
    with HTTPServer(("127.0.0.1", 0), WebhookHandler) as receiver:
        receiver.deliveries, receiver.refusals = queue.Queue(), []
        threading.Thread(target=receiver.serve_forever, daemon=True).start()
        sandbox = Sandbox(tmp_path_factory.mktemp("sandbox"), receiver)
        try:
            sandbox.start()
            yield sandbox
        finally:
            sandbox.process.terminate()
            receiver.shutdown()
        assert sandbox.process.wait(30) == 0


@pytest.fixture
def sandbox(running_sandbox):
    yield running_sandbox
    running_sandbox.faults()


@pytest.fixture
def order():
    return str(uuid.uuid4())


def refusal(kind, call, *arguments, **keywords):
    with pytest.raises(kind) as raised:
        call(*arguments, **keywords)
    return raised.value


def test_a_payment_is_authorised_captured_and_refunded(sandbox, order):
    intents, refunds = sandbox.stripe.payment_intents, sandbox.stripe.refunds
    intent = sandbox.authorize(order, confirm=False)
    assert (intent.status, intent.latest_charge) == ("requires_confirmation", None)
    assert intents.confirm(intent.id).amount_capturable == 5000
    refusal(stripe.InvalidRequestError, refunds.create, {"payment_intent": intent.id})
    assert intents.capture(intent.id).amount_received == 5000

    first = refunds.create({"payment_intent": intent.id, "amount": 4900, "metadata": {"n": "ı&="}})
    refusal(
        stripe.InvalidRequestError, refunds.create, {"payment_intent": intent.id, "amount": 101}
    )
    rest = refunds.create({"payment_intent": intent.id})
    assert (rest.status, rest.amount) == ("succeeded", 100)
    assert refunds.retrieve(first.id).metadata["n"] == "ı&="
    pages = refunds.list({"payment_intent": intent.id, "limit": 1})
    assert [refund.id for refund in pages.auto_paging_iter()] == [rest.id, first.id]

    charge = intents.retrieve(intent.id, {"expand": ["latest_charge"]}).latest_charge
    assert (charge.amount_refunded, charge.refunded) == (5000, True)
    sums = {"amount": 5000, "captured": 5000, "refunded": 5000}
    assert sandbox.ledger(order)["payments"] == [
        {"id": intent.id, "order": order, "status": "succeeded"} | sums
    ]


def test_a_hold_is_cancelled_or_captured_but_not_both(sandbox, order):
    intents = sandbox.stripe.payment_intents
    cancelled, captured = sandbox.authorize(order), sandbox.authorize(order)
    assert intents.cancel(cancelled.id, {"cancellation_reason": "abandoned"}).status == "canceled"
    intents.capture(captured.id)
    for intent in (cancelled, captured):
        for call in (intents.capture, intents.cancel, intents.confirm):
            error = refusal(stripe.InvalidRequestError, call, intent.id)
            assert error.code == "payment_intent_unexpected_state"
    assert [row["captured"] for row in sandbox.ledger(order)["payments"]] == [0, 5000]


@pytest.mark.parametrize(
    ("change", "parameter", "code"),
    [
        ({"amount": 100_000_000}, "amount", "amount_too_large"),
        ({"amount": 0}, "amount", "parameter_invalid_integer"),
        ({"currency": "lira"}, "currency", None),
        ({"method": "pm_card_unheard_of"}, "payment_method", "resource_missing"),
        ({"colour": "red"}, "colour", "parameter_unknown"),
        ({"return_url": "https://shop.example/\r\nX: y"}, "return_url", "url_invalid"),
    ],
)
def test_a_bad_parameter_is_named_and_leaves_the_key_unused(
    sandbox, order, change, parameter, code
):
    error = refusal(stripe.InvalidRequestError, sandbox.authorize, order, key=order, **change)
    assert (error.http_status, error.param, error.code) == (400, parameter, code)
    assert sandbox.ledger(order)["payments"] == []
    assert sandbox.authorize(order, key=order).status == "requires_capture"


def test_keys_are_checked(sandbox, order):
    intent = sandbox.authorize(order)
    stranger = sandbox.stripe_client("sk_test_wrong")
    refusal(stripe.AuthenticationError, stranger.payment_intents.retrieve, intent.id)
    url = f"{sandbox.url}/v1/payment_intents/{intent.id}"
    expect(requests.get(url, auth=("sk_test_right", ""), timeout=30), 200)
    expect(requests.get(url, auth=("EZTK_right", ""), timeout=30), 401)
    expect(sandbox.get("/v2/shipments/shp_1"), 401)


def test_an_idempotency_key_replays_even_a_decline(sandbox, order):
    declined = "pm_card_visa_chargeDeclined"
    first, again = (
        refusal(stripe.CardError, sandbox.authorize, order, declined, order) for _ in "12"
    )
    assert (first.http_status, first.code) == (402, "card_declined")
    assert first.error.payment_intent.status == "requires_payment_method"
    assert (again.json_body, again.headers["Idempotent-Replayed"]) == (first.json_body, "true")
    refusal(stripe.IdempotencyError, sandbox.authorize, order, key=order)
    assert len(sandbox.ledger(order)["payments"]) == 1


def test_the_twin_of_a_stalled_call_is_refused_and_clearing_the_stall_ends_it(sandbox, order):
    sandbox.faults(payment={"delay_ms": 60_000})
    with ThreadPoolExecutor() as pool:
        calls = as_completed([pool.submit(sandbox.authorize, order, key=order) for _ in "12"])
        assert next(calls).exception().http_status == 409
        assert sandbox.ledger(order)["payments"] == []
        sandbox.faults()
        assert next(calls).result().status == "requires_capture"


def test_the_cards_that_fail_late(sandbox, order):
    intents = sandbox.stripe.payment_intents
    lapsed = sandbox.authorize(order, "pm_card_captureFails")
    error = refusal(stripe.InvalidRequestError, intents.capture, lapsed.id)
    assert error.error.payment_intent.status == "canceled"

    taken = sandbox.authorize(order, "pm_card_captureThen500")
    for _ in "12":
        error = refusal(
            stripe.APIError, intents.capture, taken.id, None, {"idempotency_key": order}
        )
        assert error.http_status == 500

    kept = sandbox.authorize(order, "pm_card_refundFails", capture_method="automatic")
    assert sandbox.stripe.refunds.create({"payment_intent": kept.id}).status == "failed"

    rows = [
        (row["status"], row["captured"], row["refunded"])
        for row in sandbox.ledger(order)["payments"]
    ]
    assert rows == [("canceled", 0, 0), ("succeeded", 5000, 0), ("succeeded", 5000, 0)]


def next_stripe_event(sandbox):
    path, headers, body = sandbox.next_webhook()
    assert path == "/webhooks/payment"
    return stripe.Webhook.construct_event(body, headers["Stripe-Signature"], "whsec_payments")


def test_a_passed_challenge_returns_the_browser_and_tells_the_shop_until_it_listens(sandbox, order):
    back = "https://shop.example/done?a=1#top"
    intent = sandbox.authorize(order, "pm_card_authenticationRequired", return_url=back)
    page = intent.next_action.redirect_to_url.url
    assert "value=pass" in requests.get(page, timeout=30).text
    expect(requests.post(page, {"result": "maybe"}, timeout=30), 422)

    sandbox.receiver.refusals += [503, 500]
    answer = requests.post(page, {"result": "pass"}, allow_redirects=False, timeout=30)
    location = urlsplit(answer.headers["Location"])
    assert (answer.status_code, location.path, location.fragment) == (303, "/done", "top")
    assert parse_qs(location.query)["payment_intent"] == [intent.id]

    event = next_stripe_event(sandbox)
    assert event.type == "payment_intent.amount_capturable_updated"
    assert (event.data.object.id, event.data.object.status) == (intent.id, "requires_capture")
    expect(requests.post(page, {"result": "fail"}, timeout=30), 409)


def test_a_failed_challenge_holds_nothing(sandbox, order):
    intent = sandbox.authorize(order, "pm_card_authenticationRequired")
    page = intent.next_action.use_stripe_sdk["stripe_js"]
    assert requests.post(page, {"result": "fail"}, timeout=30).status_code == 200
    event = next_stripe_event(sandbox)
    assert event.type == "payment_intent.payment_failed"
    assert event.data.object.last_payment_error.code == "payment_intent_authentication_failure"
    assert sandbox.ledger(order)["payments"][0]["status"] == "requires_payment_method"


def test_a_label_is_bought_once_and_voided_once(sandbox, order):
    shipments = sandbox.carrier.shipment
    shipment = sandbox.shipment(order)
    assert (shipment.postage_label, sandbox.ledger(order)["labels"]) == (None, [])
    bought = shipments.buy(shipment.id, rate=shipment.lowest_rate())
    assert bought.selected_rate.rate == "5.93"
    label = ElementTree.fromstring(requests.get(bought.postage_label.label_url, timeout=30).content)
    assert {bought.tracking_code, ADDRESS["name"]} <= set(label.itertext())

    error = refusal(easypost.errors.ApiError, shipments.buy, shipment.id, rate=shipment.rates[0])
    assert (error.http_status, error.code) == (422, "SHIPMENT.POSTAGE.EXISTS")
    assert [row["status"] for row in sandbox.ledger(order)["labels"]] == ["bought"]

    assert shipments.refund(shipment.id).refund_status == "submitted"
    assert shipments.retrieve(shipment.id).refund_status == "refunded"
    assert refusal(easypost.errors.ApiError, shipments.refund, shipment.id).http_status == 422
    assert [row["status"] for row in sandbox.ledger(order)["labels"]] == ["voided"]


def test_an_undeliverable_address_is_refused(sandbox, order):
    error = refusal(easypost.errors.ApiError, sandbox.shipment, order, zip="00000")
    assert (error.http_status, error.code) == (422, "ADDRESS.VERIFY.FAILURE")


def test_tracking_sends_a_signed_webhook(sandbox, order):
    def track(status):
        return requests.post(
            f"{sandbox.url}/tracking", json={"order": order, "status": status}, timeout=30
        )

    expect(track("delivered"), 404)
    shipment = sandbox.label(order)
    expect(track("teleported"), 422)
    expect(track("delivered"), 200)

    path, headers, body = sandbox.next_webhook()
    event = easypost.util.validate_webhook(body, headers, "sécret")
    assert (path, event["description"]) == ("/webhooks/carrier", "tracker.updated")
    assert (event["result"]["shipment_id"], event["result"]["status"]) == (shipment.id, "delivered")
    assert sandbox.carrier.tracker.retrieve(shipment.tracker.id).status == "delivered"


def test_mail_is_listed_and_readable(sandbox, order):
    subject = "Siparişiniz <b>alındı</b>: " + "ışıklı tabela, " * 8 + "teşekkürler"
    text = ".\n..İki nokta = " + "çok uzun " * 20 + "satır\n"
    sandbox.mail(order, subject=subject, text=text)
    message_id = f"<{order}@example.com>"
    assert sandbox.ledger(order)["mails"] == [
        {"order": order, "to": "ayse@example.com", "subject": subject, "message_id": message_id}
    ]
    assert f"X-Pazar-Order: {order}" in sandbox.get(f"/mails/{quote(message_id)}").text
    assert sandbox.get(f"/mails/{order}@example.com/text").text.splitlines() == text.splitlines()
    assert "Siparişiniz &lt;b&gt;alındı" in sandbox.get("/mails").text

    error = refusal(smtplib.SMTPRecipientsRefused, sandbox.mail, order, to="refused@example.com")
    assert error.recipients["refused@example.com"][0] == 550


@pytest.mark.parametrize(("fault", "status"), [("error_rate", 503), ("rate_limit_rate", 429)])
def test_an_injected_error_does_no_work(sandbox, order, fault, status):
    sandbox.faults(payment={fault: 1}, carrier={fault: 1.0}, mail={fault: 1})
    assert refusal(stripe.StripeError, sandbox.authorize, order, key=order).http_status == status
    assert refusal(easypost.errors.ApiError, sandbox.shipment, order).http_status == status
    assert refusal(smtplib.SMTPDataError, sandbox.mail, order).smtp_code == 451
    assert sandbox.ledger(order) == {"payments": [], "labels": [], "mails": []}
    sandbox.faults()
    assert sandbox.authorize(order, key=order).status == "requires_capture"


def test_a_lost_reply_does_the_work(sandbox, order):
    shipment = sandbox.shipment(order)
    sandbox.faults(
        **{provider: {"lose_reply_rate": 1} for provider in ("payment", "carrier", "mail")}
    )
    refusal(stripe.APIConnectionError, sandbox.authorize, order)
    refusal(
        easypost.errors.HttpError, sandbox.carrier.shipment.buy, shipment.id, rate=shipment.rates[0]
    )
    refusal(smtplib.SMTPServerDisconnected, sandbox.mail, order)
    assert [len(rows) for rows in sandbox.ledger(order).values()] == [1, 1, 1]


@pytest.mark.parametrize("faults", [{"payment": {"error_rate": 1.5}}, {"bank": {}}])
def test_bad_faults_are_refused(sandbox, faults):
    expect(requests.put(f"{sandbox.url}/faults", json=faults, timeout=30), 422)


def test_the_ledger_and_keys_survive_a_kill_in_the_middle_of_a_write(sandbox, order):
    before = sandbox.get("/ledger/totals").json()
    intent = sandbox.authorize(order, key=order, capture_method="automatic")
    sandbox.label(order)
    sandbox.mail(order)
    ledger = sandbox.get("/ledger").json()

    sandbox.kill()
    with sandbox.journal.open("ab") as journal:
        journal.write(b"\x40\x00\x00\x00half an entry")
    sandbox.start()
    assert sandbox.authorize(order, key=order, capture_method="automatic").id == intent.id
    assert sandbox.get("/ledger").json() == ledger

    sandbox.mail(order)
    sandbox.kill()
    sandbox.start()
    after = sandbox.get("/ledger/totals").json()
    growth = {"captured_payments": 1, "captured_amount": 5000, "labels_bought": 1, "mails": 2}
    assert {name: after[name] - before[name] for name in growth} == growth


def test_a_file_that_is_not_its_own_to_write_is_left_alone(sandbox, tmp_path):
    other = tmp_path / "notes.txt"
    other.write_text("Not a journal")
    for path, cause in ((other, "not a sandbox journal"), (sandbox.journal, "another sandbox")):
        command = [*sandbox.command, f"--data-file={path}"]
        second = subprocess.run(command, capture_output=True, timeout=30)
        assert second.returncode == 1
        assert cause in second.stderr.decode()
    assert other.read_text() == "Not a journal"
