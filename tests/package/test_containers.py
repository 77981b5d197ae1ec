"""Runs the commands of compose.yaml, then those of the Kubernetes pods, each on its own host."""

import os
import shlex
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from graphlib import TopologicalSorter
from threading import Event

import pytest
import requests
import yaml
from cloudcoil.models.keda.v1alpha1 import ScaledObject
from harness import CHECKOUT, PAZAR, TOOLS, eventually
from hosts import Network

from tools.package.programs import exports_of

COMPOSE = yaml.safe_load((CHECKOUT / "compose.yaml").read_text())["services"]
SERVICES = [name for name in COMPOSE if (CHECKOUT / "services" / name).is_dir()]
PATH = f"{PAZAR.parent}:{os.environ['PATH']}:{TOOLS}"
GATEWAY = "http://gateway:8400"


def get(url):
    with requests.Session() as session:
        session.trust_env = False
        return session.get(url, timeout=10)


def answers(url):
    try:
        return get(url).ok
    except requests.ConnectionError:
        return False


def output_of(host, *command):
    process = host.execute(*map(str, command))
    output, _ = process.communicate(timeout=180)
    assert process.returncode == 0, output
    return output


def assert_takes_an_order(host):
    demo = CHECKOUT / "deploy/demo/first_order.py"
    assert "LabelCreated" in output_of(host, sys.executable, demo, "pazar")
    output_of(host, "pazar", "audit")


@pytest.fixture(scope="module")
def network(own_network, tmp_path_factory):
    network = Network(tmp_path_factory.mktemp("logs"))
    yield network
    network.close()


@pytest.fixture(scope="module")
def volume(network, tmp_path_factory):
    """`docker compose up`, giving the folder that the containers share."""
    volume = tmp_path_factory.mktemp("volume")
    needs = {name: service.get("depends_on", []) for name, service in COMPOSE.items()}
    # Nothing waits for `seed`, which waits for everything.
    for name in sorted(TopologicalSorter(needs).static_order(), key="seed".__eq__):
        service = COMPOSE[name]
        environment = {"PATH": PATH, "PAZAR_HOME": str(volume)}
        host = network.start(name, shlex.split(service["command"]), environment)
        if "restart" not in service:
            assert host.process.wait(timeout=330) == 0, host.log.read_text()
        if check := service.get("healthcheck", {}).get("test"):
            eventually(lambda host=host, check=check: output_of(host, "sh", "-c", check), 120)
    return volume


def test_compose_takes_an_order(network, volume):
    assert_takes_an_order(network.named["gateway"][0])


class Pods:
    """Starts the Deployments' pods against Compose's servers, with the secrets that they name."""

    def __init__(self, network, volume, objects, folders):
        self.network, self.folders = network, folders
        self.containers = {
            each["metadata"]["name"]: each["spec"]["template"]["spec"]["containers"][0]
            for each in objects
            if each["kind"] == "Deployment"
        }
        (settings,) = (each for each in objects if each["kind"] == "ConfigMap")
        local = {"PAZAR_KAFKA_BROKERS": "kafka:8406", "PAZAR_KAFKA_TLS": "off"}
        self.sources = {settings["metadata"]["name"]: settings["data"] | local}
        for name in SERVICES:
            exports = exports_of(volume / f"run/{name}-1.sh")
            self.sources["pazar"] = {key: exports[key] for key in exports if key.endswith("_TOKEN")}
            # The wiring is left out, so that the manifests have to give it.
            self.sources[f"pazar-{name}"] = {
                key: value
                for key, value in exports.items()
                if "//gateway:" not in value
                and not key.endswith(("_LISTEN", "_INSTANCE", "_TOPICS", "_TOKEN", "_BROKERS"))
            }

    def start(self, name):
        container = self.containers[name]
        environment = {"PATH": PATH, "PAZAR_HOME": str(self.folders.mktemp(name))}
        for source in container["envFrom"]:
            environment |= self.sources[next(iter(source.values()))["name"]]
        for variable in container.get("env", []):
            secret = variable.get("valueFrom", {}).get("secretKeyRef")
            value = self.sources[secret["name"]][secret["key"]] if secret else variable["value"]
            environment[variable["name"]] = value
        return self.network.start(name, container["command"], environment)

    def wait_for_probes(self, name):
        container = self.containers[name]
        ports = {port["name"]: port["containerPort"] for port in container.get("ports", [])}
        for probe in (container[key]["httpGet"] for key in container if key.endswith("Probe")):
            for host in self.network.named[name]:
                url = f"http://{host.address}:{ports[probe['port']]}{probe['path']}"
                eventually(lambda url=url: answers(url), 120)


