"""`pazar trace`, `pazar dlq`, `pazar staff` and the overview, as on-call uses them."""

import json
import re
import time
import uuid

import pytest
from accounts import new_account
from harness import ADDRESS, eventually, expect, messages, unique
from harness.topics import new_headers
from kafka import KafkaProducer


def trace(shop, wanted, **query):
    return expect(shop.admin.get(f"/admin/v1/traces/{wanted}", params=query))


def traced_when(shop, wanted, condition):
    def reached():
        report = trace(shop, wanted)
        assert condition(report), json.dumps(report, indent=1)
        return report

    return eventually(reached, interval=0.1)


def settled(shop, wanted):
    return traced_when(shop, wanted, lambda report: report["settled"])


def event_in(report, event_type):
    [event] = [event for event in report["events"] if event["event_type"] == event_type]
    return event


def states(event):
    return {consumer["service"]: consumer["state"] for consumer in event["consumers"]}


def letters(shop, *keys):
    return [letter for letter in shop.cli_json("dlq", "list") if letter["key"] in keys]


def actions(shop, subject):
    return expect(shop.admin.get("/admin/v1/staff-actions", params={"subject": subject}))["items"]


def gauge(shop, name, group, topic):
    pattern = rf'^{name}{{group="{group}",topic="{topic}"}} (\S+)$'
    found = re.search(pattern, shop.direct("trace").get("/metrics").text, re.MULTILINE)
    assert found, f"no {name} for {group}"
    return float(found[1])


@pytest.fixture(scope="module")
def sku(session_shop):
    return session_shop.new_sku(stock=1000)


@pytest.fixture
def staff(shop):
    """A name and its token."""
    member = shop.cli_json("staff", "add", unique("deniz"))
    yield member["name"], member["token"]
    shop.cli("staff", "revoke", member["name"])


def test_a_trace_is_the_causation_tree_from_any_of_its_ids(shop, sku):
    order = shop.place_order(sku)
    report = settled(shop, order["id"])

    chain = [event_in(report, name) for name in ("OrderPlaced", "PaymentCaptured", "LabelCreated")]
    assert [event["depth"] for event in chain] == [0, 1, 2]
    assert [event["causation_id"] for event in chain] == [None, *(e["event_id"] for e in chain[:2])]
    assert event_in(report, "MailSent")["causation_id"] == chain[0]["event_id"]
    assert chain[0]["event_id"] == shop.events("order.events", order["id"])[0].id
    assert states(chain[1]).items() >= {"order": "handled", "shipping": "handled"}.items()
    assert "stock" not in states(chain[0])
    assert chain[0]["payload"]["quote"]["lines"][0]["sku"] == sku
    steps = [(step["service"], step["outcome"]) for step in report["order"]["steps"]]
    assert steps == [("stock", "reserved"), ("payment", "authorized")]
    assert report["waiting_for"] == ["warehouse"]

    for wanted in (order["number"], chain[0]["correlation_id"], chain[2]["event_id"]):
        assert shop.cli_json("trace", wanted)["events"] == report["events"]
    text = shop.cli("trace", order["number"]).stdout
    assert "└─ LabelCreated" in text
    assert text.endswith(
        f"{order['number']} is paid, and waits for the warehouse to dispatch it.\n"
    )


def test_personal_data_is_masked_unless_asked_for(shop, sku):
    email = f"{unique()}@example.com"
    order = shop.place_order(sku, email=email)
    settled(shop, order["id"])

    for options in (["--json"], ["--full"]):
        masked = shop.cli("trace", order["id"], *options).stdout
        revealed = shop.cli("trace", order["id"], "--reveal", *options).stdout
        for personal in (email, ADDRESS["name"], ADDRESS["line1"]):
            assert personal not in masked
            assert personal in revealed


def test_a_failed_checkout_is_traced_apart_from_its_retry(shop, sku):
    headers = {"Correlation-Id": unique()}
    declined = shop.checkout(sku, payment_method="pm_card_visa_chargeDeclined", headers=headers)
    expect(declined, 402)

    report = settled(shop, headers["Correlation-Id"])
    assert report["order"]["steps"][1]["outcome"] == "payment_declined"
    assert event_in(report, "OrderFailed")["payload"]["reason"] == "payment_declined"
    assert report["summary"].endswith("failed with payment_declined, and waits for nothing.")
    assert settled(shop, report["order"]["number"])["events"] == report["events"]

    order = shop.place_order(sku, headers=headers)
    assert "OrderFailed" not in {e["event_type"] for e in settled(shop, order["id"])["events"]}
    both = settled(shop, headers["Correlation-Id"])
    assert {"OrderFailed", "OrderPlaced"} <= {event["event_type"] for event in both["events"]}
    assert both["order"]["id"] == order["id"]


