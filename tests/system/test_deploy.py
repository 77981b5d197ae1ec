"""Blue-green deploys. The longer cases are in tests/deploy."""

import json
import re
import shutil
import signal
import socket
from datetime import UTC, datetime, timedelta

import pytest
from deploying import (
    Load,
    begin,
    built,
    drill,
    green_settings,
    put_back,
    refused,
    roomy_migrations,
    running,
    variant,
    versions,
)
from harness import PAZAR, Client, Stack, eventually, expect, unique


@pytest.fixture(autouse=True)
def as_found(request):
    if "shop" not in request.fixturenames:
        yield
        return
    with put_back(request.getfixturevalue("shop")):
        yield


def test_stock_is_deployed_and_rolled_back_under_load(shop, tmp_path):
    drill(Load(shop), tmp_path, ["stock"])


def test_a_file_that_is_not_the_service_is_refused_with_the_cause(shop, tmp_path):
    script, cut = tmp_path / "script", tmp_path / "cut"
    script.write_text("#!/bin/sh\n")
    program, kept = built("stock").read_bytes(), set(shop.home.glob("releases/stock/*"))
    cut.write_bytes(program[:64] + bytes(1024) + program[1088:])

    def with_manifest(old, new):
        return variant(tmp_path, "stock", manifest=(old, new))

    for file, cause in (
        (tmp_path / "absent", "No such file"),
        (tmp_path, "not a file"),
        (script, "not a compiled program"),
        (shutil.which("true"), "not one of Pazar's services"),
        (cut, "may be damaged"),
        (PAZAR, "another program"),
        (built("payment"), "is the payment service, not stock"),
        (with_manifest("/admin/v1/reservations", "/v1/orders"), "belongs to order"),
        (with_manifest("=postgres", "=redis"), "needs the store redis"),
        (variant(tmp_path, "stock", migration="-- oldest-version: 8.0\nSELECT"), "before 8.0"),
    ):
        assert cause in refused(shop, "stock", file)
    assert set(shop.home.glob("releases/stock/*")) <= kept
    for words in (["stock"], ["kafka", script], ["stock", script, "--timeout", "soon"]):
        assert shop.cli("deploy", *words, check=False).returncode == 2


@pytest.mark.parametrize(
    ("migration", "cause"),
    [
        ("CREATE TABEL x ()", "syntax error"),
        ("ALTER TABLE levels RENAME on_hand TO held", "the bigint column levels.on_hand"),
        ("ALTER TABLE reservations ALTER status TYPE varchar(9)", "reservations.status"),
        ("ALTER TABLE held_keys ADD x int NOT NULL", "without a default to held_keys.x"),
        ("ALTER TABLE levels ADD CHECK (on_hand < 5) NOT VALID", "it adds CHECK"),
        ("CREATE UNIQUE INDEX ON levels (key, on_hand)", "it adds the unique key"),
        ("DROP TABLE reservations; COMMIT", "transaction commands"),
    ],
)
def test_a_migration_that_would_break_blue_is_undone(shop, tmp_path, migration, cause):
    columns = (
        "SELECT table_name, column_name, data_type FROM information_schema.columns ORDER BY 1, 2"
    )
    before = shop.sql("stock", columns)

    with roomy_migrations(shop, "stock"):
        assert cause in refused(shop, "stock", variant(tmp_path, "stock", migration=migration))

    assert shop.sql("stock", columns) == before
    assert shop.cli_json("deploys", "stock")[-1]["outcome"] == "failed"


def test_a_migration_that_would_hold_traffic_up_is_refused(shop, tmp_path):
    slow = variant(tmp_path, "stock", migration="LOCK levels; SELECT pg_sleep(600)")
    assert "longer than migration-time-limit (200ms)" in refused(shop, "stock", slow)
    shop.place_order()


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("max_requests", "many", "cart-b1 exited"),
        ("redis_url", "redis://{}", "did not reach Redis"),
        ("kafka_brokers", "{}", "did not reach Kafka"),
    ],
)
def test_an_unhealthy_green_takes_nothing(shop, setting, value, cause):
    releases = shop.logs("cart-b1").count("Taking work")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        value = value.format(f"127.0.0.1:{deaf.getsockname()[1]}")
        with green_settings(shop, "cart", **{setting: value}):
            # On a busy machine the time may be over before green has even started.
            eventually(lambda: cause in refused(shop, "cart", built("cart"), "--timeout", "2s"))
    assert shop.logs("cart-b1").count("Taking work") == releases


def test_green_and_blue_share_no_rendered_page(shop, tmp_path):
    def copies():
        expect(shop.buyer.get("/v1/categories"))
        return len(shop.redis("cache").keys("catalog:cache:categories*"))

    eventually(copies)
    shop.cli("deploy", "catalog", variant(tmp_path, "catalog"))
    eventually(lambda: copies() > 1)


