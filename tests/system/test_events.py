"""The outbox, the consumer and parking, which every service shares, seen through real ones."""

import os
import signal
import uuid
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from harness import eventually, expect, messages, unique

INSERT_EVENT = """
    INSERT INTO outbox (topic, key, event_id, event_type, correlation_id, causation_id,
                        traceparent, payload, occurred_at)
    VALUES (%s, %s, %s, 'Probe', 'probe', '', '', '', now())
"""


def put_in_outbox(connection, key, topic="notification.events"):
    event_id = str(uuid.uuid4())
    connection.execute(INSERT_EVENT, (topic, key, event_id))
    return event_id


def relayed(shop, key):
    """The ids of the key's events, as a consumer sees them after dedup."""
    return list(dict.fromkeys(event.id for event in shop.events("notification.events", key)))


def letters(shop, service, key):
    page = expect(shop.direct(service).get("/internal/dead-letters", params={"limit": 1000}))
    return [letter for letter in page["items"] if letter["key"] == key]


def resolve(shop, service, letter, how):
    return shop.direct(service).post(f"/internal/dead-letters/{letter['id']}/{how}")


@pytest.fixture
def key(shop):
    """An order id whose dead letters are discarded afterwards."""
    made = str(uuid.uuid4())
    yield made
    for service in shop.env["services"]:
        if shop.env["services"][service].get("database_url"):
            for letter in letters(shop, service, made):
                expect(resolve(shop, service, letter, "discard"), 204)


def pass_a_marker(shop, key):
    """Returns once stock has read all that the key's partition held."""
    marker = shop.publish("order.events", key, b"\xff", {"event_type": "OrderShipped"})
    parked = eventually(
        lambda: [it for it in letters(shop, "stock", key) if it["event"]["event_id"] == marker.id]
    )
    expect(resolve(shop, "stock", parked[0], "discard"), 204)


def reservation(shop, order_id):
    return shop.admin.get(f"/admin/v1/reservations/{order_id}")


def test_a_late_commit_is_not_skipped(shop):
    early, late = unique(), unique()
    with shop.database("notification") as slow, shop.database("notification") as quick:
        with slow.transaction():
            late_id = put_in_outbox(slow, late)
            early_id = put_in_outbox(quick, early)
            eventually(lambda: relayed(shop, early) == [early_id])
        eventually(lambda: relayed(shop, late) == [late_id])


def test_a_frozen_relay_loses_nothing_and_keeps_the_order(shop):
    key = unique()
    waiting = "SELECT 1 FROM pg_locks WHERE relation = 'outbox'::regclass AND NOT granted"
    with shop.scaled("notification", 2), shop.database("notification") as database:
        leader, follower = (row["pid"] for row in shop.status("notification"))
        try:
            os.kill(follower, signal.SIGSTOP)
            with shop.database("notification") as blocker, blocker.transaction():
                # The leader takes its turn, and then cannot read until it is frozen.
                blocker.execute("LOCK TABLE outbox")
                sent = [put_in_outbox(blocker, key) for _ in range(20)]
                eventually(lambda: database.execute(waiting).fetchall())
                os.kill(leader, signal.SIGSTOP)
            os.kill(follower, signal.SIGCONT)
            sent += [put_in_outbox(database, key) for _ in range(20)]
            eventually(lambda: relayed(shop, key) == sent, timeout=60)
        finally:
            os.kill(follower, signal.SIGCONT)
            os.kill(leader, signal.SIGCONT)
        sent += [put_in_outbox(database, key) for _ in range(20)]
        eventually(lambda: relayed(shop, key) == sent)


def test_poison_is_parked_once_and_holds_only_its_key(shop, key):
    other = str(uuid.uuid4())
    poison = shop.publish("order.events", key, b"\xff\xff", {"event_type": "OrderFailed"})
    shop.publish("order.events", key, messages.OrderFailed(order_id=key))
    shop.publish("order.events", other, messages.OrderFailed(order_id=other))
    eventually(lambda: reservation(shop, other).ok)

    shop.kill("stock")
    shop.redeliver(poison)
    pass_a_marker(shop, key)
    [letter] = letters(shop, "stock", key)
    assert reservation(shop, key).status_code == 404
    [told] = eventually(lambda: shop.events("stock.dlq", letter["id"]))
    assert told.message.event.payload == b"\xff\xff"

    expect(resolve(shop, "stock", letter, "discard"), 204)
    assert reservation(shop, key).ok


