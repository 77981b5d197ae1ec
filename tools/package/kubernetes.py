"""Each service's Kubernetes objects, from service.yaml."""

import re
from pathlib import Path

from .programs import Service, variable_of

TEMPLATE = Path(__file__).with_name("service.yaml")
HEADER = "# Made by `make generated` from the manifests and tools/package/service.yaml.\n"

BUYERS_CEILING = 8
STORE_SETTINGS = {
    "postgres": "database-url",
    "redis": "redis-url",
    "cache": "cache-url",
    "opensearch": "opensearch-url",
}


def partitions_of(service: Service) -> int:
    defaults = {setting.name: setting.default for setting in service.settings}
    return int(defaults["topic-partitions"] or 0)


def ceiling_of(service: Service, services: list[Service]) -> int:
    """Replicas past a topic's partitions would idle, unless buyers wait for them."""
    is_called = any(service.name in other.listed("calls") for other in services)
    is_public = any(route.startswith("/v1/") for route in service.listed("routes"))
    usual = BUYERS_CEILING if is_called or is_public else partitions_of(service)
    return service.manifest.getint("max-replicas", usual)


def environment_of(service: Service) -> str:
    """Its own secrets are named one by one, so that a pod that lacks one is not started."""
    entries = [
        f'{{name: {name}, value: "{value}"}}'
        for name, value in service.wiring.items()
        if name in ("PAZAR_LISTEN", "PAZAR_TOPICS") or "//gateway:" in value
    ]
    stores = [STORE_SETTINGS[store] for store in service.listed("stores")]
    entries += [
        f"name: {name}\n{'':14}"
        f"valueFrom: {{secretKeyRef: {{name: pazar-{service.name}, key: {name}}}}}"
        for name in map(variable_of, stores + service.listed("secrets"))
    ]
    return "\n".join(f"{'':12}- {entry}" for entry in entries)


def objects_of(service: Service, services: list[Service]) -> str:
    values = {
        "name": service.name,
        "env": environment_of(service),
        "port": service.wiring["PAZAR_LISTEN"].rpartition(":")[2],
        # /readyz fails without PostgreSQL, while a warm cache can go on serving.
        "readiness": "/healthz" if "cache" in service.listed("stores") else "/readyz",
        "ceiling": ceiling_of(service, services),
        "partitions": partitions_of(service),
    }
    return re.sub(r"@(\w+)@", lambda mark: str(values[mark[1]]), TEMPLATE.read_text())


def kubernetes_services(services: list[Service]) -> str:
    return HEADER + "---\n".join(objects_of(service, services) for service in services)
