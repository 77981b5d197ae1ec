"""Cart edits against a bare HTTP reply, and what warm browsing asks of PostgreSQL."""

import json
import time
from collections.abc import Iterator
from typing import Any

from .rig import Bench, BenchError, Load, Result, Stack, bare_server, load
from .rig.programs import wait_until
from .rig.stack import call

CONNECTIONS = 64


def cart_with(stack: Stack, sku: str) -> Any:
    """Waits until the cart service knows the SKU's price and stock."""
    path = f"{stack.url}/v1/carts/{call('POST', f'{stack.url}/v1/carts')['id']}"

    def can_be_ordered() -> bool:
        try:
            cart = call("POST", f"{path}/lines", {"sku": sku, "quantity": 1})
        except BenchError:
            return False
        return bool(cart["can_be_ordered"])

    wait_until(can_be_ordered, f"{sku} to reach the cart service")
    return call("GET", path)


def succeeding(result: Load) -> Load:
    if result.failed:
        raise BenchError(f"{result.failed} requests failed: {result}")
    return result


def edit_carts(url: str, skus: list[str], seconds: float) -> Load:
    return succeeding(
        load("cart-edits", url, connections=CONNECTIONS, seconds=seconds, variables={"sku": skus})
    )


def get(url: str, paths: list[str], seconds: float, token: str = "") -> Load:
    return succeeding(
        load(
            "get",
            url,
            connections=CONNECTIONS,
            seconds=seconds,
            headers=[f"Authorization: Bearer {token}"] if token else [],
            variables={"path": paths},
        )
    )


def business_session(stack: Stack, skus: list[str]) -> str:
    credentials = {"email": f"{skus[0]}@example.com", "password": "for the benchmark"}
    account = call("POST", f"{stack.url}/v1/customers", credentials)
    prices = {sku: {"price": 70} for sku in skus}
    stack.admin("PUT", f"/admin/v1/price-lists/{skus[0]}", {"prices": prices})
    stack.admin("PATCH", f"/admin/v1/customers/{account['id']}", {"price_list": skus[0]})
    return str(call("POST", f"{stack.url}/v1/sessions", credentials)["token"])


def browse(stack: Stack, skus: list[str], token: str, seconds: float) -> int:
    """Gives the number of requests."""
    quotes = [f"/v1/quote?sku={sku}&quantity={quantity}" for sku in skus for quantity in (1, 50)]
    loads = [
        get(stack.url, quotes, seconds / 3),
        get(stack.url, [*quotes, "/v1/me"], seconds / 3, token),
        edit_carts(stack.url, skus, seconds / 3),
    ]
    return sum(result.requests for result in loads)


def statements_on_data(stack: Stack) -> int:
    """Those on rules and accounts. The rest is the polling of outboxes and jobs."""
    return int(
        stack.sql(
            """SELECT coalesce(sum(calls), 0) FROM pg_stat_statements
               WHERE query ~ 'price_rules|accounts|email_claims|purchases'"""
        )
    )


def measure_browsing(stack: Stack, skus: list[str], token: str, seconds: int) -> Iterator[Result]:
    browse(stack, skus, token, 3)
    before_idle = stack.statement_count()
    time.sleep(seconds)
    before, before_on_data = stack.statement_count(), statements_on_data(stack)
    before_results, began = stack.cache_counts("pricing", "cart"), time.monotonic()

    requests = browse(stack, skus, token, seconds)
    rate = (stack.statement_count() - before) / (time.monotonic() - began)
    results = stack.cache_counts("pricing", "cart") - before_results
    hit_rate = 100 * results["hits"] / results.total()
    yield Result("warm quotes, carts and session checks", requests)
    yield Result("  cache hit rate", hit_rate, "%", at_least=99)
    on_data = statements_on_data(stack) - before_on_data
    yield Result("  statements on rules and accounts", on_data, at_most=0)
    yield Result("  all statements", rate, "/s")
    yield Result("  all statements when idle", (before - before_idle) / seconds, "/s")


def run(bench: Bench) -> Iterator[Result]:
    with bench.stack() as stack:
        skus = stack.new_skus(30, price=100)
        token = business_session(stack, skus)
        carts = [cart_with(stack, sku) for sku in skus]

        edit_carts(stack.service_url("cart"), skus, 1)
        edits = edit_carts(stack.service_url("cart"), skus, bench.seconds)
        with bare_server(reply_size=len(json.dumps(carts[0], separators=(",", ":")))) as url:
            bare = get(url, ["/"], bench.seconds)
        yield Result("bare HTTP", bare.rate, "/s")
        yield Result("cart edits", edits.rate, "/s")
        yield Result("  p99", edits.p99_ms, "ms")
        yield Result("  against bare HTTP", 100 * edits.rate / bare.rate, "%", at_least=10)

        yield from measure_browsing(stack, skus, token, bench.seconds)
