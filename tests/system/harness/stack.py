"""A home, driven through the `pazar` tool as an operator would."""

import configparser
import json
import os
import random
import re
import shutil
import signal
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from .paths import PAZAR
from .waiting import eventually

SANITIZER_REPORT = re.compile(r"(?:ERROR|SUMMARY): \w+Sanitizer|: runtime error: ")
RELAXED_DEADLINES = {"stock-timeout": "5s", "payment-timeout": "5s"}


def free_ports() -> int:
    """The first of 100 free ports, below the range that the kernel gives to clients."""
    start = int(os.environ.get("PAZAR_TEST_PORT") or random.randrange(10_000, 19_000, 100))
    for first in range(start, start + 2000, 100):
        try:
            with ExitStack() as held:
                for port in range(first, first + 100):
                    held.enter_context(socket.create_server(("127.0.0.1", port)))
        except OSError:
            continue
        return first
    raise RuntimeError(f"no 100 free ports from {start}")


class Stack:
    def __init__(self, home: Path) -> None:
        self.home = home
        self._left_stopped: set[str] = set()
        self._log_read_to: dict[Path, int] = {}

    def cli(
        self, *words: object, check: bool = True, env: dict[str, str] | None = None, **options: Any
    ) -> subprocess.CompletedProcess[str]:
        """Runs `pazar`, and fails the test with its output unless it exits 0 or `check` is off."""
        __tracebackhide__ = True
        command = [str(PAZAR), *map(str, words)]
        environment = os.environ | {"PAZAR_HOME": str(self.home)} | (env or {})
        options.setdefault("timeout", 600)
        result = subprocess.run(
            command, env=environment, capture_output=True, text=True, check=False, **options
        )
        said = f"{' '.join(command)} exited {result.returncode}:\n{result.stdout}{result.stderr}"
        assert not SANITIZER_REPORT.search(result.stderr), said
        assert not check or result.returncode == 0, said
        return result

    def cli_json(self, *words: object) -> Any:
        return json.loads(self.cli(*words, "--json").stdout)

    @cached_property
    def env(self) -> dict[str, Any]:
        return dict(self.cli_json("env"))

    def status(self, name: str | None = None) -> list[dict[str, Any]]:
        rows = self.cli_json("status")
        return [row for row in rows if name in (None, row["name"], row["instance"])]

    def logs(self, name: str) -> str:
        """All that a server, a replica or a service's replicas have written."""
        files = (self.home / "logs").iterdir()
        named = (file for file in files if re.fullmatch(rf"{name}(-\d+)?\.log", file.name))
        return "".join(file.read_text(errors="replace") for file in sorted(named))

    def stop(self, name: str) -> None:
        self._left_stopped.add(name)
        self.cli("stop", name)

    def start(self, name: str) -> None:
        """Also waits for every service to be back, when `name` is a server that they use."""
        self.cli("start", name)
        self._left_stopped.discard(name)
        if name in ("kafka", "postgres", "redis") and not self._left_stopped:
            eventually(self._all_are_working, timeout=120, interval=0.2)

    def _all_are_working(self) -> bool:
        running = [row for row in self.status() if row["pid"]]
        assert [row for row in running if not (row["ready"] and row.get("consuming", True))] == []
        return True

    def kill(self, name: str, wait: bool = True) -> list[int]:
        """kill -9. Supervisor starts it again; this waits for that unless told not to."""
        pids = [row["pid"] for row in self.status(name) if row["pid"]]
        assert pids, f"{name} is not running"
        for pid in pids:
            os.kill(pid, signal.SIGKILL)
        if wait:
            eventually(lambda: all(row["pid"] not in (None, *pids) for row in self.status(name)))
            self.start(name)
        return pids

    def scale(self, name: str, count: int) -> None:
        self.cli("scale", name, count)
        self.__dict__.pop("env", None)

    @contextmanager
    def stopped(self, name: str) -> Iterator[None]:
        self.stop(name)
        try:
            yield
        finally:
            self.start(name)

    @contextmanager
    def scaled(self, name: str, count: int) -> Iterator[None]:
        before = len(self.env["services"][name]["replicas"])
        self.scale(name, count)
        try:
            yield
        finally:
            self.scale(name, before)

    @contextmanager
    def settings(
        self, name: str, values: dict[str, Any] | None = None, **more: Any
    ) -> Iterator[None]:
        """Restarts the service with these settings, and again without. `_` stands for `-`."""
        file = self.home / "settings.ini"
        before = file.read_text()
        self.write_settings(name, (values or {}) | more)
        try:
            self.start(name)
            yield
        finally:
            file.write_text(before)
            self.start(name)

    def write_settings(self, group: str, values: dict[str, Any]) -> bool:
        """Edits settings.ini, and says whether that changed any value. It restarts nothing."""
        settings = configparser.ConfigParser(interpolation=None)
        settings.read(self.home / "settings.ini")
        before = dict(settings[group]) if group in settings else {}
        settings[group] = before | {
            name.replace("_", "-"): value if isinstance(value, str) else json.dumps(value)
            for name, value in values.items()
        }
        with (self.home / "settings.ini").open("w") as file:
            settings.write(file, space_around_delimiters=False)
        return dict(settings[group]) != before

    def relax_deadlines(self) -> bool:
        return self.write_settings("order", RELAXED_DEADLINES)

    def restore(self) -> None:
        """Starts what a test left stopped, servers first."""
        for name in sorted(self._left_stopped, key=lambda name: name in self.env["services"]):
            self.start(name)

    def read_sanitizer_reports(self) -> list[str]:
        """Those that have reached the logs since the last call."""
        reports = []
        for log in sorted(self.home.glob("logs/*.log")):
            start = self._log_read_to.get(log, 0)
            with log.open("rb") as file:
                file.seek(start if start <= log.stat().st_size else 0)
                text = file.read().decode(errors="replace")
                self._log_read_to[log] = file.tell()
            if found := SANITIZER_REPORT.search(text):
                line_start = text.rfind("\n", 0, found.start()) + 1
                reports.append(f"{log}:\n{text[line_start:][:6000]}")
        return reports

    def assert_no_sanitizer_reports(self) -> None:
        __tracebackhide__ = True
        if reports := self.read_sanitizer_reports():
            raise AssertionError("\n\n".join(reports))


@contextmanager
def temporary_stack(*up_options: str, name: str = "home") -> Iterator[Stack]:
    """A new home that is stopped, checked and removed afterwards."""
    folder = Path(tempfile.mkdtemp(prefix="pazar-test-"))
    # Under root, PostgreSQL may run as `nobody`.
    folder.chmod(0o711)
    stack = Stack(folder / name)
    stack.home.mkdir()
    stack.relax_deadlines()
    try:
        stack.cli("up", "--port", free_ports(), *up_options)
        yield stack
    finally:
        stack.cli("down")
        reports = stack.read_sanitizer_reports()
        shutil.rmtree(folder)
    assert not reports, "\n\n".join(reports)
