"""Warm quotes of the demo shop's products, straight at pricing, against a bare HTTP reply."""

import itertools
import json
import statistics
from collections.abc import Iterator
from urllib.parse import urlencode

from .rig import Bench, BenchError, Load, Result, Stack, bare_server, load
from .rig.programs import CHECKOUT
from .rig.stack import fetch

CONNECTIONS = (128, 256)
VARIANTS_A_PRODUCT = 20


def variant_paths(stack: Stack) -> list[str]:
    paths = []
    for line in (CHECKOUT / "deploy/demo/shop.jsonl").read_text().splitlines():
        call = json.loads(line)
        folder, _, name = call["path"].rpartition("/")
        if folder != "/admin/v1/prices":
            continue
        sku, sheet = f"BENCH-{name}", call["body"]
        stack.admin("PUT", f"{folder}/{sku}", sheet)
        options = sheet.get("options", {})
        choices = (
            dict(zip(options, each, strict=True)) for each in itertools.product(*options.values())
        )
        allowed = (
            choice
            for choice in choices
            if not any(banned.items() <= choice.items() for banned in sheet.get("forbidden", []))
        )
        for choice in itertools.islice(allowed, VARIANTS_A_PRODUCT):
            query = {"sku": sku, "quantity": sheet.get("min_quantity", 1)} | choice
            paths.append(f"/v1/quote?{urlencode(query)}")
    return paths


def rule_reads(stack: Stack) -> int:
    """Idle services poll their queues, so only pricing's reads of rules are counted."""
    return int(
        stack.sql(
            """SELECT coalesce(sum(calls), 0) FROM pg_stat_statements
                WHERE query LIKE '%price_rules%'
                  AND dbid IN (SELECT oid FROM pg_database WHERE datname LIKE '%pricing')"""
        )
    )


def get_all(url: str, paths: list[str], connections: int, seconds: int) -> Load:
    result = load("get", url, connections=connections, seconds=seconds, variables={"path": paths})
    if result.failed:
        raise BenchError(f"Some requests failed: {result}")
    return result


def run(bench: Bench) -> Iterator[Result]:
    with bench.stack() as stack:
        url = stack.service_url("pricing")
        paths = variant_paths(stack)
        # Or the new prices' events would drop what the warm-up has cached.
        stack.settle()
        size = round(statistics.mean(len(fetch(url + path)) for path in paths))
        get_all(url, paths, CONNECTIONS[0], 2)
        reads_before, results_before = rule_reads(stack), stack.cache_counts("pricing")

        for connections in CONNECTIONS:
            with bare_server(reply_size=size) as bare_url:
                bare = get_all(bare_url, paths, connections, bench.seconds)
            quotes = get_all(url, paths, connections, bench.seconds)
            yield Result(f"bare reply of {size} bytes, {connections} clients", bare.rate, "/s")
            yield Result(f"quotes of {len(paths)} variants", quotes.rate, "/s")
            yield Result("  p99", quotes.p99_ms, "ms")
            yield Result("  against bare", 100 * quotes.rate / bare.rate, "%", at_least=60)

        results = stack.cache_counts("pricing") - results_before
        yield Result("hit rate", 100 * results["hits"] / results.total(), "%", at_least=99)
        yield Result("statements on rules", rule_reads(stack) - reads_before, at_most=0)
