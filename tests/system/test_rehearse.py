"""`pazar rehearse`, at rates and with limits that a busy machine can meet."""

import json
import os
import signal
import socket
import subprocess

import pytest
from harness import eventually, expect, unique
from harness.paths import PAZAR

BRIEF = ("--normal-rate", 30, "--normal-seconds", 0.5, "--connections", 16)
LENIENT = ("--p95", 30000, "--max-lag", 86400, "--allow-webhooks")


def rehearse(shop, *options):
    done = shop.cli("rehearse", "--json", *BRIEF, *LENIENT, *options, check=False)
    assert done.stdout, done.stderr
    review = json.loads(done.stdout)
    assert done.returncode == (0 if review["go"] else 1), done.stderr
    return review


def refusal(shop, *options, status=1):
    done = shop.cli("rehearse", *options, check=False)
    assert (done.returncode, done.stdout) == (status, ""), done.stderr
    return done.stderr


def test_the_wall_climbs_until_the_stock_runs_out(shop, tmp_path):
    sku = unique("<b>&SKU")
    sheet = {
        "price": 1000,
        "defaults": {"size": "e", "trim": "none"},
        "options": {"size": {name: {} for name in "abcde"}, "trim": {"none": {}}},
        "forbidden": [{"size": name, "trim": "none"} for name in "abcd"],
    }
    expect(shop.admin.put(f"/admin/v1/prices/{sku}", json=sheet), 200)
    expect(shop.admin.put(f"/admin/v1/stock/{sku}", json={"on_hand": 2}), 200)
    shop.wait_until_orderable([{"sku": sku, "quantity": 1}])
    assert "--use-stock" in refusal(shop, "--sku", sku, "--allow-webhooks")
    assert shop.stock(sku)["available"] == 2

    report = tmp_path / "report.html"
    climb = ("--rate", 60, "--seconds", 1, "--climb", "--step", 2)
    review = rehearse(shop, "--sku", sku, "--use-stock", "--report", report, *climb)

    normal, crowd, wall, step = review["stages"]
    assert [normal["requests"], crowd["requests"], wall["requests"]] == [15, 30, 60]
    assert "checkout" not in normal["routes"] | crowd["routes"]
    assert (wall["routes"]["checkout"]["requests"], wall["failed"], wall["broke"]) == (1, 0, [])
    assert wall["routes"]["quote"]["requests"] >= 36
    assert any(
        each["kind"] == "errors" and each["detail"].startswith("checkout: 1 of 2 failed")
        for each in step["broke"]
    ), step
    assert review["held_rate"] == 60
    assert review["go"] == all(each["go"] for each in review["signals"].values())
    assert review["signals"]["statements"]["value"] == crowd["statements_a_second"]
    assert f"Orders use up the stock of {sku}." in review["notes"]

    page = report.read_text()
    assert "<svg" in page
    assert "&lt;b&gt;&amp;SKU" in page
    assert sku not in page


def test_it_replays_the_gateways_own_log(shop, tmp_path):
    sku, secret = shop.new_sku(stock=None), unique("hidden")
    shop.buyer.get(f"/v1/quote?sku={sku}&quantity=1&token={secret}")
    shop.buyer.get(f"/v1/products?q={secret}%40example.com")
    expect(shop.buyer.get(f"/v1/quote?sku={sku}&quantity=7"), 200)
    line = eventually(
        lambda: next((each for each in shop.logs("gateway").splitlines() if sku + "&" in each), "")
    )
    assert secret not in shop.logs("gateway")

    quote = json.loads(line)
    assert quote["path"] == f"/v1/quote?sku={sku}&quantity=7"
    gone = quote | {"path": f"/v1/prices/{secret}"}
    staff = quote | {"method": "DELETE", "path": f"/admin/v1/prices/{sku}"}
    log = tmp_path / "gateway.log"
    log.write_text("\n".join([*map(json.dumps, [quote] * 9 + [gone, staff]), "not JSON"]))
    review = rehearse(shop, "--sku", sku, "--replay", log, "--times", 4, "--p95", 0.001)

    wall = review["stages"][-1]
    assert (wall["rate"], wall["requests"]) == (40, 10)
    assert {name: route["failed"] for name, route in wall["routes"].items()} == {
        "quote": 0,
        "product": 1,
    }
    assert {"errors", "latency"} <= {each["kind"] for each in wall["broke"]}
    assert (review["go"], review["signals"]["p95"]["go"]) == (False, False)


def test_ctrl_c_restores_the_sandbox(shop):
    def faults():
        return expect(shop.sandbox.get("/faults"), 200)

    shop.faults(mail={"delay_ms": 3, "error_rate": 0.000001})
    before = faults()
    options = ("--sku", shop.new_sku(stock=None), "--rate", 60, "--imitate-providers")
    limits = ("--payment-delay", 7, "--carrier-delay", 9, "--carrier-limit", 1)
    with subprocess.Popen(
        [PAZAR, "rehearse", *map(str, options + limits + BRIEF + LENIENT)],
        env=os.environ | {"PAZAR_HOME": str(shop.home)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as running:
        try:
            eventually(lambda: faults()["payment"].get("delay_ms") == 7, timeout=90)
            assert faults()["carrier"]["rate_limit_rate"] == 0.5
        finally:
            running.send_signal(signal.SIGINT)
        output, errors = running.communicate(timeout=60)

    assert (running.returncode, "No verdict" in output) == (1, True), errors
    assert "Sanitizer" not in errors
    assert faults() == before


@pytest.mark.parametrize(
    ("service", "setting", "scheme"),
    [
        ("payment", "stripe-url", "http"),
        ("shipping", "easypost-url", "http"),
        ("notification", "smtp-url", "smtp"),
    ],
)
def test_it_orders_only_from_the_sandbox(shop, service, setting, scheme):
    file = shop.home / "settings.ini"
    before = file.read_text()
    with socket.create_server(("127.0.0.1", 0)) as other:
        try:
            url = f"{scheme}://127.0.0.1:{other.getsockname()[1]}"
            shop.write_settings(service, {setting: url})
            assert f"{service}'s {setting} is not the sandbox" in refusal(shop, "--rate", 1)
        finally:
            file.write_text(before)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--rate", 0), "--rate must be"),
        (("--times", 2), "--replay"),
        (("--replay", os.devnull), "no buyer's request"),
        (("--report", f"{os.devnull}/no/report.html"), "cannot be written"),
        (("--sku", "no-such-sku", "--no-orders"), "has no price"),
    ],
)
def test_a_mistake_is_named(shop, options, cause):
    assert cause in refusal(shop, *options, status=2)
