"""The `pazar` tool, the gateway, and the walls between the services' data."""

import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import psycopg
import pytest
import redis
import yaml
from harness import (
    CHECKOUT,
    PAZAR,
    Shop,
    Stack,
    eventually,
    expect,
    free_ports,
    temporary_stack,
    unique,
)

ODD_NAME = 'ş $HOME %(here)s "it\'s" ;#[1] ' + "long" * 40


def pids(stack):
    return {row["instance"]: row["pid"] for row in stack.status()}


def test_status_gives_the_real_processes(shop):
    rows = shop.status()
    programs = {"kafka": "java", "opensearch": "java", "postgres": "postgres", "gateway": "nginx"}
    programs |= {"redis": "redis-server", "redis-cache": "redis-server"}

    assert {"kafka", "postgres", "redis", "order"} <= {row["name"] for row in rows}
    for row in rows:
        assert row["ready"], row
        running = Path(f"/proc/{row['pid']}/exe").readlink().name
        assert running == programs.get(row["name"], f"pazar-{row['name']}")


def test_up_on_a_running_home_restarts_nothing(shop):
    before = pids(shop)
    shop.cli("up", "--only", ",".join({row["name"] for row in shop.status()}))
    assert pids(shop) == before


@pytest.mark.parametrize("name", ["stock", "gateway"])
def test_a_killed_process_comes_back(shop, name):
    sku = shop.new_sku(stock=7)
    [killed] = shop.kill(name, wait=False)

    eventually(lambda: all(row["ready"] and row["pid"] != killed for row in shop.status(name)))
    shop.start(name)
    assert shop.stock(sku)["on_hand"] == 7


def test_a_stopped_service_is_a_503_that_says_when_to_retry(shop):
    with shop.stopped("stock"):
        assert [(row["pid"], row["ready"]) for row in shop.status("stock")] == [(None, False)]
        response = shop.admin.get("/admin/v1/stock/any")

    expect(response, 503, "unavailable")
    assert response.headers["Content-Type"] == "application/problem+json"
    assert response.headers["Retry-After"] and response.headers["Correlation-Id"]


def test_scaling_drops_no_request_and_checkout_reaches_any_replica(shop):
    sku = shop.new_sku()
    done = Event()

    def read_until_done():
        statuses = set()
        while not done.wait(0.01):
            with shop.buyer.with_token(shop.env["admin_token"]) as admin:
                statuses.add(admin.get(f"/admin/v1/stock/{sku}").status_code)
        return statuses

    with ThreadPoolExecutor() as pool:
        reader = pool.submit(read_until_done)
        try:
            with shop.scaled("stock", 2):
                assert [row["ready"] for row in shop.status("stock")] == [True, True]
                with shop.stopped("stock-1"):
                    for _ in range(3):
                        shop.place_order(sku)
        finally:
            done.set()

    assert reader.result() == {200}
    assert len(shop.status("stock")) == 1


@pytest.mark.parametrize(
    "path", ["/metrics", "/internal/reserve", "/stock/internal/reserve", "/v1/nothing", "/nothing"]
)
def test_the_gateway_serves_only_public_routes(shop, path):
    response = shop.buyer.with_token(shop.env["service_token"]).get(path)
    expect(response, 404, "not_found")
    assert response.headers["Correlation-Id"]


def test_the_gateway_limits_bodies_but_lets_imports_be_larger(shop):
    body = b'{"items": [{"sku": "A", "on_hand": 1}], "dry_run": true}' + b" " * 2**20
    expect(shop.buyer.post("/v1/quotes", data=body), 413, "body_too_large")
    json_type = {"Content-Type": "application/json"}
    expect(shop.admin.post("/admin/v1/imports/stock", data=body, headers=json_type), 200)


def test_the_access_log_holds_no_query_or_token(shop):
    path, secret = f"/v1/{unique()}", unique()
    shop.buyer.with_token(secret).get(path, params={"token": secret})

    eventually(lambda: path in shop.logs("gateway"))
    assert secret not in shop.logs("gateway")


def test_a_service_cannot_enter_another_database(shop):
    own = shop.env["services"]["stock"]["database_url"]
    for other in ("pazar_order", "postgres"):
        with pytest.raises(psycopg.OperationalError, match="permission denied"):
            psycopg.connect(own, dbname=other)


def test_a_service_keeps_to_its_own_keys_in_redis(shop):
    pricing = shop.redis(user="pricing")
    assert pricing.get(f"pricing:{unique()}") is None
    assert pricing.get(f"session:{unique()}") is None

    for refused in (["GET", "cart:x"], ["SET", "session:x", "x"], ["CONFIG", "GET", "port"]):
        with pytest.raises(redis.exceptions.NoPermissionError):
            pricing.execute_command(*refused)


def test_files_that_hold_secrets_are_private(shop):
    files = [shop.home / "state.ini", *shop.home.glob("run/*.sh"), *shop.home.glob("config/*")]
    # That one lists the replicas' addresses for Prometheus, which may run as another user.
    assert [file.name for file in files if file.stat().st_mode & 0o777 != 0o600] == ["targets.json"]


