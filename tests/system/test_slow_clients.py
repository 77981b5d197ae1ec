"""Slow and idle clients cannot use up the connections.

The service and the gateway run with little room and short timeouts, so that a few hundred sockets
and a few seconds show it.
"""

import re
import select
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from urllib.parse import urlsplit

import pytest
import requests
from harness import TOOLS, Client, eventually, expect, free_ports

SLOW_HEADERS = b"POST /v1/carts HTTP/1.1\r\nHost: shop\r\nX-Slow: "
SLOW_BODY = b"POST /v1/carts HTTP/1.1\r\nHost: shop\r\nContent-Length: 100000\r\n\r\n"
KEPT_ALIVE = b"GET /healthz HTTP/1.1\r\nHost: shop\r\n\r\n"


def never_read(path, times):
    return f"GET {path} HTTP/1.1\r\nHost: shop\r\n\r\n".encode() * times


@contextmanager
def running(command, url, shop, log):
    def is_up():
        with suppress(requests.ConnectionError):
            return Client(url).get("/readyz").ok

    with (
        (shop.home / f"logs/{log}.log").open("ab") as output,
        subprocess.Popen(command, cwd=shop.home, stdout=output, stderr=output) as process,
    ):
        try:
            eventually(is_up)
            yield url
        finally:
            process.terminate()


@contextmanager
def small_service(shop, request_timeout):
    """Cart, with 256 descriptors."""
    script = (shop.home / "run/cart-1.sh").read_text()
    limits = f"ulimit -n 256; export PAZAR_REQUEST_TIMEOUT={request_timeout}"
    starter = shop.home / "small-cart.sh"
    starter.write_text(script.replace("\nexec ", f"\n{limits}\nexec "))
    url = shop.direct("cart").url
    with shop.stopped("cart"), running(["bash", starter], url, shop, "cart-1"):
        yield url


def small_gateway(shop, timeout):
    """A second nginx with the stack's configuration, 400 connections, and loopback as its proxy."""
    port = free_ports()
    ports = iter((port, port + 1))
    text = (shop.home / "config/gateway.conf").read_text()
    for pattern, replacement in (
        (r"listen \S+", lambda _: f"listen 127.0.0.1:{next(ports)}"),
        (r"gateway\.pid", "small-gateway.pid"),
        (r"worker_processes auto", "worker_processes 1"),
        (r"worker_connections \d+", "worker_connections 400"),
        (r"(client_header|client_body|send)_timeout 10s", rf"\1_timeout {timeout}"),
        (r"real_ip_header", "set_real_ip_from 127.0.0.1; real_ip_header"),
    ):
        text, count = re.subn(pattern, replacement, text)
        assert count, pattern
    (shop.home / "run/small-gateway.conf").write_text(text)
    command = [TOOLS.parent / "sbin/nginx", "-p./", "-estderr", "-crun/small-gateway.conf"]
    return running(command, f"http://127.0.0.1:{port}", shop, "small-gateway")


@pytest.fixture
def connect():
    """Opens a connection with a small window, sends these bytes, and reads nothing."""
    with ExitStack() as opened:

        def send(url, opening):
            client = opened.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            client.settimeout(30)
            client.connect(("127.0.0.1", urlsplit(url).port))
            with suppress(ConnectionError):
                client.sendall(opening)
            return client

        yield send


def is_closed(client, drip=b""):
    with suppress(ConnectionError):
        client.send(drip)
    hang_ups = select.poll()
    hang_ups.register(client, select.POLLRDHUP)
    return bool(hang_ups.poll(0))


def new_cart(url, **options):
    return Client(url).post("/v1/carts", json={}, **options)


def test_a_service_makes_room_for_a_newcomer_and_cuts_off_the_slow(shop, connect):
    with small_service(shop, "2s") as url:
        for opening in (b"", b"GE", KEPT_ALIVE, SLOW_HEADERS, SLOW_BODY):
            crowd = [connect(url, opening) for _ in range(300)]
            expect(new_cart(url), 201)
            assert is_closed(crowd[0])
            for client in crowd:
                client.close()

        idle = connect(url, KEPT_ALIVE)
        slow = [connect(url, each) for each in (SLOW_HEADERS, SLOW_BODY)]
        slow.append(connect(url, never_read("/metrics", 2000)))
        eventually(lambda: [is_closed(client, drip=b" ") for client in slow] == [True] * 3)
        assert not is_closed(idle)


def test_the_gateway_makes_room_for_a_newcomer_and_cuts_off_the_slow(shop, connect):
    with small_gateway(shop, "1s") as url:

        def gets_in():
            with suppress(ConnectionError):
                return connect(url, KEPT_ALIVE).recv(1)

        # nginx leaves an idle connection alone for its first `keepalive_min_timeout`.
        for _ in range(600):
            eventually(gets_in)
        expect(new_cart(url), 201)

        dripping = connect(url, SLOW_HEADERS)
        stalled = [connect(url, each) for each in (SLOW_BODY, never_read("/openapi.yaml", 200))]
        eventually(lambda: is_closed(dripping, drip=b"a") and all(map(is_closed, stalled)))


@pytest.mark.parametrize(
    ("hog", "neighbour", "other"),
    [
        ("192.0.2.1", "192.0.2.1", "192.0.2.2"),
        ("2001:db8:0:1::1", "2001:db8:0:1::2", "2001:db8:0:2::1"),
    ],
)
def test_one_address_cannot_fill_the_gateway_with_slow_bodies(shop, connect, hog, neighbour, other):
    def new_cart_from(address):
        return new_cart(url, headers={"X-Forwarded-For": address})

    with small_gateway(shop, "60s") as url:
        for _ in range(256):
            connect(url, SLOW_BODY.replace(b"Host", f"X-Forwarded-For: {hog}\r\nHost".encode()))
        eventually(lambda: expect(new_cart_from(neighbour), 429, "too_many_requests"))
        assert new_cart_from(neighbour).headers["Retry-After"] == "1"
        expect(new_cart_from(other), 201)