def test_an_open_checkout_is_found_before_it_has_any_event(shop, sku):
    answer = shop.checkout(sku, payment_method="pm_card_authenticationRequired")
    order = expect(answer, 201)

    for wanted in (order["id"], order["number"], answer.headers["Correlation-Id"]):
        report = trace(shop, wanted)
        assert (report["order"]["id"], report["waiting_for"]) == (order["id"], ["buyer"])
        assert "next_action" not in report["order"]


def test_a_customers_id_gives_its_own_events_and_none_of_its_orders(shop):
    account = new_account(shop)
    body = shop.checkout_body(shop.new_sku(price=50_000), email=account.email)
    for _ in range(2):
        headers = {"Idempotency-Key": unique()}
        order = expect(account.client.post("/v1/orders", json=body, headers=headers), 201)
        points = event_in(settled(shop, order["id"]), "PointsChanged")

    report = settled(shop, account.id)
    assert "order" not in report
    kinds = [event["event_type"] for event in report["events"]]
    assert kinds == ["CustomerRegistered", "PointsChanged", "PointsChanged"]
    assert trace(shop, points["event_id"])["order"]["id"] == order["id"]


def test_stopped_followers_are_behind_until_they_return(shop, sku):
    followers = {"cart", "report"}
    with shop.stopped("cart"), shop.stopped("report"):
        order = shop.place_order(sku)
        expected = {"warehouse", *followers}
        report = traced_when(shop, order["id"], lambda it: set(it["waiting_for"]) == expected)
        placed = states(event_in(report, "OrderPlaced"))
        assert {service for service in placed if placed[service] != "handled"} == followers
        lags = expect(shop.admin.get("/admin/v1/overview"))["lags"]
        behind = {lag["group"] for lag in lags if lag["topic"] == "order.events" and lag["events"]}
        assert behind >= followers

    assert settled(shop, order["id"])["waiting_for"] == ["warehouse"]


def test_what_is_not_there_is_named(shop):
    for words, said in [
        (["trace", "no/such' id"], "No order or event"),
        (["dlq", "show", "../x"], "no such dead letter"),
        (["dlq", "replay", "--cause", "nothing"], "no such cause"),
        (["dlq", "discard"], "either ids or --cause"),
        (["dlq", "list", "--service", "nobody"], "no such service"),
        (["staff", "add", "admin"], "admin token"),
        (["staff", "revoke", "nobody"], "no such member"),
    ]:
        result = shop.cli(*words, check=False)
        assert result.returncode != 0
        assert said in result.stderr


def test_with_shipping_stopped_the_order_waits_for_it_and_its_lag_rises(shop, sku):
    settled(shop, shop.place_order(sku)["id"])
    with shop.stopped("shipping"):
        order = shop.place_order(sku)
        shop.wait_for_status(order, "paid")
        report = traced_when(shop, order["id"], lambda it: it["waiting_for"] == ["shipping"])
        assert states(event_in(report, "PaymentCaptured"))["shipping"] == "behind"
        assert "waits for shipping" in shop.cli("trace", order["id"]).stdout.splitlines()[-1]

        series = ("shipping", "payment.events")
        eventually(lambda: gauge(shop, "pazar_consumer_lag_seconds", *series) > 1)
        assert gauge(shop, "pazar_consumer_lag_events", *series) == 1
        services = expect(shop.admin.get("/admin/v1/overview"))["services"]
        [shipping] = [service for service in services if service["name"] == "shipping"]
        assert (shipping["ready"], shipping["lag"]["events"]) == (False, 2)
        assert shipping["version"]

    assert settled(shop, order["id"])["waiting_for"] == ["warehouse"]
    eventually(lambda: gauge(shop, "pazar_consumer_lag_seconds", *series) == 0)


