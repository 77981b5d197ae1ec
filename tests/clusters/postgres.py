"""PostgreSQL servers that take only TLS and SCRAM, set up as docs/servers.md says."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import psycopg
from harness import CHECKOUT, TOOLS, eventually

from .site import PASSWORD, Program, Site, run

ENVIRONMENT = {"DEPS": str(TOOLS.parents[1]), "PATH": "/usr/bin:/bin", "PGPASSWORD": PASSWORD}
UNPRIVILEGED = (
    f'. "{CHECKOUT}/deploy/local/prelude.sh"; cd "$1"; leave_root .; shift;'
    'exec "${unprivileged[@]}" "$@"'
)
SETTINGS = """
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
max_connections = 200
shared_buffers = 32MB
shared_memory_type = mmap
dynamic_shared_memory_type = mmap
wal_keep_size = 256MB
ssl = on
"""


class Postgres:
    program: Program

    def __init__(self, site: Site, name: str) -> None:
        self.site = site
        self.name = name
        self.port = site.port()
        self.folder = site.subfolder(name)
        self.data = self.folder / "data"
        self.address = f"127.0.0.1:{self.port}"
        self.superuser = (
            f"host=127.0.0.1 port={self.port} user=postgres "
            f"sslmode=verify-full sslrootcert={site.ca_file}"
        )

    def _unprivileged(self, *words: object) -> tuple[object, ...]:
        return ("bash", "-c", UNPRIVILEGED, "-", self.folder, *words)

    def create(self, services: Iterable[str]) -> None:
        shutil.rmtree(self.data, ignore_errors=True)
        (self.folder / "password").write_text(PASSWORD)
        options = ("--username=postgres", "--pwfile=password", "--encoding=UTF8", "--no-sync")
        run(*self._unprivileged("initdb", "data", *options), env=ENVIRONMENT)
        (self.data / "postgresql.conf").write_text(SETTINGS)
        (self.data / "pg_hba.conf").write_text(
            "hostssl all,replication all 127.0.0.1/32 scram-sha-256\n"
        )
        shutil.copy(self.site.certificate, self.data / "server.crt")
        shutil.copy(self.site.key, self.data / "server.key")
        self.start()
        for role in (f"pazar_{service}" for service in services):
            self.sql(f"CREATE ROLE {role} LOGIN PASSWORD '{PASSWORD}'")
            self.sql(f"CREATE DATABASE {role} OWNER {role}")
            self.sql(f"REVOKE ALL ON DATABASE {role} FROM PUBLIC")

    def start(self) -> None:
        words = self._unprivileged("postgres", "-D", "data", "-p", self.port)
        self.program = self.site.start(self.name, *words, env=ENVIRONMENT)
        self.wait_until_it_answers()

    def wait_until_it_answers(self) -> None:
        self.program.wait_for_port(self.port)

        def answers() -> Any:
            with suppress(psycopg.OperationalError):
                return self.sql("SELECT true")

        eventually(answers)

    def sql(self, statement: str) -> Any:
        """The first value of the answer, if there is one."""
        with psycopg.connect(self.superuser, password=PASSWORD, autocommit=True) as connection:
            cursor = connection.execute(statement.encode())
            row = cursor.fetchone() if cursor.description else None
        return row[0] if row else None

    def tool(self, name: str, *words: object, database: str = "postgres") -> None:
        run(TOOLS / name, f"--dbname={self.superuser} dbname={database}", *words, env=ENVIRONMENT)

    def await_standbys(self, names: str) -> None:
        """Commits wait for one of these from now on, or for none if it is empty."""
        self.sql(f"ALTER SYSTEM SET synchronous_standby_names = '{names}'")
        self.sql("SELECT pg_reload_conf()")
        if names:
            in_step = "sync_state = 'sync' AND state = 'streaming'"
            eventually(
                lambda: self.sql(f"SELECT count(*) FROM pg_stat_replication WHERE {in_step}")
            )

    def follow(self, primary: Postgres) -> None:
        """Starts afresh as its synchronous standby."""
        shutil.rmtree(self.data, ignore_errors=True)
        options = ("--write-recovery-conf", "--checkpoint=fast", "--no-sync")
        primary.tool("pg_basebackup", f"--pgdata={self.data}", *options)
        self.start()
        primary.await_standbys("*")

    def stream_log(self, folder: Path) -> Program:
        """Copies each write to `folder` before its commit is answered."""
        folder.mkdir()
        self.tool("pg_receivewal", "--slot=backup", "--create-slot")
        words = ("--slot=backup", "--synchronous", f"--directory={folder}")
        command = (TOOLS / "pg_receivewal", f"--dbname={self.superuser}", *words)
        program = self.site.start("pg_receivewal", *command, env=ENVIRONMENT)
        self.await_standbys("pg_receivewal")
        return program

    def restore(self, base: Path, log: Path) -> None:
        """From a base backup, up to the end of the log that was streamed since."""
        shutil.copytree(base, self.data)
        for segment in log.iterdir():
            shutil.copy(segment, self.data / "pg_wal" / segment.name.removesuffix(".partial"))
        self.start()
        self.await_standbys("")

    def promote(self) -> None:
        self.await_standbys("")
        assert self.sql("SELECT pg_promote()")


def database_url(service: str, servers: list[Postgres]) -> str:
    hosts = ",".join(server.address for server in servers)
    return (
        f"postgresql://pazar_{service}:{quote(PASSWORD, safe='')}@{hosts}/pazar_{service}"
        f"?sslrootcert={servers[0].site.ca_file}&target_session_attrs=read-write"
    )
