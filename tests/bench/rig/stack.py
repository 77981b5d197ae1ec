"""The stack that a benchmark measures."""

import json
import os
import tempfile
import urllib.error
import urllib.request
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, LiteralString

import psycopg

from . import usage
from .programs import PROGRAMS, BenchError, output_of

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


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

    def new_skus(self, count: int, price: int, on_hand: int = 1_000_000_000) -> list[str]:
        """Their prices travel by event, so order and cart know them a moment later."""
        skus = [f"BENCH-{uuid.uuid4().hex[:12]}" for _ in range(count)]
        for sku in skus:
            self.admin("PUT", f"/admin/v1/prices/{sku}", {"price": price, "title": sku})
            self.admin("PUT", f"/admin/v1/stock/{sku}", {"on_hand": on_hand})
        return skus

    def ledger_totals(self) -> dict[str, int]:
        return dict(call("GET", f"{self.env['sandbox_url']}/ledger/totals"))

    def sql(self, statement: LiteralString) -> Any:
        """Runs it as the superuser, and gives the first value if there is one."""
        with psycopg.connect(self.env["postgres_url"], autocommit=True) as connection:
            cursor = connection.execute(statement)
            row = cursor.fetchone() if cursor.description else None
            return row[0] if row else None

    def statement_count(self) -> int:
        """Of all databases since PostgreSQL started, BEGIN and COMMIT included."""
        return int(self.sql("SELECT coalesce(sum(calls), 0) FROM pg_stat_statements"))

    def cpu_seconds(self) -> dict[str, float]:
        """By service or server, since each started."""
        rows = json.loads(self.pazar("status", "--json"))
        return usage.cpu_seconds((row["name"], row["pid"]) for row in rows if row["pid"])


@dataclass(frozen=True)
class Bench:
    seconds: int
    port: int
    running_home: Path | None

    @contextmanager
    def stack(self, settings: Mapping[str, str] | None = None) -> Iterator[Stack]:
        """An empty shop of its own, so that no benchmark pays for what another left behind."""
        if self.running_home:
            yield Stack(self.running_home)
            return
        # /tmp is often kept in memory, where a commit costs nothing.
        disk = os.environ.get("TMPDIR", "/var/tmp")
        with tempfile.TemporaryDirectory(prefix="pazar-bench-", dir=disk) as folder:
            home = Path(folder)
            try:
                pazar(home, "up", "--empty", "--port", self.port, settings=settings)
                yield Stack(home)
            finally:
                pazar(home, "down")