@pytest.fixture(scope="module")
def pods(network, volume, render, tmp_path_factory):
    pods = Pods(network, volume, render(), tmp_path_factory)
    for name in pods.containers:
        network.remove(name)
    for name in pods.containers:
        pods.start(name)
    for name in pods.containers:
        pods.wait_for_probes(name)
    eventually(lambda: answers(f"{GATEWAY}/v1/shipping-methods"), 60)
    return pods


def test_the_pods_take_an_order(network, pods):
    assert set(SERVICES) < set(pods.containers)
    assert_takes_an_order(network.named["toolbox"][0])


def test_a_new_pod_takes_over_with_no_failed_request(network, pods):
    (old,) = network.named["pricing"]
    done = Event()

    def browse():
        statuses = set()
        while not done.wait(0.01):
            statuses.add(get(f"{GATEWAY}/v1/shipping-methods").status_code)
        return statuses

    def served(host):
        lines = get(f"http://{host.address}:8420/metrics").text.splitlines()
        return [line for line in lines if "_count{" in line and "/v1/shipping-methods" in line]

    def gets_no_more():
        before = served(old)
        for _ in range(20):
            get(f"{GATEWAY}/v1/shipping-methods")
        return served(old) == before

    with ThreadPoolExecutor() as pool:
        statuses = pool.submit(browse)
        try:
            new = pods.start("pricing")
            eventually(lambda: answers(f"http://{new.address}:8420/readyz") and served(new), 60)
            network.named["pricing"].remove(old)
            eventually(gets_no_more)
            old.process.terminate()
            assert old.process.wait(timeout=30) == 0
        finally:
            done.set()
    assert statuses.result() == {200}


def test_a_campaign_is_scheduled_on_every_scaler(network, pods, render, tmp_path):
    start = datetime.now(UTC) + timedelta(days=3)
    campaign = {"percent": 10, "skus": ["NUMUNE-SETI"], "major": True}
    campaign |= {"starts_at": start.isoformat(), "ends_at": (start + timedelta(1)).isoformat()}
    token = {"Authorization": f"Bearer {pods.sources['pazar']['PAZAR_ADMIN_TOKEN']}"}
    assert requests.put(f"{GATEWAY}/admin/v1/campaigns/rush", json=campaign, headers=token).ok

    shutil.copytree(CHECKOUT / "deploy/kubernetes", tmp_path, dirs_exist_ok=True)
    schedule = output_of(network.named["toolbox"][0], "pazar", "autoscale")
    (tmp_path / "shop/campaigns/kustomization.yaml").write_text(schedule)
    scalers = [
        ScaledObject.model_validate(each, extra="forbid")
        for each in render(tmp_path / "shop")
        if each["kind"] == "ScaledObject"
    ]
    scheduled = [each.metadata.name for each in scalers if each.spec.triggers[-1].type == "cron"]
    assert sorted(scheduled) == sorted([*SERVICES, "gateway"])


def test_the_gateways_hook_ends_it_in_good_order(network, pods):
    (gateway,) = network.named["gateway"]
    hook = gateway.execute(*pods.containers["gateway"]["lifecycle"]["preStop"]["exec"]["command"])
    try:
        assert gateway.process.wait(timeout=45) == 0
    finally:
        hook.kill()
        hook.communicate()
