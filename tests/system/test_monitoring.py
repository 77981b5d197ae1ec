"""Metrics, alert rules and the dashboard, against Prometheus's own tools."""

import json
import re
import socket
import subprocess

import pytest
import requests
import yaml
from harness import CHECKOUT, TOOLS, eventually, expect

MONITORING = CHECKOUT / "deploy/monitoring"
PROMTOOL = CHECKOUT / "build/deps/promtool"

RULES = yaml.safe_load((MONITORING / "alerts.yml").read_text())["groups"][0]["rules"]
ALERTS = {rule["alert"]: rule["expr"] for rule in RULES}
PANELS = json.loads((MONITORING / "dashboard.json").read_text())["panels"]
CHARTS = [target["expr"] for panel in PANELS for target in panel.get("targets", [])]


def declared_metrics():
    """The labels of each metric in the C source, by its name."""
    metrics = {}
    for file in [*CHECKOUT.glob("common/**/*.c"), *CHECKOUT.glob("services/**/*.c")]:
        for name, rest in re.findall(r'\.name = "(pazar_\w+)"(.*?)};', file.read_text(), re.S):
            metrics[name] = set(re.findall(r'"(\w+)"', rest.partition(".labels")[2]))
    return metrics


def test_rules_and_charts_use_only_metrics_and_labels_that_exist():
    metrics = declared_metrics()
    for expression in [*ALERTS.values(), *CHARTS]:
        labels = {"job", "service", "le"}
        for name in re.findall(r"pazar_\w+", expression):
            labels |= metrics[re.sub(r"_(bucket|count|sum)$", "", name)]
        grouped = re.findall(r"\w+", " ".join(re.findall(r"by \((.*?)\)", expression)))
        selected = re.findall(r'(\w+)=~?"', expression)
        assert {*grouped, *selected} <= labels, expression


def test_every_metric_is_documented():
    page = (CHECKOUT / "docs/monitoring.md").read_text()
    assert [name for name in declared_metrics() if not re.search(rf"`{name}\b", page)] == []


def test_every_alert_has_a_runbook_and_a_test():
    cases = (MONITORING / "alerts_test.yml").read_text()
    for rule in RULES:
        page, anchor = rule["annotations"]["runbook_url"].split("#")
        headings = re.findall(r"^## (.+)", (CHECKOUT / page).read_text(), re.M)
        assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
        assert f"- alertname: {rule['alert']}\n" in cases


@pytest.mark.skipif(not PROMTOOL.exists(), reason="promtool is not installed")
def test_promtool_accepts_every_services_metrics(shop):
    shop.wait_for_status(shop.place_order(), "paid")
    for service in shop.env["services"]:
        text = shop.direct(service).get("/metrics").text
        assert "pazar_http_request_seconds_bucket" in text
        checked = subprocess.run(
            [PROMTOOL, "check", "metrics"], input=text, capture_output=True, text=True
        )
        assert checked.returncode == 0, f"{service}: {checked.stderr}"


def test_what_a_caller_sends_never_becomes_a_label(shop):
    order = shop.direct("order")
    order.get("/v1/orders/made-up-id")
    order.get("/made-up-path")
    order.request("MADEUP", "/v1/orders")
    text = order.get("/metrics").text
    assert 'route="/v1/orders/{id}"' in text
    assert not re.search("made-?up", text, re.I)


@pytest.fixture
def query(shop, tmp_path):
    """Asks a real Prometheus that runs with the home's configuration, but scrapes faster."""
    configuration = json.loads(shop.cli("prometheus").stdout)
    configuration["global"] |= {"scrape_interval": "1s", "evaluation_interval": "1s"}
    (tmp_path / "prometheus.yml").write_text(json.dumps(configuration))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"

    def ask(expression):
        try:
            answer = requests.get(f"http://{address}/api/v1/query", {"query": expression})
        except requests.ConnectionError as error:
            raise AssertionError((tmp_path / "log").read_text()) from error
        return [series["metric"] for series in expect(answer)["data"]["result"]]

    with (tmp_path / "log").open("w") as log:
        command = [TOOLS / "prometheus", f"--web.listen-address={address}"]
        prometheus = subprocess.Popen(command, cwd=tmp_path, stderr=log)
    yield ask
    prometheus.kill()
    prometheus.wait()


def test_a_stopped_shipping_service_meets_the_lag_alerts_condition(shop, query):
    behind = {"group": "shipping", "topic": "order.events"}
    with shop.stopped("shipping"):
        shop.place_order()
        eventually(lambda: behind in query(ALERTS["PazarConsumerLag"]), interval=0.2)
        eventually(lambda: query('ALERTS{alertname="PazarConsumerLag", group="shipping"}'))
        eventually(lambda: query(ALERTS["PazarServiceDown"]) == [{"service": "shipping"}])
        for chart in CHARTS:
            query(chart.replace("$__rate_interval", "1m"))
    eventually(lambda: behind not in query(ALERTS["PazarConsumerLag"]), interval=0.2)
