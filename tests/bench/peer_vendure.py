"""Pazar with every service on, against Vendure on the same PostgreSQL. They take turns."""

import os
import shutil
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from .rig import Bench, BenchError, Load, Result, Stack, load
from .rig.buying import PRICE, REAL_DEADLINE, Run, buy
from .rig.programs import CHECKOUT, PEERS, in_background
from .rig.usage import children_of, peak_memory

SIZES = {
    "vendure-servers": len(os.sched_getaffinity(0)),
    "vendure-connections": 16,
    "pazar-connections": 128,
}
PRODUCTS = 30
SOURCE = CHECKOUT / "tools/peers/vendure"
INSTALLED = PEERS / "vendure"
DATABASE = "peer_vendure"
PAZAR_STEPS = 3
# In measurements. V8 and Kafka's JVM compile as they run, and new tables have no statistics.
WARM_UP = 3


@dataclass(frozen=True)
class Figures:
    purchases: float
    hot_purchases: float
    reads: float
    carts: float
    statements: float
    megabytes: float
    failed: int


@contextmanager
def vendure_shop(stack: Stack, port: int, servers: int) -> Iterator[list[int]]:
    """Gives the servers' process ids."""
    env = {
        "PATH": os.environ["PATH"],
        "NODE_ENV": "production",
        "VENDURE_DISABLE_TELEMETRY": "true",
        "DATABASE_URL": stack.database_url(DATABASE),
        "PORT": str(port),
        "SERVERS": str(servers),
        "PRODUCTS": str(PRODUCTS),
        "PRICE": str(PRICE),
    }
    # Node looks for a program's imports beside it.
    command = ["node", shutil.copy(SOURCE / "shop.mjs", INSTALLED)]
    log = stack.home / "vendure.log"
    with (
        stack.scratch_database(DATABASE),
        in_background(command, env, log, lambda: "is open" in log.read_text()) as worker,
    ):
        yield children_of(worker)


def paid_orders(stack: Stack) -> int:
    with stack.connect(DATABASE) as database:
        query = """SELECT count(*) FROM "order" WHERE state = 'PaymentSettled'"""
        return int(database.execute(query).fetchall()[0][0])


def measure_vendure(stack: Stack, bench: Bench) -> Figures:
    port = bench.port + 99

    def send(scenario: str, seconds: float, products: int = PRODUCTS) -> Load:
        return load(
            SOURCE / f"{scenario}.http",
            f"http://127.0.0.1:{port}",
            connections=bench.sizes["vendure-connections"],
            seconds=seconds,
            timeout=60,
            variables={"product": [str(number + 1) for number in range(products)]},
        )

    servers = bench.sizes["vendure-servers"]
    with vendure_shop(stack, port, servers) as pids, peak_memory(pids) as memory:
        send("purchase", WARM_UP * bench.seconds)
        with stack.connect(DATABASE) as database:
            database.execute("ANALYZE")

        paid_before, statements_before = paid_orders(stack), stack.statement_count(DATABASE)
        spread = send("purchase", bench.seconds)
        statements = stack.statement_count(DATABASE) - statements_before
        hot = send("purchase", bench.seconds, products=1)
        if paid_orders(stack) - paid_before != spread.rounds + hot.rounds:
            raise BenchError(f"Vendure's database disagrees with its answers: {spread}, {hot}")

        carts = send("new-cart", bench.seconds)
        send("product", bench.seconds / 2)
        reads = send("product", bench.seconds)
    return Figures(
        purchases=spread.round_rate,
        hot_purchases=hot.round_rate,
        reads=reads.rate,
        carts=carts.rate,
        statements=statements / spread.rounds,
        megabytes=memory["Rss"] / servers,
        failed=sum(each.failed for each in (spread, hot, carts, reads)),
    )


def new_products(stack: Stack) -> list[str]:
    """Gives their SKUs. Each one's handle is its SKU in lower case."""
    skus = stack.new_skus(PRODUCTS, PRICE)
    for sku in skus:
        product = {"title": sku, "skus": [sku], "description": "A product."}
        stack.admin("PUT", f"/admin/v1/products/{sku.lower()}", product)
    stack.settle()
    return skus


def measure_pazar(stack: Stack, bench: Bench) -> Generator[Result, None, Figures]:
    """Yields the figures that have no counterpart."""
    skus = new_products(stack)
    connections = bench.sizes["pazar-connections"]
    variables = {"sku": skus, "path": [f"/v1/products/{sku.lower()}" for sku in skus]}

    def purchase(skus: list[str], seconds: float, rate: float = 0) -> Run:
        return buy(
            stack,
            skus,
            seconds,
            scenario="purchases",
            connections=connections,
            request_rate=PAZAR_STEPS * rate,
        )

    def send(scenario: str, seconds: float) -> Load:
        return load(
            scenario, stack.url, connections=connections, seconds=seconds, variables=variables
        )

    purchase(skus, WARM_UP * bench.seconds)
    send("get", 1)
    with peak_memory(stack.pids(stack.env["services"])) as memory:
        spread = purchase(skus, bench.seconds)
        hot = purchase(skus[:1], bench.seconds)
        paced = purchase(skus, bench.seconds, rate=0.9 * spread.rate)
        carts = send("new-carts", bench.seconds)
        reads = send("get", bench.seconds)

    yield Result(
        "Pazar: CPU a purchase, servers included", 1000 * spread.cpu_total / spread.orders, "ms"
    )
    yield Result("Pazar: lag after running flat out", spread.seconds - spread.load.seconds, "s")
    yield Result("Pazar: lag after 90% of its rate", paced.seconds - bench.seconds, "s", at_most=1)
    yield Result("Pazar: the sum of its services' RSS", memory["Rss"], "MiB")
    yield Result("Pazar: one SKU against 30", 100 * hot.rate / spread.rate, "%", at_least=90)
    return Figures(
        purchases=spread.rate,
        hot_purchases=hot.rate,
        reads=reads.rate,
        carts=carts.round_rate,
        statements=spread.statements / spread.orders,
        megabytes=memory["Pss"],
        failed=sum(each.failed for each in (spread.load, hot.load, paced.load, carts, reads)),
    )


def compare(ours: Figures, theirs: Figures | None) -> Iterator[Result]:
    def rows(name: str, field: str, unit: str, **target: float) -> Iterator[Result]:
        our = getattr(ours, field)
        yield Result(f"{name}: Pazar", our, unit)
        if theirs:
            their = getattr(theirs, field)
            yield Result("  Vendure", their, unit)
            yield Result("  Pazar against Vendure", our / their, "times", **target)

    yield from rows("purchases, 30 SKUs", "purchases", "/s", at_least=60)
    yield from rows("purchases, one SKU", "hot_purchases", "/s", at_least=0.9 * 60)
    yield from rows("product reads", "reads", "/s", at_least=100)
    yield from rows("new carts with a line", "carts", "/s", at_least=100)
    yield from rows("SQL statements a purchase", "statements", "", at_most=0.1)
    yield from rows("memory, all services' PSS or one server's RSS", "megabytes", "MiB", at_most=1)
    yield Result("failed requests: Pazar", ours.failed, at_most=0)
    if theirs:
        yield Result("  Vendure", theirs.failed)


def run(bench: Bench) -> Iterator[Result]:
    with bench.stack() as stack, stack.configured("order", REAL_DEADLINE):
        stack.require_durability()
        theirs = measure_vendure(stack, bench) if bench.sizes["vendure-servers"] else None
        stack.sql("CHECKPOINT")
        ours = yield from measure_pazar(stack, bench)
        yield from compare(ours, theirs)
