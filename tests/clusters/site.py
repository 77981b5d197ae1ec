"""A folder, some ports, a certificate authority, and the programs that run there."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from harness import TOOLS, eventually, free_ports

from tests.chaos.cluster import children_of, send

# Every password holds it, so that a log can be searched for all at once.
SECRET = "hunter2"
PASSWORD = f"{SECRET}@/;{SECRET}"


def run(*words: object, env: dict[str, str] | None = None) -> str:
    __tracebackhide__ = True
    command = [str(word) for word in words]
    result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, f"{' '.join(command)}:\n{result.stdout}{result.stderr}"
    return result.stdout


class Program:
    """Nothing restarts it. Its environment holds only what is given."""

    def __init__(self, log: Path, words: tuple[object, ...], env: dict[str, str]) -> None:
        self.log_file = log
        self._command = [str(word) for word in words]
        self._env = env
        self.start()

    def start(self) -> None:
        with self.log_file.open("ab") as log:
            self._process = subprocess.Popen(
                self._command, env=self._env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    @property
    def log(self) -> str:
        return self.log_file.read_text(errors="replace")

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def wait_for_port(self, port: int) -> None:
        def listens() -> bool:
            if not self.is_running:
                raise RuntimeError(f"{self.log_file.stem} has ended:\n{self.log[-3000:]}")
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                return True
            return False

        eventually(listens, timeout=180)

    def _signal_family(self, number: int) -> None:
        """PostgreSQL and nginx work in child processes."""
        if self.is_running:
            pid = self._process.pid
            os.kill(pid, signal.SIGSTOP)
            send([*children_of(pid), pid], number)

    @contextmanager
    def lost(self, freezes: bool) -> Iterator[str]:
        """Frozen and thawed, or killed and started again. It gives the word for that."""
        if freezes:
            self._signal_family(signal.SIGSTOP)
            yield "frozen"
            self._signal_family(signal.SIGCONT)
        else:
            self.kill()
            yield "killed"
            self.start()

    def kill(self) -> None:
        self._signal_family(signal.SIGKILL)
        self._process.wait()

    def stop(self) -> None:
        self._process.terminate()
        self._process.wait(120)


class Site:
    """All its servers show one certificate, which is good for 127.0.0.1 and no other name."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.logs = self.subfolder("logs")
        self._programs: list[Program] = []
        self._ports = itertools.count(free_ports())

        signing = ("-addext", "keyUsage=critical,keyCertSign")
        self.ca_file = self._certify("ca", *signing)
        self.other_ca_file = self._certify("other-ca", *signing)
        self.certificate = self._certify(
            "server",
            *("-CA", self.ca_file, "-CAkey", folder / "ca.key"),
            *("-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:false"),
        )
        self.key = folder / "server.key"

    def _certify(self, name: str, *more: object) -> Path:
        stem = self.folder / name
        run(
            *(TOOLS / "openssl", "req", "-x509", "-noenc", "-days", 2),
            *("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"),
            *("-subj", f"/CN={name}", "-keyout", f"{stem}.key", "-out", f"{stem}.pem", *more),
        )
        return stem.with_suffix(".pem")

    def port(self) -> int:
        return next(self._ports)

    def subfolder(self, name: str) -> Path:
        (self.folder / name).mkdir(exist_ok=True)
        return self.folder / name

    def start(self, name: str, *words: object, env: dict[str, str] | None = None) -> Program:
        self._programs.append(Program(self.logs / f"{name}.log", words, env or {}))
        return self._programs[-1]

    def start_nginx(self, name: str, port: int, server: str) -> None:
        folder = self.subfolder(name)
        kinds = ("client_body", "proxy", "fastcgi", "scgi", "uwsgi")
        paths = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
        user = "user root root;" if os.geteuid() == 0 else ""
        (folder / "nginx.conf").write_text(
            f"{user} daemon off; master_process off; pid {folder}/pid; error_log stderr crit;"
            f"events {{ worker_connections 2048; }}"
            f"http {{ access_log off; {paths} server {{ {server} }} }}"
        )
        nginx = TOOLS.parent / "sbin/nginx"
        self.start(name, nginx, "-e", "stderr", "-c", folder / "nginx.conf").wait_for_port(port)

    def close(self) -> None:
        for program in reversed(self._programs):
            program.kill()


@contextmanager
def temporary_site(keep_logs_in: Path | None = None) -> Iterator[Site]:
    with tempfile.TemporaryDirectory(prefix="pazar-site-") as folder:
        # Under root, PostgreSQL may run as `nobody`.
        os.chmod(folder, 0o711)
        site = Site(Path(folder))
        try:
            yield site
        finally:
            site.close()
            if keep_logs_in:
                shutil.copytree(site.logs, keep_logs_in)
