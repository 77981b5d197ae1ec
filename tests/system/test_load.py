"""The load generator, against servers that count what it really sends."""

import json
import socket
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import requests
from harness import PAZAR, eventually, messages


class Recorder(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append((self.command, self.path, self.headers, body))
        if self.path == "/slow":
            time.sleep(0.05)
        if self.path == "/silent":
            self.rfile.read()
        if self.path in ("/drop", "/silent"):
            self.close_connection = True
            return
        reply = json.dumps({"id": f"c{self.client_address[1]}", "lines": [{"id": "l1"}]}).encode()
        self.send_response(503 if self.path == "/busy" else 200)
        self.send_header("Content-Length", str(len(reply)))
        if self.path == "/close":
            self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(reply)

    do_GET = do_POST = do_PATCH = answer

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Recorder) as recorder:
        recorder.seen = []
        threading.Thread(target=recorder.serve_forever, args=[0.01], daemon=True).start()
        yield recorder
        recorder.shutdown()


def run(port, arguments):
    command = [PAZAR.with_name("pazar-load"), *arguments.split(), f"http://127.0.0.1:{port}"]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def load(port, arguments):
    done = run(port, arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_every_outcome_is_counted(server, tmp_path):
    paths = tmp_path / "paths"
    paths.write_text("/ok\n/close\n/busy\n/drop\n")
    result = load(server.server_port, f"get -c 3 -n 20 --list path={paths} -H X-Who:ayşe")
    assert (result["requests"], result["succeeded"], result["errors"]) == (20, 10, 5)
    assert (result["statuses"], list(result["examples"])) == ({"200": 10, "503": 5}, ["503"])
    assert [headers["X-Who"].encode("latin-1") for _, _, headers, _ in server.seen] == [
        "ayşe".encode()
    ] * 20


def test_a_silent_server_times_out(server):
    result = load(server.server_port, "get -c 2 -n 2 --timeout 0.1 -s path=/silent")
    assert (result["timeouts"], result["succeeded"]) == (2, 0)


def test_orders_have_fresh_keys_across_runs(server):
    for _ in "12":
        load(server.server_port, "orders -c 2 -n 5 -s sku=A -s sku=B -s lines=2 -s total=300")
    assert len({headers["Idempotency-Key"] for _, _, headers, _ in server.seen}) == 10
    for *_, body in server.seen:
        order = json.loads(body)
        assert ([line["sku"] for line in order["lines"]], order["expected_total"]) == (
            ["A", "B"],
            300,
        )


def test_reservations_are_protobuf(server):
    load(server.server_port, "reserve -c 1 -n 3 -s sku=A")
    sent = [messages.ReserveRequest.FromString(body) for *_, body in server.seen]
    assert len({request.order_id for request in sent}) == 3
    assert {(item.sku, item.quantity) for request in sent for item in request.items} == {("A", 1)}


def test_each_connection_edits_its_own_cart(server):
    assert load(server.server_port, "cart-edits -c 3 -n 12 -s sku=A")["requests"] == 12
    filled = {f"{path}/l1" for _, path, _, _ in server.seen if path.endswith("/lines")}
    assert len(filled) == 3
    assert {path for method, path, _, _ in server.seen if method == "PATCH"} == filled


def test_a_round_that_has_begun_is_finished(server, tmp_path):
    scenario = tmp_path / "slow.http"
    scenario.write_text("@keep size content-length\nGET /slow\n###\nGET /{{size}}\n")
    result = load(server.server_port, f"{scenario} -c 1 -t 0.04")
    assert (result["requests"], result["rounds"]) == (2, 1)
    assert int(server.seen[1][1].removeprefix("/")) > 0


def test_an_answer_without_the_expected_text_is_a_failure(server, tmp_path):
    scenario = tmp_path / "picky.http"
    scenario.write_text('@expect "id": "l1"\nGET /a\n###\n@expect paid\nGET /b\n')
    result = load(server.server_port, f"{scenario} -c 1 -n 4")
    assert (result["succeeded"], result["rounds"], list(result["examples"])) == (2, 0, ["200"])


def test_an_open_loop_counts_the_wait_for_a_connection(server):
    result = load(server.server_port, "get -c 1 -n 10 --rate 1000 -s path=/slow")
    # The tenth was due after 9 ms, and cannot be answered before ten sleeps of 50 ms.
    assert result["succeeded"] == 10
    assert result["max_ms"] >= 490


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("orders -s sku=A", "--set total="),
        ("get -c 0", "--connections"),
        ("nowhere.http", "nowhere"),
    ],
)
def test_a_bad_command_sends_nothing(server, arguments, cause):
    done = run(server.server_port, arguments)
    assert (done.returncode, server.seen) == (1, [])
    assert cause in done.stderr


def test_the_baseline_keeps_many_connections_busy():
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        port = placeholder.getsockname()[1]
    with subprocess.Popen(
        [PAZAR.with_name("pazar-bare"), f"--port={port}", "--size=70000"]
    ) as bare:
        try:
            eventually(lambda: run(port, "get -c 1 -n 1 -s path=/").returncode == 0)
            assert len(requests.get(f"http://127.0.0.1:{port}", timeout=30).content) == 70000
            assert load(port, "get -c 256 -n 2000 -s path=/")["statuses"] == {"200": 2000}
        finally:
            bare.terminate()
