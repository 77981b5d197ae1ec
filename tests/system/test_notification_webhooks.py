"""Outgoing webhooks, checked with the Standard Webhooks project's own library."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from harness import eventually, expect
from standardwebhooks import Webhook, WebhookVerificationError

WEBHOOKS = "/admin/v1/webhooks"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.calls.append((body, dict(self.headers)))
        self.server.may_answer.wait()
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, shop, **registration):
        super().__init__(("127.0.0.1", 0), Handler)
        self.shop, self.calls, self.status = shop, [], 204
        self.may_answer = threading.Event()
        self.may_answer.set()
        url = f"http://127.0.0.1:{self.server_port}/hook"
        self.endpoint = expect(shop.admin.post(WEBHOOKS, json={"url": url} | registration), 201)
        self.path = f"{WEBHOOKS}/{self.endpoint['id']}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def events_of(self, order_id):
        webhook = Webhook(self.endpoint["secret"])
        events = [webhook.verify(body, headers) for body, headers in list(self.calls)]
        return [event for event in events if event["data"]["order"]["id"] == order_id]

    def log(self, **query):
        return expect(self.shop.admin.get(f"{self.path}/deliveries", params=query))

    def orders_in_log(self, status, cursor=None):
        page = self.log(status=status, cursor=cursor)
        rest = self.orders_in_log(status, page["next_cursor"]) if page["next_cursor"] else set()
        return rest | {each["order_id"] for each in page["items"]}

    def close(self):
        self.shop.admin.delete(self.path)
        self.may_answer.set()
        self.shutdown()
        self.server_close()


@pytest.fixture(scope="module")
def private_allowed(session_shop):
    with session_shop.settings("notification", webhook_allow_private=True, webhook_timeout="30s"):
        yield


@pytest.fixture
def new_receiver(shop, private_allowed):
    made = []

    def make(**registration):
        made.append(Receiver(shop, **registration))
        return made[-1]

    yield make
    for receiver in made:
        receiver.close()


def test_an_order_arrives_signed_with_its_metadata_at_those_who_want_it(shop, new_receiver):
    everything, cancels = new_receiver(), new_receiver(events=["order.cancelled"])
    metadata = {"artwork": "https://example.com/a.pdf", "note": '=ş "<b>"\nsecond line'}
    order = shop.place_order([{"sku": shop.new_sku(), "quantity": 2, "metadata": metadata}])

    [event] = eventually(lambda: everything.events_of(order["id"]))
    assert event["type"] == "order.placed"
    assert event["data"]["quote"]["lines"][0]["metadata"] == metadata
    assert cancels.log(order_id=order["id"])["items"] == []
    with pytest.raises(WebhookVerificationError):
        Webhook(cancels.endpoint["secret"]).verify(*everything.calls[0])

    assert "whsec_" not in shop.admin.get(WEBHOOKS).text + shop.admin.get(everything.path).text


def test_a_failure_is_retried_under_the_same_id_and_staff_can_send_it_again(shop, new_receiver):
    receiver = new_receiver(events=["order.placed"])
    receiver.status = 500
    order_id = shop.place_order()["id"]
    eventually(lambda: any(each["failures"] for each in receiver.log(order_id=order_id)["items"]))
    receiver.status = 200

    [delivery] = eventually(lambda: receiver.log(status="delivered", order_id=order_id)["items"])
    assert [delivery["attempts"][at]["status"] for at in (0, -1)] == [500, 200]

    expect(shop.admin.post(f"{receiver.path}/deliveries/{delivery['id']}/retry"), 202)
    eventually(lambda: len(receiver.events_of(order_id)) > len(delivery["attempts"]))
    ids = {headers["webhook-id"] for body, headers in receiver.calls if order_id.encode() in body}
    assert ids == {delivery["id"]}


def test_a_receiver_that_hangs_holds_up_no_other(shop, new_receiver):
    hanging, healthy = (new_receiver(events=["order.placed"]) for _ in range(2))
    hanging.may_answer.clear()
    sku = shop.new_sku()
    orders = {shop.place_order(sku)["id"] for _ in range(70)}

    eventually(lambda: orders <= healthy.orders_in_log("delivered"))
    assert orders <= hanging.orders_in_log("pending")

    assert shop.admin.delete(hanging.path).status_code == 204
    hanging.may_answer.set()
    left = "SELECT 1 FROM webhook_deliveries WHERE endpoint_id = %s"
    eventually(lambda: not shop.sql("notification", left, [hanging.endpoint["id"]]))


def test_private_addresses_are_refused_at_registration_and_at_delivery(shop, new_receiver):
    receiver = new_receiver(events=["order.placed"])
    with shop.settings("notification", webhook_allow_private=False):
        refusal = shop.admin.post(WEBHOOKS, json={"url": receiver.endpoint["url"]})
        assert expect(refusal, 422)["errors"][0]["pointer"] == "/url"

        order = shop.place_order()
        failed = eventually(lambda: [each for each in receiver.log()["items"] if each["failures"]])
        assert "not a public address" in failed[0]["attempts"][0]["error"]
        assert receiver.events_of(order["id"]) == []


def test_old_deliveries_are_pruned(shop, new_receiver):
    receiver = new_receiver(events=["order.placed"])
    old, recent = shop.place_order()["id"], shop.place_order()["id"]
    eventually(lambda: {old, recent} <= receiver.orders_in_log("delivered"))
    age = "UPDATE webhook_deliveries SET created_at = now() - interval '15d' WHERE order_id = %s"
    shop.sql("notification", age, [old])

    shop.kill("notification")  # It prunes at its start, and then only once a minute.
    eventually(lambda: old not in receiver.orders_in_log("delivered"))
    assert recent in receiver.orders_in_log("delivered")


def test_a_bad_registration_names_its_field_and_changes_nothing(shop):
    before = expect(shop.admin.get(WEBHOOKS))
    body = {"url": "http://127.0.0.1/hook", "events": ["order.placed", "order.eaten"]}
    assert expect(shop.admin.post(WEBHOOKS, json=body), 422)["errors"][0]["pointer"] == "/events/1"
    expect(shop.buyer.post(WEBHOOKS, json=body), 401)
    expect(shop.admin.delete(f"{WEBHOOKS}/unknown"), 404)
    assert expect(shop.admin.get(WEBHOOKS)) == before
