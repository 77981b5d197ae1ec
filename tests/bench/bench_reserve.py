"""The stock service reserving one SKU, against PostgreSQL committing updates to one row."""

import re
import tempfile
from collections.abc import Iterator

from .rig import Bench, BenchError, Load, Result, Stack, load
from .rig.programs import TOOLS, output_of

CLIENTS = 32
CROWD = 256


def hot_row_rate(stack: Stack, seconds: int) -> float:
    stack.sql("CREATE TABLE hot_row (id int PRIMARY KEY, reserved bigint NOT NULL)")
    try:
        stack.sql("INSERT INTO hot_row VALUES (1, 0)")
        with tempfile.NamedTemporaryFile("w") as script:
            script.write("UPDATE hot_row SET reserved = reserved + 1 WHERE id = 1;\n")
            script.flush()
            options = ["--no-vacuum", "--protocol=prepared", f"--file={script.name}"]
            options += [f"--client={CLIENTS}", f"--time={seconds}"]
            report = output_of(TOOLS / "pgbench", *options, stack.env["postgres_url"])
    finally:
        stack.sql("DROP TABLE hot_row")
    return float(re.findall(r"tps = ([\d.]+)", report)[0])


def reserve(stack: Stack, connections: int, seconds: int) -> Load:
    [sku] = stack.new_skus(1, price=100)
    result = load(
        "reserve",
        stack.service_url("stock"),
        connections=connections,
        seconds=seconds,
        headers=[f"Authorization: Bearer {stack.env['service_token']}"],
        variables={"sku": [sku]},
    )
    # A shortage is a 200 too, so only the level shows that each answer was a reservation.
    reserved = stack.admin("GET", f"/admin/v1/stock/{sku}")["reserved"]
    if not result.succeeded <= reserved <= result.requests:
        raise BenchError(f"{result.succeeded} answers reserved {reserved} units.")
    return result


def run(bench: Bench) -> Iterator[Result]:
    with bench.stack() as stack:
        stack.require_durability()
        reserve(stack, CLIENTS, 1)

        baseline = hot_row_rate(stack, bench.seconds)
        yield Result(f"pgbench, one row, {CLIENTS} clients", baseline, "/s")

        stock = reserve(stack, CLIENTS, bench.seconds)
        yield Result(f"stock, one SKU, {CLIENTS} clients", stock.rate, "/s")
        yield Result("  p99", stock.p99_ms, "ms")
        yield Result("  against pgbench", stock.rate / baseline, "times", at_least=3)

        crowd = reserve(stack, CROWD, bench.seconds)
        yield Result(f"stock, one SKU, {CROWD} clients", crowd.rate, "/s")
        yield Result("  p99", crowd.p99_ms, "ms")