def statements_of(replica):
    metrics = replica.get("/metrics").text
    assert not re.search(r"(?m)^pazar_events_consumed_total", metrics)
    return int(re.search(r"(?m)^pazar_sql_statements_total (\d+)", metrics)[1])


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_green_that_is_never_switched_to_takes_nothing(shop, tmp_path, ending):
    """The deploy ends while green's migration waits behind a long transaction."""
    sku, blue = shop.new_sku(), running(shop, "order")
    waits = shop.logs("order-b1").count("a longer transaction")
    green = variant(tmp_path, "order", migration="LOCK orders")

    with roomy_migrations(shop, "order"), shop.database("order") as long, long.transaction():
        long.execute("SELECT FROM orders LIMIT 1")
        with begin(shop, "deploy", "order", green) as deploy:
            try:
                eventually(lambda: shop.logs("order-b1").count("a longer transaction") > waits)
                shop.place_order(sku)
            finally:
                deploy.send_signal(ending)
            complaint = deploy.communicate()[1]

    if ending == signal.SIGINT:
        assert deploy.returncode == 1 and "Interrupted" in complaint
    else:
        eventually(lambda: shop.status("order-b1")[0]["state"] == "standing by")
        standby = Client(f"http://127.0.0.1:{shop.status('order-b1')[0]['port']}")
        before = statements_of(standby)
        for _ in range(3):
            shop.wait_for_status(shop.place_order(sku), "paid")
        expect(standby.get(f"/v1/orders/{unique()}"), 503, "standby")
        # The relay, jobs and chores would each have asked the database. A scrape asks once.
        assert statements_of(standby) == before + 1
        assert "cut short" in shop.cli("start", "stock").stderr
    assert running(shop, "order") == blue
    assert shop.cli_json("deploys", "order")[-1]["outcome"] == "failed"


@pytest.fixture
def campaign(shop):
    path = f"/admin/v1/campaigns/{unique('rush')}"

    def put(hours, major):
        start = datetime.now(UTC) + timedelta(hours=hours)
        times = {"starts_at": start.isoformat(), "ends_at": (start + timedelta(1)).isoformat()}
        body = {"percent": 10, "skus": [unique("SKU")], "major": major} | times
        assert shop.admin.put(path, json=body).ok
        return path.rpartition("/")[2]

    yield put
    shop.admin.delete(path)


def test_a_freeze_refuses_a_deploy_unless_forced_and_never_a_rollback(shop, tmp_path, campaign):
    table, before = unique("added").replace("-", "_"), versions(shop, "stock")
    green = variant(
        tmp_path,
        "stock",
        migration=f"CREATE TABLE {table} (x int NOT NULL UNIQUE);"
        f"ALTER TABLE levels ADD {table} int NOT NULL DEFAULT 1 CHECK ({table} > 0)",
        manifest=("/admin/v1/reservations", "/v1/shelves"),
    )
    name = campaign(hours=47, major=True)
    assert f"frozen for the major campaign {name}" in refused(shop, "stock", green)

    with roomy_migrations(shop, "stock"):
        done = shop.cli_json("deploy", "stock", green, "--force")
        green.unlink()
        assert name in done["forced_past"]
        deployed = running(shop, "stock")
        shop.cli("start", "stock")
    assert running(shop, "stock") == deployed and versions(shop, "stock") == ["9.0.0"]
    assert "location /v1/shelves" in (shop.home / "config/gateway.conf").read_text()
    expect(shop.admin.get("/admin/v1/reservations"), 404)

    shop.cli("rollback", "stock")
    assert versions(shop, "stock") == before
    expect(shop.admin.get("/admin/v1/reservations"))
    sku = shop.new_sku()
    shop.place_order(sku)
    assert shop.sql("stock", f"SELECT {table} AS x FROM levels WHERE key = %s", [sku]) == [{"x": 1}]
    history = shop.cli_json("deploys", "stock")[-2:]
    assert [(each["action"], each["version"]) for each in history] == [
        ("deploy", "9.0.0"),
        ("rollback", *before),
    ]
    shop.sql("stock", f"DROP TABLE {table}; ALTER TABLE levels DROP {table}")


def test_a_rollback_needs_an_earlier_deploy(shop):
    untouched = set(shop.env["services"]) - {each["service"] for each in shop.cli_json("deploys")}
    if not untouched:
        pytest.skip("every service of this home has been deployed")
    assert "no earlier version" in shop.cli("rollback", min(untouched), check=False).stderr


def test_campaigns_that_cannot_be_read_refuse_a_deploy(shop):
    with shop.stopped("pricing"):
        assert "campaigns cannot be read" in refused(shop, "stock", built("stock"))


def test_coupling_names_only_services_that_nearly_always_ship_together(tmp_path):
    home = Stack(tmp_path)
    (tmp_path / "state.ini").touch()
    noon = datetime.now().astimezone().replace(hour=12)

    def ship(service, days_ago, action="deploy", outcome="done"):
        entry = {"service": service, "action": action, "outcome": outcome}
        with (tmp_path / "deploys.jsonl").open("a") as history:
            for day in days_ago:
                print(
                    json.dumps(entry | {"time": (noon - timedelta(day)).isoformat()}), file=history
                )

    assert home.cli_json("coupling")["candidates"] == []
    for service in ("order", "stock"):
        ship(service, [1, 1, 1, 2, 3, 4])
    assert "Too little history" in home.cli("coupling").stdout

    ship("order", [5, 6])
    ship("stock", [5])
    ship("cart", range(1, 20))
    ship("report", range(1, 7), action="rollback")
    ship("trace", range(1, 7), outcome="failed")
    for service in ("payment", "shipping"):
        ship(service, range(200, 210))

    assert home.cli_json("coupling")["candidates"] == [
        {"services": ["order", "stock"], "days_together": 5, "days_either": 6, "percent": 83}
    ]
    assert "order + stock" in home.cli("coupling").stdout
    assert "payment + shipping" in home.cli("coupling", "--days", 365).stdout
