"""One server of each kind, with the services on them. The operator has made the topics."""

from concurrent.futures import ThreadPoolExecutor

from .kafka_servers import Kafka
from .manifests import users_of
from .postgres import Postgres, database_url
from .redis_servers import start_server
from .services import Services, Settings
from .site import Site


class SingleServers:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.postgres = Postgres(site, "postgres")
        self.redis = start_server(site, "redis", users_of("redis"), "appendonly yes\n")
        self.cache = start_server(site, "cache", users_of("cache"))
        with ThreadPoolExecutor() as pool:
            created = pool.submit(self.postgres.create, users_of("postgres"))
            self.kafka = Kafka(site, 1)
            self.kafka.create_topics()
            created.result()
        self.services = Services(site, self.settings_of)

    def settings_of(self, service: str) -> Settings:
        return self.kafka.client_settings(service) | {
            "database-url": database_url(service, [self.postgres]),
            "redis-url": self.redis.url(service),
            "cache-url": self.cache.url(service),
        }