def test_a_malformed_event_does_not_hold_up_2000_good_ones(shop):
    bad, good = str(uuid.uuid4()), [str(uuid.uuid4()) for _ in range(2000)]
    producer = KafkaProducer(bootstrap_servers=shop.env["kafka_brokers"], linger_ms=20)
    payloads = {key: messages.OrderFailed(order_id=key).SerializeToString() for key in good}
    for key, payload in ({bad: b"\xff\xff"} | payloads).items():
        headers = [(name, text.encode()) for name, text in new_headers("OrderFailed").items()]
        producer.send("order.events", payload, key.encode(), headers, partition=0)
    producer.close()

    for service, table in (("stock", "reservations"), ("trace", "events")):
        count = f"SELECT count(*) FROM {table} WHERE key = ANY(%s)"
        eventually(lambda s=service, q=count: shop.sql(s, q, [good])[0]["count"] == 2000)
    report = settled(shop, bad)
    parked = letters(shop, bad)
    try:
        assert {"stock", "payment"} <= {letter["service"] for letter in parked}
        assert "trace" not in {letter["service"] for letter in parked}
        assert all("OrderFailed" in letter["error"] for letter in parked)
        assert parked[0]["error"] in shop.cli("dlq", "list").stdout
        assert shop.cli_json("dlq", "show", parked[0]["id"], "--reveal")["raw"] == "//8="
        assert states(event_in(report, "OrderFailed"))["stock"] == "parked"
        assert report["waiting_for"] == ["on-call"]

        again = shop.cli("dlq", "replay", parked[0]["id"], check=False)
        assert (again.returncode, "failed again" in again.stderr) == (1, True)
    finally:
        shop.cli("dlq", "discard", *(letter["id"] for letter in parked))
    assert letters(shop, bad) == []
    assert states(event_in(trace(shop, bad), "OrderFailed"))["stock"] == "discarded"


def test_a_discarded_event_that_comes_again_stays_discarded(shop):
    key = str(uuid.uuid4())
    poison = shop.publish("shipping.events", key, b"\xff", {"event_type": "CancelRefused"})
    [letter] = eventually(lambda: letters(shop, key))
    shop.cli("dlq", "discard", letter["id"])

    shop.redeliver(poison)
    shop.publish("shipping.events", key, messages.CancelAccepted(order_id=key))
    traced_when(shop, key, lambda it: states(event_in(it, "CancelAccepted"))["order"] != "behind")
    assert letters(shop, key) == []


def test_a_parked_event_is_mended_and_replayed_and_its_order_completes_once(shop, sku, staff):
    name, token = staff
    shop.sql("shipping", "ALTER TABLE shipments ADD CONSTRAINT test CHECK (false) NOT VALID")
    try:
        orders = [shop.place_order(sku) for _ in range(2)]
        ids = [order["id"] for order in orders]
        eventually(lambda: len(letters(shop, *ids)) == 4)
        expect(shop.admin.post(f"/admin/v1/orders/{ids[1]}/cancel"), 202)
        report = traced_when(
            shop, ids[1], lambda it: states(event_in(it, "CancelRequested"))["shipping"] == "held"
        )
        assert "waits for on-call: shipping has parked" in report["summary"]
    finally:
        shop.sql("shipping", "ALTER TABLE shipments DROP CONSTRAINT test")

    causes = {letter["cause"] for letter in letters(shop, *ids)}
    assert len(causes) == 2
    for cause in causes:
        words = ("dlq", "replay", "--cause", cause, "--reason", "constraint dropped")
        assert shop.cli(*words, env={"STAFF_TOKEN": token}).stdout == "Replayed 2.\n"

    assert settled(shop, ids[0])["waiting_for"] == ["warehouse"]
    shop.wait_for_status(orders[1], "cancelled")
    ledger = shop.ledger(ids[0])
    assert [len(ledger[kind]) for kind in ("payments", "labels", "mails")] == [1, 1, 1]
    assert letters(shop, *ids) == []
    done = [(it["by"], it["action"], it["reason"]) for it in actions(shop, ids[0])]
    assert done == [(name, "replay", "constraint dropped")] * 2


def test_odd_events_are_kept_and_pruned_with_the_rest(shop):
    key = unique()
    circle = str(uuid.uuid4())
    day = 24 * 60 * 60 * 1000
    stamp = f"{int(time.time() * 1000) - 31 * day:012x}"
    old = f"{stamp[:8]}-{stamp[8:]}-7000-8000-{uuid.uuid4().hex[:12]}"
    topic = "notification.events"
    shop.publish(topic, key, b"\0", {"event_id": None, "occurred_at": "never"})
    shop.publish(topic, key, b"", {"event_id": circle, "causation_id": circle})
    shop.redeliver(shop.publish(topic, key, b"\xff", {"event_type": "MailSent"}))

    events = settled(shop, key)["events"]
    assert len(events) == 3
    assert all(event["payload_error"] for event in events)

    kept = shop.publish(topic, key, b"")
    shop.publish(topic, key, b"", {"event_id": old})
    settled(shop, key)
    aged = [event["event_id"] for event in events]
    age = "UPDATE events SET stored_at = stored_at - interval '31 days' WHERE event_id = ANY(%s)"
    shop.sql("trace", age, [aged])
    shop.kill("trace")
    traced_when(shop, key, lambda it: [e["event_id"] for e in it["events"]] == [kept.id])


