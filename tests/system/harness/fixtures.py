"""System tests run one after another against one real stack, through the `shop` fixture.

    PAZAR_BIN         the `pazar` to use, or its folder (default: build/bin/pazar)
    PAZAR_TEST_HOME   a running home to reuse; without it a temporary one is made and removed
    PAZAR_TEST_ONLY   for a temporary home, the services to run, as for `pazar up --only`
    PAZAR_TEST_PORT   for a temporary home, where to start looking for 100 free ports

    from harness import eventually, expect, messages, unique

    def test_an_order_is_paid(shop):
        sku = shop.new_sku(price=1250, stock=3)
        order = expect(shop.checkout(sku, quantity=2), 201)
        shop.wait_for_status(order, "paid")
        assert eventually(lambda: shop.ledger(order["id"])["labels"])[0]["status"] == "bought"

HTTP       shop.buyer, shop.admin, shop.sandbox, shop.buyer.with_token(t) and
           shop.direct("stock", replica=1) take paths and answer as `requests` does;
           expect(response, 200) checks the status and gives the JSON
Orders     new_sku, wait_until_orderable, checkout_body, checkout, place_order, order,
           wait_for_status, stock
Providers  shop.ledger(order_id), shop.faults(payment={"delay_ms": 900}); cleared after each test
Processes  shop.cli(...), cli_json, env, status, logs, stop, start, kill, and the context managers
           stopped(name), scaled(name, n) and settings(name, stock_timeout="300ms")
Data       shop.sql("order", query, parameters), shop.database("order"), shop.redis(server, user)
Kafka      shop.events(topic, key, event_type), shop.publish(topic, key, messages.OrderPlaced(...))

Order's deadlines for stock and payment are 5 s here, so that a busy machine fails no test. A test
of the deadlines sets its own. The run fails if any log holds a sanitizer's report.
"""

import os
from collections.abc import Iterator
from pathlib import Path

import pytest

from .shop import Shop
from .stack import Stack, temporary_stack


@pytest.fixture(scope="session")
def stack() -> Iterator[Stack]:
    if home := os.environ.get("PAZAR_TEST_HOME"):
        reused = Stack(Path(home))
        reused.read_sanitizer_reports()
        if reused.relax_deadlines() and "order" in reused.env["services"]:
            reused.start("order")
        yield reused
        reused.assert_no_sanitizer_reports()
    else:
        only = os.environ.get("PAZAR_TEST_ONLY")
        with temporary_stack(*(["--only", only] if only else [])) as made:
            yield made


@pytest.fixture(scope="session")
def session_shop(stack: Stack) -> Iterator[Shop]:
    """For fixtures that outlive a test."""
    shop = Shop(stack.home)
    yield shop
    shop.close()


@pytest.fixture
def shop(session_shop: Shop, stack: Stack) -> Iterator[Shop]:
    yield session_shop
    session_shop.restore()
    stack.assert_no_sanitizer_reports()