def test_a_live_provider_gets_none_of_the_sandboxs_settings(shop):
    # Only the scripts matter, so the address is still this stack's own.
    live = shop.env["sandbox_url"].replace("http:", "https:")
    scripts = [shop.home / "run" / f"{name}-1.sh" for name in ("payment", "order")]

    def sandbox_values():
        text = "".join(script.read_text() for script in scripts)
        return [value in text for value in ("STRIPE_RATE_LIMIT='0'", "PAYMENT_TIMEOUT='300ms'")]

    try:
        with shop.settings("payment", stripe_url=live):
            shop.start("order")
            assert sandbox_values() == [False, False]
    finally:
        shop.start("order")
    assert sandbox_values() == [True, True]


def test_a_misspelt_setting_is_pointed_out_and_a_bad_one_stops_the_start(shop):
    file = shop.home / "settings.ini"
    before = file.read_text()
    try:
        shop.write_settings("stock", {"curency": "EUR", "time-zone": "Mars/Olympus"})
        result = shop.cli("start", "stock", check=False)
    finally:
        file.write_text(before)
        shop.start("stock")

    assert result.returncode == 1
    assert '"curency"' in result.stderr and '"time-zone" under' not in result.stderr
    assert "stock-1 keeps exiting" in result.stderr and "time-zone" in result.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["dance"], "dance"),
        (["stop"], "Usage"),
        (["stop", "nothing"], "nothing"),
        (["scale", "postgres", "2"], "postgres"),
        (["scale", "order", "0"], "COUNT"),
        (["scale", "order", "99"], "replicas"),
        (["up", "--port", "70000"], "--port"),
        (["up", "--port", "9000"], "pazar down"),
        (["up", "--only", "nothing"], "nothing"),
        (["status", "--colour"], "--colour"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(shop, words, cause):
    state = (shop.home / "state.ini").read_text()
    result = shop.cli(*words, check=False)

    assert result.returncode != 0
    assert cause in result.stderr
    assert (shop.home / "state.ini").read_text() == state


def test_a_taken_port_is_named(tmp_path):
    port = free_ports()
    with socket.create_server(("127.0.0.1", port + 3)):
        result = Stack(tmp_path).cli("up", "--port", port, "--only", "postgres", check=False)

    assert result.returncode == 1
    assert f"Port {port + 3}, for postgres" in result.stderr
    assert not (tmp_path / "run/supervisor.pid").exists()


def test_a_second_home_has_its_own_secrets_and_a_copy_of_it_keeps_its_data(shop):
    only = ("--only", "pricing")
    with temporary_stack("--empty", *only, name=ODD_NAME) as stack:
        second = Shop(stack.home)
        expect(second.buyer.with_token(shop.env["admin_token"]).get("/admin/v1/prices"), 401)
        assert expect(second.admin.get("/admin/v1/prices"))["items"] == []
        assert second.admin.put("/admin/v1/prices/KEPT", json={"price": 1250}).ok
        before = pids(stack)

        stack.cli("down")
        assert not any(Path(f"/proc/{pid}").exists() for pid in before.values())
        assert set(pids(stack).values()) == {None}
        backup = stack.home.with_name(f"{ODD_NAME} 2")
        subprocess.run(["cp", "-a", stack.home, backup], check=True)
        shutil.rmtree(stack.home)
        stack.home = backup
        stack.cli("up", *only, env={"PAZAR_CURRENCY": "EUR"})

        quote = expect(Shop(stack.home).buyer.get("/v1/quote?sku=KEPT&quantity=1"))
        assert (quote["total"], quote["currency"]) == (1250, "EUR")


def test_compose_runs_a_script_for_every_process(tmp_path):
    services = {manifest.parent.name for manifest in CHECKOUT.glob("services/*/manifest.ini")}
    if not all(os.access(PAZAR.with_name(f"pazar-{name}"), os.X_OK) for name in services):
        pytest.skip("needs every service built")
    Stack(tmp_path).cli("containers", "configure")

    compose = yaml.safe_load((CHECKOUT / "compose.yaml").read_text())["services"]
    started = {each["command"].split()[1] for each in compose.values()}
    assert {f"run/{script.name}" for script in tmp_path.glob("run/*.sh")} <= started
    assert "kafka:8406" in (tmp_path / "run/order-1.sh").read_text()


def test_the_demo_places_an_order_and_prints_its_events(shop):
    if "trace" not in shop.env["services"]:
        pytest.skip("needs the trace service")
    command = [sys.executable, CHECKOUT / "deploy/demo/first_order.py", PAZAR]
    printed = subprocess.check_output(
        command, env=os.environ | {"PAZAR_HOME": str(shop.home)}, text=True
    )
    assert all(word in printed for word in ("OrderPlaced", "LabelCreated", shop.url))
