"""What the tests of deploys share: other versions of a service, and a load that never retries."""

import os
import re
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from itertools import batched
from pathlib import Path
from typing import Any

import requests
from harness import CHECKOUT, PAZAR, Client, Shop, eventually, expect, unique

STOCK = 1_000_000
READS = {
    "catalog": "/v1/products",
    "customer": "/admin/v1/customers",
    "notification": "/admin/v1/webhooks",
    "payment": "/v1/shop",
    "report": "/admin/v1/orders",
    "shipping": "/admin/v1/shipments",
    "stock": "/admin/v1/stock",
    "trace": "/admin/v1/staff",
}


def built(service: str) -> Path:
    return PAZAR.with_name(f"pazar-{service}")


def variant(
    folder: Path,
    service: str,
    version: str = "9.0.0",
    migration: str | None = None,
    manifest: tuple[str, str] = ("", ""),
) -> Path:
    """The built binary with other embedded files, written over the old ones to spare a link.

    A migration takes the first one's place under a new name, so a database that has had the first
    sees it as new.
    """
    program = built(service).read_bytes()

    def overwrite(old: bytes, new: str) -> bytes:
        assert old in program and len(new) <= len(old)
        return program.replace(old, new.encode().ljust(len(old)))

    source = CHECKOUT / "services" / service
    text = (source / "manifest.ini").read_text()
    edited = re.sub("(?m)^version=.*", f"version={version}", text).replace(*manifest)
    program = overwrite(text.encode(), edited)
    if migration:
        first = min(source.glob("migrations/*"))
        name = f"migrations/9{unique('')[1:]}"[: len(f"migrations/{first.name}")]
        program = overwrite(first.read_bytes(), migration)
        program = overwrite(f"migrations/{first.name}".encode(), name)

    path = folder / unique(service)
    path.write_bytes(program)
    return path


def running(shop: Shop, service: str) -> list[tuple[int, str, str]]:
    return [(row["pid"], row["version"], row["state"]) for row in shop.status(service)]


def versions(shop: Shop, service: str) -> list[str]:
    """As the replicas themselves tell them."""
    rows = shop.status(service)
    assert {row["state"] for row in rows} == {"ready"}
    return [row["version"] for row in rows]


def begin(shop: Shop, *words: object) -> subprocess.Popen[str]:
    """Runs `pazar` without waiting for it."""
    command = [str(PAZAR), *map(str, words)]
    environment = os.environ | {"PAZAR_HOME": str(shop.home)}
    return subprocess.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )


@contextmanager
def put_back(shop: Shop) -> Iterator[None]:
    """Leaves every service on the build's binary and its first names, as other tests expect."""
    try:
        yield
    finally:
        for service in {row["name"] for row in shop.status() if is_moved(row)}:
            while any(map(is_moved, shop.status(service))):
                shop.cli("deploy", service, "--build", "--force")
        shop.__dict__.pop("env", None)


def is_moved(row: dict[str, Any]) -> bool:
    return row.get("binary", "build") != "build" or bool(re.search(r"-b\d", row["instance"]))


@contextmanager
def green_settings(shop: Shop, service: str, **values: str) -> Iterator[None]:
    """Settings that only replicas started from now on get."""
    file = shop.home / "settings.ini"
    before = file.read_text()
    shop.write_settings(service, values)
    try:
        yield
    finally:
        file.write_text(before)


def roomy_migrations(shop: Shop, service: str) -> AbstractContextManager[None]:
    """So that a busy machine refuses no migration."""
    return green_settings(shop, service, migration_time_limit="5s")


def refused(shop: Shop, service: str, *words: object) -> str:
    """The complaint of a deploy that leaves the service's processes as they were."""
    before = running(shop, service)
    result = shop.cli("deploy", service, *words, check=False)
    assert result.returncode == 1, result.stderr
    assert running(shop, service) == before
    return result.stderr


