"""Replicated servers, and the ways in which they lose a leader. The services make the topics."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import partial

from harness import eventually

from .drill import Fault
from .kafka_servers import Kafka, Node
from .manifests import SERVICES, topics_read_by, topics_written_by, users_of
from .postgres import Postgres, database_url
from .redis_servers import WatchedRedis, start_server
from .services import Services, Settings
from .site import Site

PATIENCE_SECONDS = 180


class Clusters:
    def __init__(self, site: Site) -> None:
        self.databases = [Postgres(site, "postgres-1"), Postgres(site, "postgres-2")]
        self.primary, self.standby = self.databases
        self.redis = WatchedRedis(site, users_of("redis"))
        self.cache = start_server(site, "cache", users_of("cache"))
        with ThreadPoolExecutor() as pool:
            created = pool.submit(self.primary.create, users_of("postgres"))
            self.kafka = Kafka(site, 3)
            created.result()
        self.standby.follow(self.primary)
        for service in SERVICES:
            self.kafka.let_create(service, topics_written_by(service) + topics_read_by(service))
        self.services = Services(site, self.settings_of)

    def settings_of(self, service: str) -> Settings:
        return self.kafka.client_settings(service) | {
            "database-url": database_url(service, self.databases),
            "redis-url": self.redis.url(service),
            "cache-url": self.cache.url(service),
        }

    @property
    def faults(self) -> dict[str, list[Fault]]:
        """A frozen server stands for a machine that is cut off, and comes back unaware."""
        return {
            "kafka": [partial(self._kafka_fault, freezes) for freezes in (False, True)],
            "redis": [partial(self._redis_fault, freezes) for freezes in (False, True)],
            "postgres": [partial(self._lose_postgres, freezes) for freezes in (False, True)],
        }

    def _kafka_fault(self, freezes: bool) -> AbstractContextManager[str]:
        eventually(self.kafka.is_whole, PATIENCE_SECONDS, interval=0.5)
        return self._lose_kafka(self.kafka.leader_of("order.events"), freezes)

    @contextmanager
    def _lose_kafka(self, leader: Node, freezes: bool) -> Iterator[str]:
        with leader.program.lost(freezes) as fate:
            yield f"Kafka's leader {fate}"
        leader.program.wait_for_port(leader.port)
        eventually(self.kafka.is_whole, PATIENCE_SECONDS, interval=0.5)

    def _redis_fault(self, freezes: bool) -> AbstractContextManager[str]:
        eventually(self.redis.is_whole, PATIENCE_SECONDS, interval=0.5)
        return self._lose_redis(freezes)

    @contextmanager
    def _lose_redis(self, freezes: bool) -> Iterator[str]:
        primary = self.redis.primary
        with primary.program.lost(freezes) as fate:
            yield f"Redis's primary {fate}"
        primary.program.wait_for_port(primary.port)

    @contextmanager
    def _lose_postgres(self, freezes: bool) -> Iterator[str]:
        old, new = self.primary, self.standby
        with old.program.lost(freezes) as fate:
            new.promote()
            yield f"PostgreSQL's primary {fate}"

        # Now two servers say that they take writes. A service that starts must choose the heir.
        old.wait_until_it_answers()
        self.services.restart("order")
        for service in users_of("postgres", SERVICES):
            choices = re.findall(r"primary is ([\d.]+:\d+)", self.services.programs[service].log)
            assert choices[-1] == new.address, f"{service} uses the replaced primary"
        old.program.kill()
        old.follow(new)
        self.primary, self.standby = new, old
