"""Applies the manifests to a real API server, whose controllers then make the pods.

KEDA does not run. Its objects are checked against models that are generated from its schemas.
"""

import json
import subprocess

import pytest
import yaml
from cloudcoil.models.keda.v1alpha1 import ScaledObject
from harness import TOOLS, eventually

APPLY = ["apply", "--server-side", "--validate=strict", "--warnings-as-errors", "--filename=-"]
KUBECONFIG = {
    "apiVersion": "v1",
    "kind": "Config",
    "current-context": "test",
    "contexts": [{"name": "test", "context": {"cluster": "test", "user": "admin"}}],
    "users": [{"name": "admin", "user": {"token": "admin"}}],
    "clusters": [
        {
            "name": "test",
            "cluster": {"server": "https://127.0.0.1:6443", "insecure-skip-tls-verify": True},
        }
    ],
}
CONTROL_PLANE = [
    "etcd --data-dir=etcd",
    "kube-apiserver --etcd-servers=http://127.0.0.1:2379 --bind-address=127.0.0.1 --cert-dir=."
    " --advertise-address=127.0.0.1 --endpoint-reconciler-type=none --token-auth-file=tokens"
    " --service-cluster-ip-range=10.96.0.0/16 --service-account-issuer=test"
    " --service-account-key-file=key --service-account-signing-key-file=key",
    "kube-controller-manager --kubeconfig=kubeconfig --secure-port=0 --leader-elect=false"
    " --controllers=deployment,replicaset,serviceaccount",
]


@pytest.fixture(scope="module")
def kubectl(own_network, kubernetes, render, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    (folder / "kubeconfig").write_text(json.dumps(KUBECONFIG))
    (folder / "tokens").write_text("admin,admin,1,system:masters\n")
    subprocess.run([TOOLS / "openssl", "genrsa", "-out", folder / "key"], check=True)
    options = {"cwd": folder, "env": {"PATH": str(kubernetes / "env/bin"), "HOME": str(folder)}}
    processes = []

    def start(command):
        with (folder / f"{command.split()[0]}.log").open("w") as log:
            processes.append(subprocess.Popen(command.split(), stderr=log, **options))

    def kubectl(*words, given=None, succeeds=True):
        command = ["kubectl", "--kubeconfig=kubeconfig", "--namespace=pazar", *words]
        result = subprocess.run(command, input=given, capture_output=True, text=True, **options)
        assert (result.returncode == 0) == succeeds, result.stderr
        return result.stdout if succeeds else result.stderr

    try:
        start(CONTROL_PLANE[0])
        start(CONTROL_PLANE[1])
        eventually(lambda: kubectl("get", "--raw=/readyz"), timeout=180, interval=1)
        start(CONTROL_PLANE[2])
        built_in = [each for each in render() if each["kind"] != "ScaledObject"]
        kubectl(*APPLY, given=yaml.safe_dump_all(built_in))
        yield kubectl
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def scalers(render):
    return [each for each in render() if each["kind"] == "ScaledObject"]


def autoscaler_of(scaler):
    """The HorizontalPodAutoscaler that KEDA would make, less its metrics."""
    spec = scaler["spec"]
    return {
        "apiVersion": "autoscaling/v2",
        "kind": "HorizontalPodAutoscaler",
        "metadata": scaler["metadata"],
        "spec": {
            "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment"}
            | spec["scaleTargetRef"],
            "minReplicas": spec["minReplicaCount"],
            "maxReplicas": spec["maxReplicaCount"],
            "behavior": spec["advanced"]["horizontalPodAutoscalerConfig"]["behavior"],
        },
    }


def items(kubectl, kind, *words):
    return json.loads(kubectl("get", kind, "--output=json", *words))["items"]


def selected(kubectl, labels):
    selector = ",".join(f"{name}={value}" for name, value in labels.items())
    return items(kubectl, "pods", f"--selector={selector}")


def test_every_deployments_pod_is_admitted_and_selected(kubectl, scalers):
    names = {each["metadata"]["name"] for each in items(kubectl, "deployments")}
    eventually(lambda: len(items(kubectl, "pods")) == len(names), timeout=120, interval=1)

    serving = sorted(names - {"toolbox"})
    services = [each["spec"].get("selector") for each in items(kubectl, "services")]
    budgets = [each["spec"]["selector"]["matchLabels"] for each in items(kubectl, "pdb")]
    for selectors in (filter(None, services), budgets):
        pods = [pod for labels in selectors for pod in selected(kubectl, labels)]
        assert [pod["metadata"]["labels"]["app.kubernetes.io/name"] for pod in pods] == serving
    assert [scaler["spec"]["scaleTargetRef"]["name"] for scaler in scalers] == serving


def test_the_scalers_are_valid(kubectl, scalers):
    for scaler in scalers:
        ScaledObject.model_validate(scaler, extra="forbid")
    kubectl(*APPLY, given=yaml.safe_dump_all(map(autoscaler_of, scalers)))


def test_mistakes_are_refused(kubectl, scalers):
    scaler = scalers[0]
    misspelt = scaler | {"spec": scaler["spec"] | {"maxReplicas": 3}}
    with pytest.raises(ValueError, match="maxReplicas"):
        ScaledObject.model_validate(misspelt, extra="forbid")

    too_low = autoscaler_of(scaler | {"spec": scaler["spec"] | {"maxReplicaCount": 1}})
    assert "maxReplicas" in kubectl(*APPLY, given=json.dumps(too_low), succeeds=False)
    assert "PodSecurity" in kubectl("run", "as-root", "--image=pazar", succeeds=False)