def test_a_letter_that_keeps_failing_stays_one_letter_of_one_size(shop, key):
    size = "SELECT length(state) AS size FROM dead_letters WHERE key = %s"
    shop.publish("order.events", key, b"\xff\xff", {"event_type": "OrderFailed"})
    [letter] = eventually(lambda: letters(shop, "stock", key))
    before = shop.sql("stock", size, [letter["id"]])

    for _ in range(100):
        expect(resolve(shop, "stock", letter, "replay"), 409, "failed_again")

    assert [it["failures"] for it in letters(shop, "stock", key)] == [101]
    assert shop.sql("stock", size, [letter["id"]]) == before
    assert len(eventually(lambda: shop.events("stock.dlq", letter["id"]))) == 1


def test_an_unwritable_dead_letter_topic_holds_nothing_else(shop):
    key = unique()
    with shop.database("notification") as database:
        stuck = put_in_outbox(database, key, topic="not a topic.dlq")
        try:
            sent = put_in_outbox(database, key)
            eventually(lambda: relayed(shop, key) == [sent])
        finally:
            assert database.execute("DELETE FROM outbox WHERE event_id = %s", [stuck]).rowcount


def test_events_without_ids_are_each_parked(shop, key):
    for _ in range(2):
        shop.publish("order.events", key, messages.OrderFailed(order_id=key), {"event_id": None})
    eventually(lambda: len(letters(shop, "stock", key)) == 2)
    assert all("event_id" in letter["error"] for letter in letters(shop, "stock", key))


def test_an_event_that_the_database_refuses_is_parked_and_can_be_replayed(shop, key):
    other = str(uuid.uuid4())
    refuse = psycopg.sql.SQL("ALTER TABLE reservations ADD CONSTRAINT test CHECK (key <> {})")
    shop.sql("stock", refuse.format(key))
    try:
        shop.publish("order.events", key, messages.OrderFailed(order_id=key))
        shop.publish("order.events", other, messages.OrderFailed(order_id=other))
        [letter] = eventually(lambda: letters(shop, "stock", key))
        eventually(lambda: reservation(shop, other).ok)
    finally:
        shop.sql("stock", "ALTER TABLE reservations DROP CONSTRAINT test")

    assert "constraint" in letter["error"]
    expect(resolve(shop, "stock", letter, "replay"), 204)
    assert reservation(shop, key).ok
    assert letters(shop, "stock", key) == []


def test_an_outage_of_postgres_parks_nothing(shop, key):
    warnings = shop.logs("stock").count("Events wait")
    with shop.stopped("postgres"):
        shop.publish("order.events", key, messages.OrderFailed(order_id=key))
        eventually(lambda: shop.logs("stock").count("Events wait") > warnings)
    eventually(lambda: reservation(shop, key).ok)
    assert letters(shop, "stock", key) == []


def test_nothing_is_missed_or_doubled_through_rebalances_and_kills(shop):
    sku = shop.new_sku(stock=1000)
    body = shop.checkout_body(sku)
    orders = []

    def buy(count):
        with ThreadPoolExecutor(8) as pool:
            orders.extend(pool.map(lambda _: expect(shop.checkout(body), 201), range(count)))

    with shop.scaled("shipping", 2):
        buy(30)
        shop.kill("shipping", wait=False)
        buy(30)
        ids = {order["id"] for order in orders}
        for event in shop.events("order.events"):
            if event.key in ids:
                shop.redeliver(event)
        shop.start("shipping")
    buy(10)

    def labelled():
        ids = {order["id"] for order in orders}
        return sorted(it["order"] for it in shop.ledger()["labels"] if it["order"] in ids)

    eventually(lambda: labelled() == sorted(order["id"] for order in orders), timeout=60)


def test_queue_and_dedup_tables_empty_themselves(shop):
    def rows():
        return shop.sql(
            "shipping",
            """SELECT (SELECT count(*) FROM outbox) AS outbox,
                      (SELECT count(*) FROM jobs WHERE id LIKE %s) AS jobs,
                      (SELECT count(*) FROM processed_events WHERE key = %s) AS dedup""",
            [f"%/{order['id']}", placed.id],
        )[0]

    order = shop.place_order()
    eventually(lambda: shop.events("shipping.events", order["id"], "LabelCreated"))
    [placed] = shop.events("order.events", order["id"], "OrderPlaced")
    with shop.settings("shipping", dedup_window="1s"):
        eventually(lambda: rows() == {"outbox": 0, "jobs": 0, "dedup": 0})

    shop.redeliver(placed)
    eventually(lambda: rows() == {"outbox": 0, "jobs": 0, "dedup": 1})
    assert len(shop.ledger(order["id"])["labels"]) == 1
