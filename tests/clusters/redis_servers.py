"""Redis servers and Sentinels that take only TLS and named users, as docs/servers.md says."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

import redis
from harness import TOOLS, eventually

from .site import PASSWORD, Site

PRIMARY_NAME = "pazar"


class Redis:
    def __init__(self, site: Site, name: str, settings: str, *options: str) -> None:
        self.site = site
        self.port = site.port()
        self.address = f"127.0.0.1:{self.port}"
        self.folder = site.subfolder(name)
        self.data = self.folder / "appendonlydir"
        file = self.folder / "redis.conf"
        file.write_text(
            f"bind 127.0.0.1\nport 0\ntls-port {self.port}\ndir {self.folder}\n"
            f"tls-cert-file {site.certificate}\ntls-key-file {site.key}\n"
            f"tls-ca-cert-file {site.ca_file}\ntls-auth-clients no\ntls-replication yes\n"
            f"user default on >{PASSWORD} ~* &* +@all\n{settings}"
        )
        self.program = site.start(name, TOOLS / "redis-server", file, *options)
        self.program.wait_for_port(self.port)

    def start_again(self) -> None:
        self.program.start()
        self.program.wait_for_port(self.port)

    def ask(self, *words: object) -> Any:
        client: Any = redis.Redis(
            "127.0.0.1",
            self.port,
            password=PASSWORD,
            ssl=True,
            ssl_ca_certs=str(self.site.ca_file),
            decode_responses=True,
            protocol=2,
        )
        with client:
            return client.execute_command(*words)

    def url(self, user: str) -> str:
        return redis_url(user, [self])


def redis_url(user: str, servers: list[Redis]) -> str:
    hosts = ",".join(server.address for server in servers)
    return f"rediss://{user}:{quote(PASSWORD, safe='')}@{hosts}?ca-file={servers[0].site.ca_file}"


def start_server(site: Site, name: str, users: Iterable[str], settings: str = "") -> Redis:
    rules = "".join(
        f"user {user} on >{PASSWORD} ~{user}:* %{'RW' if user == 'customer' else 'R'}~session:*"
        " +@all -@admin -@dangerous -scan -randomkey -client|tracking +info\n"
        for user in users
    )
    shared = f'save ""\nmasterauth {PASSWORD}\nrepl-diskless-sync-delay 0\n'
    return Redis(site, name, shared + rules + settings)


class WatchedRedis:
    """A primary, its replica and three Sentinels."""

    def __init__(self, site: Site, users: list[str]) -> None:
        first = start_server(site, "redis-1", users, "appendonly yes\n")
        following = f"appendonly yes\nreplicaof 127.0.0.1 {first.port}\n"
        self.servers = [first, start_server(site, "redis-2", users, following)]
        eventually(lambda: first.ask("INFO")["connected_slaves"])

        watching = (
            f"sentinel monitor {PRIMARY_NAME} 127.0.0.1 {first.port} 2\n"
            f"sentinel auth-pass {PRIMARY_NAME} {PASSWORD}\n"
            f"sentinel down-after-milliseconds {PRIMARY_NAME} 3000\n"
            f"sentinel failover-timeout {PRIMARY_NAME} 5000\n"
            f"sentinel sentinel-pass {PASSWORD}\n"
        ) + "".join(
            f"user {user} on >{PASSWORD} +sentinel|master +sentinel|get-master-addr-by-name\n"
            for user in users
        )
        self.sentinels = [Redis(site, f"sentinel-{n}", watching, "--sentinel") for n in (1, 2, 3)]

    def url(self, user: str) -> str:
        return f"{redis_url(user, self.sentinels)}&sentinel={PRIMARY_NAME}"

    @property
    def primary(self) -> Redis:
        _, port = self.sentinels[-1].ask("SENTINEL", "GET-MASTER-ADDR-BY-NAME", PRIMARY_NAME)
        return next(server for server in self.servers if server.port == int(port))

    def is_whole(self) -> bool:
        for sentinel in self.sentinels:
            state = fields(sentinel.ask("SENTINEL", "MASTER", PRIMARY_NAME))
            assert (state["flags"], state["num-other-sentinels"]) == ("master", "2")
            replicas = map(fields, sentinel.ask("SENTINEL", "REPLICAS", PRIMARY_NAME))
            links = [(each["flags"], each["master-link-status"]) for each in replicas]
            assert links == [("slave", "ok")]
        return True


def fields(words: list[str]) -> dict[str, str]:
    return dict(zip(words[::2], words[1::2], strict=True))