class Load:
    """Buyers on kept connections, who between them call every service that the stack runs."""

    def __init__(self, shop: Shop, buyers: int = 3, pause: float = 0.1) -> None:
        self.shop, self.buyers, self.pause = shop, buyers, pause
        self.services = set(shop.env["services"])
        self.sku = shop.new_sku(stock=STOCK)
        self.seconds: list[float] = []
        self.failures: list[str] = []
        self.orders: list[Any] = []
        self._done = threading.Event()

    def _call(self, send: Callable[..., requests.Response], path: str, **options: Any) -> Any:
        try:
            response = send(path, **options)
        except requests.RequestException as error:
            self.failures.append(f"{datetime.now(UTC)} {path}: {error}")
            return None
        self.seconds.append(response.elapsed.total_seconds())
        if not response.ok:
            self.failures.append(f"{datetime.now(UTC)} {path}: {response.text}")
        return response.json() if response.ok else None

    def _buy(self, buyer: Client, body: dict[str, Any]) -> None:
        self._call(buyer.post, "/v1/quotes", json={"lines": body["lines"]})
        if "cart" in self.services and (cart := self._call(buyer.post, "/v1/carts")):
            self._call(buyer.post, f"/v1/carts/{cart['id']}/lines", json=body["lines"][0])
        key = {"Idempotency-Key": unique("key")}
        if order := self._call(buyer.post, "/v1/orders", json=body, headers=key):
            self.orders.append(order)

    def _shop_around(self, buyer: Client, body: dict[str, Any]) -> None:
        staff = {"Authorization": f"Bearer {self.shop.env['admin_token']}"}
        while not self._done.wait(self.pause):
            self._buy(buyer, body)
            for path in (READS[service] for service in self.services & READS.keys()):
                self._call(buyer.get, path, headers=staff if "/admin/" in path else {})

    def _new_buyer(self, signed_in: bool) -> tuple[Client, dict[str, Any]]:
        buyer, body = Client(self.shop.url), self.shop.checkout_body(self.sku)
        if signed_in and "customer" in self.services:
            account = {"email": body["email"], "password": unique("password")}
            expect(buyer.post("/v1/customers", json=account), 201)
            buyer = buyer.with_token(buyer.post("/v1/sessions", json=account).json()["token"])
        return buyer, body

    @contextmanager
    def running(self) -> Iterator[None]:
        buyers = [self._new_buyer(signed_in=each == 0) for each in range(self.buyers)]
        with ThreadPoolExecutor(self.buyers) as pool:
            crowd = [pool.submit(self._shop_around, *buyer) for buyer in buyers]
            try:
                eventually(lambda: self.orders)
                yield
            finally:
                self._done.set()
        for buyer in crowd:
            buyer.result()

    def assert_unharmed(self) -> None:
        """No request failed, and each order has its stock, money, label and points once."""
        assert not self.failures, "\n".join(self.failures[:20])
        level = expect(self.shop.admin.get(f"/admin/v1/stock/{self.sku}"))
        assert level["available"] == STOCK - len(self.orders), level
        for some in batched(self.orders, 500, strict=False):
            self.shop.cli("audit", "--wait", "3m", *(f"--order={each['id']}" for each in some))


def drill(load: Load, folder: Path, services: list[str]) -> None:
    """Deploys and rolls back each service under the load, and prints what that took."""
    shop = load.shop
    with put_back(shop), load.running():
        for service in services:
            before = versions(shop, service)
            print(f"\n{service:14}", end="")
            for words, wanted in (
                (["deploy", service, variant(folder, service)], ["9.0.0"] * len(before)),
                (["rollback", service], before),
            ):
                started, orders = time.monotonic(), len(load.orders)
                shop.cli(*words)
                print(f"{words[0]} {time.monotonic() - started:4.1f} s    ", end="", flush=True)
                assert versions(shop, service) == wanted
                assert len(load.orders) > orders

    print(
        f"\n{len(load.seconds)} requests, {len(load.orders)} orders, {len(load.failures)} failures;"
        f" the slowest answer took {max(load.seconds) * 1000:.0f} ms"
    )
    load.assert_unharmed()