def test_with_kafka_down_it_shows_the_record_unsent_events_and_dead_letters(shop, sku):
    key = str(uuid.uuid4())
    shop.publish("shipping.events", key, b"\xff", {"event_type": "CancelRefused"})
    [letter] = eventually(lambda: letters(shop, key))

    with shop.stopped("kafka"):
        order = shop.place_order(sku)
        report = shop.cli_json("trace", order["number"])
        shop.cli("dlq", "discard", letter["id"], "--reason", "noise")
        assert letters(shop, key) == []

    assert report["order"]["status"] == "placed"
    assert event_in(report, "OrderPlaced")["unsent_in"] == "order"
    assert "waits for Kafka" in report["summary"]
    assert not report["settled"]
    assert settled(shop, order["id"])["waiting_for"] == ["warehouse"]
    [deed] = eventually(lambda: actions(shop, key))
    assert (deed["by"], deed["action"], deed["reason"]) == ("admin", "discard", "noise")


def test_what_staff_do_to_an_order_is_kept_in_their_name(shop, sku, staff):
    name, token = staff
    client = shop.admin.with_token(token)
    sent, stopped = (shop.place_order(sku)["id"] for _ in range(2))
    settled(shop, sent)

    refund = {"json": {"amount": 250, "reason": "dented"}, "headers": {"Idempotency-Key": unique()}}
    for _ in range(2):
        expect(client.post(f"/admin/v1/orders/{sent}/refunds", **refund), 202)
    expect(client.post(f"/admin/v1/shipments/{sent}/dispatch"))
    expect(client.post(f"/admin/v1/orders/{stopped}/cancel", json={"reason": "fraud"}), 202)
    settled(shop, sent)
    settled(shop, stopped)

    log = shop.cli_json("staff", "log", "--by", name)
    assert [(it["action"], it["subject"], it.get("reason")) for it in log] == [
        ("cancel", stopped, "fraud"),
        ("dispatch", sent, None),
        ("refund", sent, "dented"),
    ]
    assert log[2]["detail"].startswith("2.50 ")


def test_a_staff_token_works_until_it_is_revoked_and_manages_nobody(shop, sku, staff):
    name, token = staff
    client = shop.admin.with_token(token)
    path = f"/admin/v1/stock/{sku}"
    expect(client.get(path))
    assert expect(client.get("/admin/v1/me"))["name"] == name
    expect(client.post("/admin/v1/staff", json={"name": unique()}), 403)
    expect(client.delete(f"/admin/v1/staff/{name}"), 403)
    expect(shop.admin.post("/admin/v1/staff", json={"name": name}), 409, "name_taken")
    expect(shop.direct("stock").with_token(token).get("/internal/dead-letters"), 401)
    expect(client.with_token(token[:-1] + "x").get(path), 401)
    assert all(token.encode() not in row["state"] for row in shop.sql("trace", "TABLE staff"))

    with shop.stopped("trace"):
        eventually(lambda: client.get(path).status_code == 503)
        expect(shop.admin.get(path))
    eventually(lambda: client.get(path).ok)

    shop.cli("staff", "revoke", name)
    # The promise itself is a time, and a slower machine only waits longer.
    time.sleep(1)
    expect(client.get(path), 401)
    [listed] = [member for member in shop.cli_json("staff", "list") if member["name"] == name]
    assert listed.keys() == {"name", "created_at", "revoked_at"}


def test_the_overview_counts_the_requests_of_every_replica(shop, sku):
    def pricing():
        services = expect(shop.admin.get("/admin/v1/overview"))["services"]
        [counters] = [it["counters"] for it in services if it["name"] == "pricing"]
        requests = sum(bucket["requests"] for bucket in counters["latency"])
        return requests, counters["cache_hits"]

    with shop.scaled("pricing", 2):
        since = expect(shop.admin.get("/admin/v1/overview"))["at"]
        eventually(lambda: expect(shop.admin.get("/admin/v1/overview"))["at"] > since)
        requests, hits = pricing()
        for replica in (1, 2) * 10:
            expect(
                shop.direct("pricing", replica)
                .with_token("")
                .get(f"/v1/quote?sku={sku}&quantity=1")
            )
        eventually(lambda: pricing()[0] == requests + 20)
        assert pricing()[1] > hits
