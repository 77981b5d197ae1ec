"""Spans, as a collector receives them over OTLP/HTTP."""

import base64
import json
import re
import subprocess
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from google.protobuf.json_format import ParseDict
from harness import ADDRESS, PAZAR, eventually
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

SERVICES = ["order", "stock", "payment", "shipping"]


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.is_answering.wait()
        sent = (self.path, self.headers["Content-Type"], self.headers["Authorization"])
        is_right = sent == ("/v1/traces", "application/json", "Bearer collector-token")
        status = self.server.status if is_right else 400
        if status == 200:
            self.server.bodies.append(body)
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def collector(session_shop):
    """Order samples all that begins there. The others export only what their senders sampled."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Receiver)
    server.bodies, server.status, server.is_answering = [], 200, threading.Event()
    server.is_answering.set()
    threading.Thread(target=server.serve_forever, daemon=True).start()

    shop = session_shop
    file = shop.home / "settings.ini"
    before = file.read_text()
    for service in SERVICES:
        settings = {
            "otlp-endpoint": f"http://127.0.0.1:{server.server_port}",
            "otlp-token": "collector-token",
            "otlp-sample-rate": int(service == "order"),
        }
        shop.write_settings(service, settings)
    restart_changed = ["up", "--only", ",".join(shop.env["services"])]
    try:
        shop.cli(*restart_changed)
        yield server
    finally:
        file.write_text(before)
        shop.cli(*restart_changed)
        server.shutdown()
        server.server_close()


def with_ids_in_base64(member):
    """OTLP writes ids in hex, which is its one departure from protobuf's own JSON."""
    for name in {"traceId", "spanId", "parentSpanId"} & member.keys():
        member[name] = base64.b64encode(bytes.fromhex(member[name])).decode()
    return member


def values_of(attributes):
    return {attribute.key: attribute.value.string_value for attribute in attributes}


def spans_of(collector, correlation_id):
    """By id, as ("service: name", span). A field that OTLP does not have fails the parse."""
    spans = {}
    for body in list(collector.bodies):
        document = json.loads(body, object_hook=with_ids_in_base64)
        (sender,) = ParseDict(document, ExportTraceServiceRequest()).resource_spans
        service = values_of(sender.resource.attributes)["service.name"]
        for span in sender.scope_spans[0].spans:
            if values_of(span.attributes)["pazar.correlation_id"] == correlation_id:
                assert span.span_id not in spans
                spans[span.span_id] = (f"{service}: {span.name}", span)
    return spans


def path_to(spans, span_id):
    assert span_id in spans, "a parent has not arrived"
    name, span = spans[span_id]
    return (path_to(spans, span.parent_span_id) if span.parent_span_id else []) + [name]


def test_an_orders_spans_form_one_tree_across_the_services(shop, collector):
    response = shop.checkout(shop.new_sku(), email="private.person@example.com")
    checkout = "order: POST /v1/orders"

    def whole_tree():
        spans = spans_of(collector, response.headers["Correlation-Id"])
        paths = [path_to(spans, span_id) for span_id in spans]
        assert any(path[-1] == "order: process shipping.events" for path in paths)
        assert any(path[-1] == "shipping: POST easypost" for path in paths)
        return spans, paths

    spans, paths = eventually(whole_tree, interval=0.2)
    assert [path for path in paths if len(path) == 1] == [[checkout]]
    assert len({span.trace_id for _, span in spans.values()}) == 1
    for _, span in spans.values():
        assert (len(span.trace_id), len(span.span_id)) == (16, 8)
        assert 0 < span.start_time_unix_nano < span.end_time_unix_nano

    lines = "\n".join(" > ".join(path) for path in paths)
    for expected in (
        f"{checkout} > order: POST stock > stock: POST /internal/[^>]+",
        f"{checkout} > order: POST payment > payment: POST /internal/[^>]+ > payment: POST stripe",
        f"{checkout} > payment: process order.events > payment: job [^>]+ > payment: POST stripe",
        f"{checkout} > .*shipping: process [^>]+ > shipping: job [^>]+ > shipping: POST easypost",
    ):
        assert re.search(f"^{expected}$", lines, re.M), lines

    exported = "".join(collector.bodies)
    for private in ("private.person", ADDRESS["name"], ADDRESS["line1"], response.json()["token"]):
        assert private not in exported
    assert "/readyz" not in exported


def test_a_callers_traceparent_decides_and_is_the_parent(shop, collector):
    trace_id, parent_id = uuid.uuid4().hex, uuid.uuid4().hex[:16]

    def ask(flags):
        headers = {"traceparent": f"00-{trace_id}-{parent_id}-{flags}"}
        return shop.buyer.get("/v1/orders/private-id", headers=headers).headers["Correlation-Id"]

    unsampled, sampled = ask("00"), ask("01")
    ((name, span),) = eventually(lambda: spans_of(collector, sampled)).values()
    assert name == "order: GET /v1/orders/{id}"
    assert (span.trace_id.hex(), span.parent_span_id.hex()) == (trace_id, parent_id)
    assert spans_of(collector, unsampled) == {}
    assert "private-id" not in "".join(collector.bodies)


def test_a_stuck_or_failing_collector_loses_spans_but_no_orders(shop, collector):
    collector.status = 503
    collector.is_answering.clear()
    try:
        shop.wait_for_status(shop.place_order(), "paid")
    finally:
        collector.is_answering.set()
    order = shop.direct("order")
    eventually(lambda: 'pazar_spans_total{outcome="failed"}' in order.get("/metrics").text)

    collector.status = 200
    later = shop.buyer.get("/v1/orders/none").headers["Correlation-Id"]
    eventually(lambda: spans_of(collector, later))


@pytest.mark.parametrize(
    "option",
    ["otlp-sample-rate=5", "otlp-sample-rate=nan", "otlp-sample-rate=1%", "otlp-endpoint=host"],
)
def test_a_bad_setting_stops_the_start_and_is_named(shop, option):
    settings = {
        "listen": "127.0.0.1:0",
        "shop-url": shop.url,
        "admin-token": shop.env["admin_token"],
        "service-token": shop.env["service_token"],
        "database-url": shop.env["services"]["stock"]["database_url"],
        "kafka-brokers": shop.env["kafka_brokers"],
    }
    command = [PAZAR.with_name("pazar-stock"), *(f"--{k}={v}" for k, v in settings.items())]
    ended = subprocess.run([*command, f"--{option}"], capture_output=True, text=True, timeout=60)
    assert ended.returncode == 1
    assert f"Set {option.partition('=')[0]} to" in ended.stderr
