"""A running stack as its buyers, staff and providers meet it."""

import uuid
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote

import psycopg
import redis
import requests
from psycopg.rows import DictRow, dict_row

from .client import Client, expect
from .stack import Stack
from .topics import Event, Topics, new_headers
from .waiting import eventually

type Lines = str | list[dict[str, Any]]

ADDRESS = {
    "name": "Ayşe Yılmaz",
    "line1": "Bağdat Caddesi 1",
    "city": "İstanbul",
    "postal_code": "34710",
    "country": "TR",
}


def unique(prefix: str = "test") -> str:
    return f"{prefix}-{uuid.uuid4().hex[:12]}"


class Shop(Stack):
    def __init__(self, home: Path) -> None:
        super().__init__(home)
        self.url: str = self.env["url"]
        self.buyer = Client(self.url)
        self.admin = Client(self.url, self.env["admin_token"])
        self.sandbox = Client(self.env["sandbox_url"])
        self._has_sandbox = bool(self.status("sandbox"))

    def direct(self, service: str, replica: int = 1) -> Client:
        """Past the gateway, with the service token."""
        url = self.env["services"][service]["replicas"][replica - 1]["url"]
        return Client(url, self.env["service_token"])

    def new_sku(self, price: int = 1000, stock: int | None = 100, **sheet: Any) -> str:
        """A SKU that can be ordered at once. With `stock=None` it is made to order."""
        sku = unique("SKU")
        level: Any = {"tracked": False} if stock is None else {"on_hand": stock}
        body: Any = {"price": price, "title": f"Title of {sku}"} | sheet
        for path, content in (("prices", body), ("stock", level)):
            response = self.admin.put(f"/admin/v1/{path}/{sku}", json=content)
            assert response.ok, response.text

        if "order" in self.env["services"]:
            options = {name: next(iter(values)) for name, values in body.get("options", {}).items()}
            least = min((tier["from"] for tier in body.get("tiers", [])), default=1)
            self.wait_until_orderable([{"sku": sku, "quantity": max(least, 1), "options": options}])
        return sku

    def wait_until_orderable(self, lines: Lines, total: int | None = None, **fields: Any) -> Any:
        """Waits until the order service prices this, at `total` if given. Returns its quote.

        It confirms an impossible total, so nothing is placed or held.
        """

        def priced() -> Any:
            refusal = self.checkout(lines, expected_total=99_999_989, **fields)
            current = expect(refusal, 409, "price_changed")["quote"]
            assert total in (None, current["total"])
            return current

        return eventually(priced)

    def checkout_body(self, lines: Lines, quantity: int = 1, **fields: Any) -> dict[str, Any]:
        """`lines` may be one SKU. Unless given, `expected_total` comes from a quote."""
        body: dict[str, Any] = {
            "email": f"{unique('buyer')}@example.com",
            "lines": [{"sku": lines, "quantity": quantity}] if isinstance(lines, str) else lines,
            "shipping_address": dict(ADDRESS),
            "payment_method": "pm_card_visa",
        } | fields
        if "expected_total" not in body:
            basket: Any = {
                key: body[key] for key in ("lines", "coupon", "shipping_method") if key in body
            }
            basket["country"] = body["shipping_address"]["country"]
            body["expected_total"] = expect(self.buyer.post("/v1/quotes", json=basket))["total"]
        return body

    def checkout(
        self,
        what: Lines | dict[str, Any],
        *,
        key: str | None = None,
        token: str | None = None,
        headers: dict[str, str] | None = None,
        **fields: Any,
    ) -> requests.Response:
        """POSTs an order: a whole body, or the arguments of checkout_body."""
        body = what | fields if isinstance(what, dict) else self.checkout_body(what, **fields)
        sent = {"Idempotency-Key": key or unique("key")} | (headers or {})
        if token:
            sent["Authorization"] = f"Bearer {token}"
        return self.buyer.post("/v1/orders", json=body, headers=sent)

    def place_order(self, lines: Lines | None = None, **fields: Any) -> Any:
        """A placed order, of a new SKU unless `lines` is given."""
        return expect(self.checkout(lines or self.new_sku(), **fields), 201)

    def order(self, placed: dict[str, Any]) -> Any:
        """The order as its buyer now reads it."""
        headers = {"Authorization": f"Bearer {placed['token']}"}
        return expect(self.buyer.get(f"/v1/orders/{placed['id']}", headers=headers))

    def wait_for_status(self, placed: dict[str, Any], *statuses: str) -> Any:
        def reached() -> Any:
            order = self.order(placed)
            assert order["status"] in statuses, f"order {placed['id']} is {order['status']}"
            return order

        return eventually(reached)

    def stock(self, sku: str) -> Any:
        return expect(self.admin.get(f"/admin/v1/stock/{quote(sku, safe='')}"))

    def ledger(self, order_id: str | None = None) -> Any:
        return expect(self.sandbox.get("/ledger", params={"order": order_id}))

    def faults(self, **faults: dict[str, Any]) -> None:
        """Replaces the sandbox's faults. With none, it clears them."""
        response = self.sandbox.put("/faults", json=faults)
        assert response.ok, response.text

    def database(self, service: str) -> psycopg.Connection[DictRow]:
        """A connection as the service's own role, in autocommit."""
        url = self.env["services"][service]["database_url"]
        return psycopg.connect(url, autocommit=True, row_factory=dict_row)

    def sql(self, service: str, query: Any, parameters: Any = None) -> list[DictRow]:
        with self.database(service) as connection:
            cursor = connection.execute(query, parameters)
            return cursor.fetchall() if cursor.description else []

    def redis(self, server: str = "redis", user: str | None = None) -> redis.Redis:
        """Of "redis" or "cache", as the operator or as a service."""
        urls = self.env["services"][user] if user else self.env
        return redis.Redis.from_url(urls[f"{server}_url"])

    @cached_property
    def _topics(self) -> Topics:
        return Topics(self.env["kafka_brokers"])

    def events(
        self, topic: str, key: str | None = None, event_type: str | None = None
    ) -> list[Event]:
        """What the topic holds now, with each key's events in order."""
        return [
            event
            for event in self._topics.read(topic)
            if key in (None, event.key) and event_type in (None, event.type)
        ]

    def publish(
        self, topic: str, key: str, message: Any, headers: dict[str, str | None] | None = None
    ) -> Event:
        """Writes a protobuf message or raw bytes. `headers` replace the usual; None drops one."""
        is_raw = isinstance(message, bytes)
        merged = new_headers("Unknown" if is_raw else message.DESCRIPTOR.name) | (headers or {})
        kept = {name: value for name, value in merged.items() if value is not None}
        return self._topics.write(
            topic, key, message if is_raw else message.SerializeToString(), kept
        )

    def redeliver(self, event: Event) -> Event:
        """Writes the same event again, as a relay that crashed would."""
        return self._topics.write(event.topic, event.key, event.value, event.headers)

    def stop(self, name: str) -> None:
        if name == "kafka":
            self.close()
        super().stop(name)

    def restore(self) -> None:
        super().restore()
        if self._has_sandbox:
            self.faults()

    def close(self) -> None:
        if topics := self.__dict__.pop("_topics", None):
            topics.close()
