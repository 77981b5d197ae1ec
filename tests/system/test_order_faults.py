"""Checkout while a provider, a server or the order service itself fails."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor, wait

from harness import eventually, expect, unique
from ordering import (
    DECLINED_CARD,
    HOLDING,
    at_once,
    coupon_uses,
    new_coupon,
    own_price,
    payments_of,
    wait_until_nothing_is_held,
)

# With the tests' long deadlines, it would wait for 15 seconds.
HURRY_THE_SWEEPER = "UPDATE orders SET expires_at = now() WHERE status = 'pending'"


def count_orders(shop):
    return shop.sql("order", "SELECT count(*) FROM orders")[0]["count"]


def place_with_retries(shop, body, key):
    """As a storefront does."""
    return eventually(lambda: expect(shop.checkout(body, key=key), 201))


def wait_until_charged_once_each(shop, sku, price, orders):
    def only_the_orders_hold_anything():
        holding = [each for each in payments_of(shop, price) if each["status"] in HOLDING]
        charged = sorted((each["order"], each["captured"]) for each in holding)
        assert charged == sorted((order["id"], price) for order in orders)
        return shop.stock(sku)["reserved"] == len(orders)

    eventually(only_the_orders_hold_anything)


def test_a_stalled_provider_opens_the_breaker_and_nothing_stays_held(shop):
    price = own_price()
    sku = shop.new_sku(price=price)
    body = shop.checkout_body(sku)

    def refused_without_an_attempt():
        before = count_orders(shop)
        refusal = shop.checkout(body)
        expect(refusal, 503, "unavailable")
        assert int(refusal.headers["Retry-After"]) >= 1
        return count_orders(shop) == before

    with shop.settings("order", payment_timeout="300ms"):
        shop.faults(payment={"delay_ms": 60_000})
        assert not refused_without_an_attempt()
        eventually(refused_without_an_attempt, timeout=20)

        shop.faults()
        wait_until_nothing_is_held(shop, sku, price)
        shop.wait_for_status(place_with_retries(shop, body, unique("key")), "paid")


def test_lost_replies_from_the_provider_charge_each_buyer_once(shop):
    price = own_price()
    sku = shop.new_sku(price=price)
    bodies = [shop.checkout_body(sku) for _ in range(8)]
    shop.faults(payment={"lose_reply_rate": 0.25})
    orders = at_once(lambda body: place_with_retries(shop, body, unique("key")), bodies)
    shop.faults()
    wait_until_charged_once_each(shop, sku, price, orders)


def test_database_connections_cut_mid_checkout_lose_and_double_nothing(shop):
    price = own_price()
    sku = shop.new_sku(price=price)
    bodies = [shop.checkout_body(sku, expected_total=price) for _ in range(60)]
    cut_open_transactions = """
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE usename = current_user AND pid <> pg_backend_pid() AND backend_xid IS NOT NULL
    """
    with ThreadPoolExecutor(6) as pool, shop.database("order") as database:
        buyers = [pool.submit(place_with_retries, shop, body, unique("key")) for body in bodies]
        cuts = 0
        while cuts < 8 and not all(buyer.done() for buyer in buyers):
            cuts += database.execute(cut_open_transactions).rowcount
        while not all(buyer.done() for buyer in buyers):
            database.execute(HURRY_THE_SWEEPER)
            wait(buyers, timeout=1)

    wait_until_charged_once_each(shop, sku, price, [buyer.result() for buyer in buyers])


def test_without_stock_a_checkout_is_refused_and_never_reaches_the_card(shop):
    price, key = own_price(), unique("key")
    sku = shop.new_sku(price=price, stock=1)
    body = shop.checkout_body(sku)
    with shop.stopped("stock"):
        expect(shop.checkout(body, key=key), 503, "unavailable")
    assert payments_of(shop, price) == []
    place_with_retries(shop, body, key)


def test_orders_are_placed_without_kafka_and_complete_when_it_returns(shop):
    last_unit, sku = shop.new_sku(stock=1), shop.new_sku()
    retried = shop.checkout_body(last_unit)
    bodies = [shop.checkout_body(sku) for _ in range(19)]

    with shop.stopped("kafka"):
        expect(shop.checkout(retried, payment_method=DECLINED_CARD), 402, "payment_declined")
        orders = [expect(shop.checkout(retried), 201)]
        orders += at_once(lambda body: expect(shop.checkout(body), 201), bodies)
        shop.kill("order")
        assert shop.order(orders[0])["status"] == "placed"

    for order in orders:
        shop.wait_for_status(order, "paid")
        labels = eventually(lambda order=order: shop.ledger(order["id"])["labels"])
        assert [label["status"] for label in labels] == ["bought"]
    assert shop.stock(last_unit)["reserved"] == 1


def test_a_checkout_whose_process_is_killed_is_swept_and_can_be_retried(shop):
    price, key = own_price(), unique("key")
    sku = shop.new_sku(price=price + 100, stock=1)
    code = new_coupon(shop, sku, amount=100, max_uses=1)
    body = shop.checkout_body(sku, coupon=code, expected_total=price)
    (replica,) = shop.status("order")

    shop.faults(payment={"delay_ms": 60_000})
    with ThreadPoolExecutor() as pool:
        cut_off = pool.submit(shop.checkout, body, key=key)
        eventually(lambda: shop.stock(sku)["reserved"] == 1)
        os.kill(replica["pid"], signal.SIGKILL)
        assert cut_off.result().status_code >= 500
    shop.faults()
    shop.start("order")

    shop.sql("order", HURRY_THE_SWEEPER)
    wait_until_nothing_is_held(shop, sku, price)
    assert coupon_uses(shop, code) == 0
    shop.wait_for_status(place_with_retries(shop, body, key), "paid")
    assert sum(payment["captured"] for payment in payments_of(shop, price)) == price


def test_a_failure_that_is_heard_twice_releases_its_stock_once(shop):
    sku = shop.new_sku(stock=3)
    shop.place_order(sku)
    declined = shop.checkout(sku, quantity=2, payment_method=DECLINED_CARD)
    correlation_id = declined.headers["Correlation-Id"]
    (failure,) = eventually(
        lambda: [
            event
            for event in shop.events("order.events", event_type="OrderFailed")
            if event.headers["correlation_id"] == correlation_id
        ]
    )
    assert failure.message.reason == "payment_declined"
    again = shop.publish("order.events", failure.key, failure.message)
    handled = "SELECT 1 FROM processed_events WHERE key = %s"
    eventually(lambda: shop.sql("stock", handled, [again.id]))
    assert shop.stock(sku)["available"] == 2
