"""Servers lose their disks and come back from backups, as docs/backup.md says."""

import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import requests
from harness import eventually

from .drill import Fault
from .manifests import users_of
from .single import SingleServers
from .site import Program


def destroy(program: Program, data: Path) -> None:
    program.kill()
    shutil.rmtree(data)


class Backups(SingleServers):
    @property
    def faults(self) -> dict[str, list[Fault]]:
        return {
            "postgres": [self.postgres_from_its_log],
            "everything": [self.all_from_a_full_backup],
        }

    def postgres_from_its_log(self) -> AbstractContextManager[str]:
        """The backup is taken under load, and more orders follow it."""
        folder = self.site.subfolder("continuous-backup")
        stream = self.postgres.stream_log(folder / "wal")
        self.postgres.tool("pg_basebackup", f"--pgdata={folder / 'base'}", "--checkpoint=fast")
        return self._lose_postgres(folder, stream)

    @contextmanager
    def _lose_postgres(self, folder: Path, stream: Program) -> Iterator[str]:
        destroy(self.postgres.program, self.postgres.data)
        stream.stop()
        self.postgres.restore(folder / "base", folder / "wal")
        yield "PostgreSQL restored from a base backup and its log"

    @contextmanager
    def all_from_a_full_backup(self) -> Iterator[str]:
        folder = self.site.subfolder("full-backup")
        [node] = self.kafka.nodes
        self._stop_with_work_undone()
        node.program.stop()
        self.redis.program.stop()
        for service in users_of("postgres"):
            options = ("--format=custom", f"--file={folder / service}")
            self.postgres.tool("pg_dump", *options, database=f"pazar_{service}")
        copies = {node.data: folder / "kafka", self.redis.data: folder / "redis"}
        for data, copy in copies.items():
            shutil.copytree(data, copy)

        destroy(self.postgres.program, self.postgres.data)
        destroy(node.program, node.data)
        destroy(self.redis.program, self.redis.data)
        self.cache.program.kill()

        for data, copy in copies.items():
            shutil.copytree(copy, data)
        for server in (node, self.redis, self.cache):
            server.start_again()
        self.postgres.create(users_of("postgres"))
        for service in users_of("postgres"):
            options = ("--single-transaction", str(folder / service))
            self.postgres.tool("pg_restore", *options, database=f"pazar_{service}")
        self.services.start_all()
        yield "Every server restored from a full backup"

    def _stop_with_work_undone(self) -> None:
        """So the backup holds paid orders whose labels are still to be bought."""
        sandbox = self.services.env["sandbox_url"]

        def payments() -> int:
            return len(requests.get(f"{sandbox}/ledger").json()["payments"])

        requests.put(f"{sandbox}/faults", json={"carrier": {"error_rate": 1}}).raise_for_status()
        goal = payments() + 10
        eventually(lambda: payments() >= goal, interval=0.2)
        self.services.stop_all()
        requests.put(f"{sandbox}/faults", json={}).raise_for_status()
