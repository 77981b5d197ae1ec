"""What the services' manifests ask of the servers."""

import configparser
from collections.abc import Iterable

from harness import CHECKOUT

from tests.chaos.run import ORDER_PATH

# Catalog also needs OpenSearch, so it runs only in the tests of that.
SERVICES = (*ORDER_PATH, "report", "trace")
EVERYBODY = (*SERVICES, "catalog")


def manifest_list(service: str, key: str) -> list[str]:
    manifest = configparser.ConfigParser(interpolation=None)
    manifest.read(CHECKOUT / f"services/{service}/manifest.ini")
    return [item for item in manifest["service"].get(key, "").split(";") if item]


def users_of(store: str, services: Iterable[str] = EVERYBODY) -> list[str]:
    return [service for service in services if store in manifest_list(service, "stores")]


def topics_written_by(service: str) -> list[str]:
    with_database = [f"{service}.dlq", "staff.events"] if users_of("postgres", [service]) else []
    return sorted({*manifest_list(service, "publishes"), *with_database})


TOPICS = sorted({topic for service in EVERYBODY for topic in topics_written_by(service)})


def topics_read_by(service: str) -> list[str]:
    topics = manifest_list(service, "consumes")
    return TOPICS if topics == ["*"] else topics
