"""The stack that a benchmark measures."""

import itertools
import json
import os
import re
import time
import urllib.error
import urllib.request
import uuid
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, LiteralString
from urllib.parse import urlsplit

import psycopg

from . import usage
from .programs import PROGRAMS, BenchError, output_of

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
IMPORT_BATCH = 10_000
# Longer than any service lets an event linger.
QUIET_SECONDS = 0.7


def pazar(home: Path, *arguments: object, settings: Mapping[str, str] | None = None) -> str:
    """The caller's own PAZAR_ variables are left out: they could name a real provider."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("PAZAR_")}
    for name, value in (settings or {}).items():
        env[f"PAZAR_{name.upper().replace('-', '_')}"] = value
    return output_of(PROGRAMS / "pazar", *arguments, "--home", home, env=env)


def call(method: str, url: str, body: object = None, token: str = "") -> Any:
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    data = None if body is None else json.dumps(body).encode()
    try:
        with DIRECT.open(
            urllib.request.Request(url, data, headers, method=method), timeout=60
        ) as answer:
            return json.loads(answer.read() or "null")
    except urllib.error.HTTPError as error:
        raise BenchError(f"{method} {url}: {error.code} {error.read().decode()}") from error


def fetch(url: str) -> bytes:
    with DIRECT.open(url, timeout=60) as answer:
        return bytes(answer.read())


class Stack:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.env: dict[str, Any] = json.loads(self.pazar("env", "--json"))
        self.url: str = self.env["url"]

    def pazar(self, *arguments: object) -> str:
        return pazar(self.home, *arguments)

    def admin(self, method: str, path: str, body: object = None) -> Any:
        return call(method, self.url + path, body, self.env["admin_token"])

    def service_url(self, name: str) -> str:
        """Of its first replica, past the gateway."""
        return str(self.env["services"][name]["replicas"][0]["url"])

    def import_items(self, kind: str, items: Iterable[Mapping[str, object]]) -> None:
        for batch in itertools.batched(items, IMPORT_BATCH, strict=False):
            self.admin("POST", f"/admin/v1/imports/{kind}", {"items": batch})

    def new_prices(self, count: int, price: int) -> list[str]:
        """Gives their SKUs, which have no stock."""
        family = uuid.uuid4().hex[:8]
        skus = [f"BENCH-{family}-{number}" for number in range(count)]
        self.import_items("prices", ({"sku": sku, "price": price, "title": sku} for sku in skus))
        return skus

    def new_skus(self, count: int, price: int, on_hand: int = 1_000_000_000) -> list[str]:
        """Returns when every service has heard of them."""
        skus = self.new_prices(count, price)
        self.import_items("stock", ({"sku": sku, "on_hand": on_hand} for sku in skus))
        self.settle()
        return skus

    def events_moved(self) -> float:
        """Published or consumed, by all replicas."""
        pattern = rb"(?m)^pazar_events_(?:published|consumed)_total\S* (\S+)"
        return sum(
            float(count)
            for service in self.env["services"].values()
            for replica in service["replicas"]
            for count in re.findall(pattern, fetch(f"{replica['url']}/metrics"))
        )

    def cache_counts(self, *services: str) -> Counter[str]:
        """Of their first replicas: the "hits", and the "loads", even those from another cache."""
        patterns = {
            "hits": rb'(?m)^pazar_cache_requests_total\S*hit"} (\S+)',
            "loads": rb"(?m)^pazar_cache_loads_total\S* (\S+)",
        }
        metrics = b"".join(fetch(f"{self.service_url(name)}/metrics") for name in services)
        return Counter(
            {
                name: sum(int(float(count)) for count in re.findall(pattern, metrics))
                for name, pattern in patterns.items()
            }
        )

    def settle(self, seconds: float = 600) -> float:
        """Waits until no event moves any more, and gives the monotonic time when the last did."""
        began = moved_at = time.monotonic()
        moved = self.events_moved()
        while time.monotonic() - moved_at < QUIET_SECONDS:
            if moved_at - began > seconds:
                raise BenchError(f"Events still move after {seconds:g} s.")
            time.sleep(0.05)
            before, moved = moved, self.events_moved()
            if moved != before:
                moved_at = time.monotonic()
        return moved_at

    @contextmanager
    def configured(self, name: str, settings: Mapping[str, str]) -> Iterator[None]:
        """Restarts a service or server with these settings, and afterwards without them."""
        path = self.home / "settings.ini"
        original = path.read_text()
        lines = "".join(f"{setting}={value}\n" for setting, value in settings.items())
        try:
            path.write_text(f"{original}\n[{name}]\n{lines}")
            self.pazar("start", name)
            yield
        finally:
            path.write_text(original)
            self.pazar("start", name)

    def ledger_totals(self) -> dict[str, int]:
        return dict(call("GET", f"{self.env['sandbox_url']}/ledger/totals"))

    def database_url(self, database: str) -> str:
        """The superuser's."""
        return urlsplit(str(self.env["postgres_url"]))._replace(path=f"/{database}").geturl()

    def connect(self, database: str = "postgres") -> psycopg.Connection[Any]:
        return psycopg.connect(self.database_url(database), autocommit=True)

    def sql(self, statement: LiteralString, *values: object) -> Any:
        """Runs it as the superuser, and gives the first value if there is one."""
        with self.connect() as connection:
            cursor = connection.execute(statement, values or None)
            row = cursor.fetchone() if cursor.description else None
            return row[0] if row else None

    @contextmanager
    def scratch_database(self, name: LiteralString) -> Iterator[None]:
        self.sql("CREATE DATABASE " + name)
        try:
            yield
        finally:
            self.sql("DROP DATABASE " + name + " WITH (FORCE)")

    def statement_count(self, databases: str = "%") -> int:
        """Of the databases LIKE that, since PostgreSQL started, BEGIN and COMMIT included."""
        statement = """SELECT coalesce(sum(calls), 0)
                       FROM pg_stat_statements(false) JOIN pg_database ON oid = dbid
                       WHERE datname LIKE %s"""
        return int(self.sql(statement, databases))

    def require_durability(self) -> None:
        durable = self.sql(
            """SELECT current_setting('fsync') = 'on'
                  AND current_setting('synchronous_commit') = 'on'
                  AND NOT EXISTS (SELECT FROM pg_db_role_setting
                                  WHERE setconfig::text LIKE '%synchronous_commit%')"""
        )
        if not durable:
            raise BenchError("PostgreSQL must run with fsync and synchronous_commit on.")

    def pids(self, names: Container[str]) -> list[int]:
        rows = json.loads(self.pazar("status", "--json"))
        return [row["pid"] for row in rows if row["name"] in names]

    def cpu_seconds(self) -> dict[str, float]:
        """By service or server, since each started."""
        rows = json.loads(self.pazar("status", "--json"))
        return usage.cpu_seconds((row["name"], row["pid"]) for row in rows if row["pid"])
