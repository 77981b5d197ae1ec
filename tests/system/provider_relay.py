"""Stands between a service and its provider, so that a test can stage one exact call.

The sandbox's own faults strike at random. Here a test says which call is held, lost or answered:

    relay.stage("POST .*/capture", lambda call: Answer(500))
    with relay.holding("POST .*/buy") as gate:
        ...
        gate.wait()
"""

import json
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from harness import Client, Shop, eventually, expect

PASSED_ON = ("Authorization", "Content-Type", "Idempotency-Key", "Stripe-Version")
PASSED_BACK = ("Idempotent-Replayed", "Retry-After", "Stripe-Should-Retry")


@dataclass
class Answer:
    status: int
    body: Any = field(default_factory=dict)
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Call:
    provider: Client
    method: str
    path: str
    headers: dict[str, str]
    body: bytes

    def forward(self) -> Answer:
        reply = self.provider.request(self.method, self.path, headers=self.headers, data=self.body)
        kept = {name: reply.headers[name] for name in PASSED_BACK if name in reply.headers}
        return Answer(reply.status_code, reply.json(), kept)

    def lose_reply(self) -> None:
        self.forward()


# None drops the connection.
type Script = Callable[[Call], Answer | None]


@dataclass
class Gate:
    """Holds calls before the provider sees them or, if `after`, once it has done the work."""

    after: bool
    reached: threading.Event = field(default_factory=threading.Event)
    opened: threading.Event = field(default_factory=threading.Event)

    def __call__(self, call: Call) -> Answer:
        answer = call.forward() if self.after else None
        self.reached.set()
        self.opened.wait()
        return answer or call.forward()

    def wait(self) -> None:
        assert self.reached.wait(60), "the call never came"


class Relay(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, provider: Client) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.provider = provider
        self.calls: list[Call] = []
        self.scripts: dict[str, Script] = {}

    def stage(self, pattern: str, script: Script) -> None:
        """From now on `script` answers the calls whose "METHOD /path" begins as `pattern`."""
        self.scripts = self.scripts | {pattern: script}

    def stage_once(self, pattern: str, script: Script) -> None:
        def once(call: Call) -> Answer | None:
            self.stage(pattern, Call.forward)
            return script(call)

        self.stage(pattern, once)

    @contextmanager
    def holding(self, pattern: str, after: bool = False) -> Iterator[Gate]:
        """Holds the next such call until the block ends."""
        gate = Gate(after)
        self.stage_once(pattern, gate)
        try:
            yield gate
        finally:
            gate.opened.set()

    def seen(self, pattern: str) -> list[Call]:
        return [call for call in self.calls if re.match(pattern, f"{call.method} {call.path}")]

    def answer(self, call: Call) -> Answer | None:
        self.calls.append(call)
        for pattern, script in self.scripts.items():
            if re.match(pattern, f"{call.method} {call.path}"):
                return script(call)
        return call.forward()

    def clear(self) -> None:
        self.scripts = {}
        self.calls = []


class Handler(BaseHTTPRequestHandler):
    server: Relay

    def do_GET(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name: self.headers[name] for name in PASSED_ON if name in self.headers}
        call = Call(self.server.provider, self.command, self.path, headers, body)
        if not (answer := self.server.answer(call)):
            return

        content = json.dumps(answer.body).encode()
        # The caller may have been killed meanwhile.
        with suppress(ConnectionError):
            self.send_response(answer.status)
            for name, value in (answer.headers | {"Content-Length": str(len(content))}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def relayed(shop: Shop, service: str, provider: str, webhook_secret: str) -> Iterator[Relay]:
    """Puts a relay in front of the sandbox, and gives both sides a webhook secret that is known."""
    secret = {f"{provider}-webhook-secret": webhook_secret}
    with Relay(shop.sandbox) as relay:
        threading.Thread(target=relay.serve_forever, args=(0.05,), daemon=True).start()
        try:
            with (
                shop.settings("sandbox", secret),
                shop.settings(service, secret | {f"{provider}-url": relay.url}),
            ):
                yield relay
        finally:
            relay.shutdown()


def wait_until_idle(shop: Shop, service: str) -> None:
    """Until no job is running, due or failing, so that none meets what a test stages next."""
    busy = "SELECT id FROM jobs WHERE lease IS NOT NULL OR run_at <= now() OR failures > 0"
    eventually(lambda: not shop.sql(service, busy))


def dead_letters(shop: Shop, service: str, order_id: str) -> list[Any]:
    page = expect(shop.direct(service).get("/internal/dead-letters?limit=1000"))
    return [letter for letter in page["items"] if letter["key"] == order_id]
