"""The quick checks of an installation and of scaling. tests/package has the whole journeys."""

import json
import os
import subprocess
from datetime import UTC, datetime, timedelta

import pytest
import requests
import yaml
from harness import CHECKOUT, PAZAR, eventually, expect, free_ports, unique
from test_monitoring import PROMTOOL, query  # noqa: F401

QUERIES = {
    (scaler["metadata"]["name"], trigger["name"]): trigger["metadata"]["query"]
    for file in ("gateway.yaml", "services.yaml")
    for scaler in yaml.safe_load_all((CHECKOUT / "deploy/kubernetes/base" / file).read_text())
    if scaler["kind"] == "ScaledObject"
    for trigger in scaler["spec"]["triggers"]
}


def make(*words):
    environment = {name: value for name, value in os.environ.items() if "MAKE" not in name}
    dependencies = f"DEPS={(CHECKOUT / 'build/deps').resolve()}"
    command = ["make", "--silent", "QUIET=1", dependencies, *words]
    return subprocess.run(command, cwd=CHECKOUT, env=environment, capture_output=True, text=True)


def test_an_installation_serves_its_own_files_from_the_users_home(tmp_path):
    installed = make("install-files", f"PREFIX={tmp_path}")
    assert installed.returncode == 0, installed.stderr
    root = tmp_path / "lib/pazar"
    (root / "build/deps").symlink_to(CHECKOUT / "build/deps")

    def pazar(*words):
        environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
        command = [tmp_path / "bin/pazar", *words]
        return subprocess.check_output(command, env=environment, cwd="/", text=True)

    assert pazar("--version") == subprocess.check_output([PAZAR, "--version"], text=True)
    libraries = subprocess.check_output(["ldd", root / "build/bin/pazar-order"], text=True)
    assert f"{root}/build/deps/env/lib/libpq.so" in libraries

    pazar("containers", "configure", "--resolver=127.0.0.1", f"--home={tmp_path}/containers")
    try:
        url = json.loads(pazar("up", "--only=gateway", f"--port={free_ports()}", "--json"))["url"]
        for path in ("/", "/console/", "/shared/api.js", "/openapi.json", "/openapi.yaml"):
            assert requests.get(url + path).status_code == 200, path
        script = (tmp_path / ".local/share/pazar/run/gateway.sh").read_text()
        assert f"CHECKOUT='{root}'" in script
    finally:
        pazar("down")

    assert make("uninstall", f"PREFIX={tmp_path}").returncode == 0
    assert [*tmp_path.glob("bin/*"), *tmp_path.glob("lib/*")] == []
    assert (tmp_path / ".local/share/pazar/state.ini").exists()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("Makefile", "holds sources"), ("state.ini", "a shop's data"), ("x", "not an installation")],
)
def test_uninstall_spares_what_is_no_installation(tmp_path, name, cause):
    file = tmp_path / "lib/pazar" / name
    file.parent.mkdir(parents=True)
    file.touch()
    assert cause in make("uninstall", f"PREFIX={tmp_path}").stderr
    assert file.exists()


def test_uninstall_refuses_a_strange_prefix(tmp_path):
    for prefix in ("relative", f"{tmp_path}/a b", f"{tmp_path}/a,b"):
        assert "PREFIX must be" in make("uninstall", f"PREFIX={prefix}").stderr


def test_the_scalers_queries_find_what_the_services_export(shop, query):  # noqa: F811
    def finds(service, trigger):
        return query(QUERIES[service, trigger].replace("[1m]", "[3s]"))

    def reads_are_measured():
        for _ in range(50):
            expect(shop.buyer.get("/v1/shipping-methods"))
        return finds("pricing", "p95")

    shop.wait_for_status(shop.place_order(), "paid")
    eventually(reads_are_measured)
    eventually(lambda: finds("gateway", "requests") and finds("order", "queue-depth"))
    for service in ("order", "payment", "shipping", "stock"):
        eventually(lambda service=service: finds(service, "lag"))


@pytest.mark.skipif(not PROMTOOL.exists(), reason="promtool is not installed")
def test_the_scalers_queries_give_the_right_figures(tmp_path):
    reads = 'job="pazar", method="GET", route="/v1/x", service='
    series = {
        'pazar_http_requests_in_flight{job="pazar", service="order", instance="a"}': "70x8",
        'pazar_http_requests_in_flight{job="pazar", service="order", instance="b"}': "50x8",
        'pazar_consumer_lag_seconds{job="pazar", group="stock"}': "3x8",
        'pazar_consumer_lag_seconds{job="pazar", group="shipping"}': "600x8",
    }
    for service, step in (("pricing", 300), ("cart", 3)):
        series |= {
            f'pazar_http_request_seconds_bucket{{{reads}"{service}", le="0.15"}}': "0x8",
            f'pazar_http_request_seconds_bucket{{{reads}"{service}", le="+Inf"}}': f"0+{step}x8",
            f'pazar_http_request_seconds_count{{{reads}"{service}"}}': f"0+{step}x8",
        }
    # The others, cart's few slow reads among them, must give nothing.
    figures = {
        ("order", "queue-depth"): 120,
        ("stock", "lag"): 3,
        ("shipping", "lag"): 8,
        ("pricing", "p95"): 0.15,
        ("gateway", "requests"): 20.2,
    }
    cases = [
        {
            "expr": f"round(1000 * ({text}))",
            "eval_time": "2m",
            "exp_samples": [{"value": round(1000 * figures[key])}] if key in figures else [],
        }
        for key, text in QUERIES.items()
    ]
    inputs = [{"series": name, "values": values} for name, values in series.items()]
    test = {"interval": "15s", "input_series": inputs, "promql_expr_test": cases}
    (tmp_path / "test.yml").write_text(json.dumps({"tests": [test]}))
    subprocess.run([PROMTOOL, "test", "rules", tmp_path / "test.yml"], check=True)


def test_autoscale_starts_a_quarter_of_an_hour_before_a_major_campaign(shop):
    midnight = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    campaigns = {}

    def add(days, major):
        start = midnight + timedelta(days=days)
        end = start + timedelta(hours=6, seconds=30)
        body = {"percent": 10, "skus": [unique("SKU")], "major": major}
        body |= {"starts_at": start.isoformat(), "ends_at": end.isoformat()}
        path = f"/admin/v1/campaigns/{unique('rush')}"
        assert shop.admin.put(path, json=body).ok
        campaigns[path] = start
        return start

    def cron(time):
        return f"{time.minute} {time.hour} {time.day} {time.month} *"

    def window(start, **length):
        return cron(start - timedelta(minutes=15)), cron(start + timedelta(**length))

    def scheduled(*options):
        (patch,) = json.loads(shop.cli("autoscale", *options).stdout)["patches"]
        triggers = [operation["value"]["metadata"] for operation in json.loads(patch["patch"])]
        return {(trigger["start"], trigger["end"]) for trigger in triggers}

    try:
        major, minor, ended, far_off = add(30, True), add(31, False), add(-9, True), add(300, True)
        ours = {window(start, hours=6, minutes=1) for start in (major, minor, ended, far_off)}
        assert scheduled() & ours == {window(major, hours=6, minutes=1)}
        assert len(scheduled("--all") & ours) == 2
        assert window(major, hours=2) in scheduled("--hours=2")
        assert shop.cli("autoscale", "--replicas=0", check=False).returncode == 2
    finally:
        for path in campaigns:
            shop.admin.delete(path)
