"""A stack of the run's own, with two replicas of each service and its links through proxies."""

import asyncio
import configparser
import itertools
import os
import re
import shutil
import signal
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from harness import Stack, free_ports

from .broker import Broker
from .proxy import Link
from .web import pauses

LINKS = ("postgres", "kafka", "redis", "calls")
# The links take ports of the stack's hundred that no replica reaches.
FIRST_LINK_PORT = 90
INTERNAL_GATEWAY_PORT = 1
KAFKA_PORT = 6
FIRST_REPLICA_PORT = 20


class Cluster:
    def __init__(self, home: Path, services: list[str]) -> None:
        self.stack = Stack(home)
        self.services = services
        self.port = free_ports()
        self.links = {name: Link(self.port + FIRST_LINK_PORT + n) for n, name in enumerate(LINKS)}
        self.broker = Broker(self.links["kafka"].address)

    async def pazar(self, *words: object) -> None:
        await asyncio.to_thread(self.stack.cli, *words)

    async def start(self) -> None:
        # The first `up` only makes the home, whose passwords the rerouted addresses need.
        await self.pazar("up", "--empty", "--port", self.port, "--only", "sandbox")
        self._choose_replicas()
        await self._reroute("postgres", "database_url")
        await self._reroute("redis", "redis_url")

        # Kafka's clients go where the broker says that it is.
        await self.links["kafka"].open(self.port + KAFKA_PORT)
        listener = f"PLAINTEXT://{self.links['kafka'].address}"
        self.stack.write_settings("kafka", {"advertised.listeners": listener})

        await self.links["calls"].open(self.port + INTERNAL_GATEWAY_PORT)
        for peer in ("stock", "payment"):
            url = f"http://{self.links['calls'].address}/{peer}"
            self.stack.write_settings("order", {f"{peer}-url": url, f"{peer}-timeout": "1s"})
        # The crowd's few accounts have more cards declined than any real buyer.
        self.stack.write_settings("order", {"decline-attempts": 1_000_000})
        await self.pazar("up", "--only", ",".join(self.services))

    def _choose_replicas(self) -> None:
        """All at once. `pazar scale` would start them one service after another."""
        state = configparser.ConfigParser(interpolation=None)
        state.read(self.stack.home / "state.ini")
        state["stack"]["only"] = ";".join(self.services)
        ports = itertools.count(FIRST_REPLICA_PORT)
        state["replicas"] = {name: f"{next(ports)};{next(ports)}" for name in self.services}
        with (self.stack.home / "state.ini").open("w") as file:
            state.write(file, space_around_delimiters=False)

    async def _reroute(self, server: str, setting: str) -> None:
        link = self.links[server]
        port = urlsplit(self.stack.env[f"{server}_url"]).port
        await link.open(port)
        for name, service in self.stack.env["services"].items():
            if url := service.get(setting):
                rerouted = url.replace(f"127.0.0.1:{port}", link.address)
                self.stack.write_settings(name, {setting: rerouted})

    async def wait_until_well(self) -> None:
        """Until every process has come back by itself."""
        for pause in pauses():
            rows = await asyncio.to_thread(self.stack.status)
            ill = [row for row in rows if not (row["ready"] and row.get("consuming", True))]
            if not ill:
                return
            await asyncio.sleep(pause)
        raise RuntimeError(f"These have not recovered: {ill}")

    async def pids(self, name: str) -> list[int]:
        """Of a server, a replica or a service's replicas, once they run."""
        while True:
            pids = [row["pid"] for row in await asyncio.to_thread(self.stack.status, name)]
            if all(pids):
                return pids
            await asyncio.sleep(0.2)

    async def kill(self, name: str) -> None:
        """Supervisor starts it again."""
        send(await self.pids(name), signal.SIGKILL)

    async def restart(self, name: str) -> None:
        """By signal, as `pazar stop` would wait for the home's lock. SIGINT is PostgreSQL's."""
        send(await self.pids(name), signal.SIGINT if name == "postgres" else signal.SIGTERM)

    @asynccontextmanager
    async def frozen(self, name: str) -> AsyncIterator[None]:
        pids = await self.pids(name)
        send(pids, signal.SIGSTOP)
        # PostgreSQL does its work in child processes.
        children = [child for pid in pids for child in children_of(pid)]
        send(children, signal.SIGSTOP)
        try:
            yield
        finally:
            send(children + pids, signal.SIGCONT)

    def crashes(self) -> list[str]:
        """Deaths that no fault asked for."""
        log = (self.stack.home / "logs/supervisor.log").read_text()
        deaths = re.findall(r"\S+ \(terminated by SIG(?:SEGV|ABRT|BUS|FPE|ILL|TRAP|PIPE).*", log)
        return deaths + self.stack.read_sanitizer_reports()


def send(pids: list[int], signal_number: int) -> None:
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal_number)


def children_of(pid: int) -> list[int]:
    try:
        return list(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))
    except OSError:
        return []


@asynccontextmanager
async def running_cluster(services: list[str], logs: Path) -> AsyncIterator[Cluster]:
    """Its home is removed afterwards, and only the logs are kept."""
    with tempfile.TemporaryDirectory(prefix="pazar-chaos-") as folder:
        # Under root, PostgreSQL may run as `nobody`.
        os.chmod(folder, 0o711)
        cluster = Cluster(Path(folder) / "home", services)
        cluster.stack.home.mkdir()
        try:
            await cluster.start()
            yield cluster
        finally:
            await cluster.pazar("down")
            for link in cluster.links.values():
                link.close()
            shutil.copytree(cluster.stack.home / "logs", logs, dirs_exist_ok=True)
