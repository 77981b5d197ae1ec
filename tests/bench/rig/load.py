"""pazar-load and pazar-bare."""

import json
import socket
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from .programs import PROGRAMS, BenchError, output_of, wait_until


@dataclass(frozen=True)
class Load:
    """pazar-load's result; tools/load/README.md says what each part is."""

    requests: int
    succeeded: int
    rounds: int
    errors: int
    timeouts: int
    unsent: int
    seconds: float
    rate: float
    p50_ms: float
    p95_ms: float
    p99_ms: float
    max_ms: float
    cpu_seconds: float
    statuses: dict[str, int]
    examples: dict[str, str]

    @property
    def failed(self) -> int:
        return self.requests + self.unsent - self.succeeded

    @property
    def round_rate(self) -> float:
        return self.rounds / self.seconds


def load(
    scenario: str | Path,
    url: str,
    *,
    connections: int,
    seconds: float = 0,
    requests: int = 0,
    rate: float = 0,
    timeout: float = 10,
    headers: Sequence[str] = (),
    variables: Mapping[str, Sequence[str] | int] | None = None,
) -> Load:
    arguments = ["-c", connections, "-t", seconds, "-n", requests, "-r", rate, "--timeout", timeout]
    arguments += [f"--header={header}" for header in headers]
    with ExitStack() as files:
        for name, values in (variables or {}).items():
            file = files.enter_context(tempfile.NamedTemporaryFile("w", encoding="utf-8"))
            file.write(str(values) if isinstance(values, int | str) else "\n".join(values))
            file.flush()
            arguments.append(f"--list={name}={file.name}")
        result = Load(**json.loads(output_of(PROGRAMS / "pazar-load", *arguments, scenario, url)))
    if result.rounds == 0:
        raise BenchError(f"No round of {scenario} succeeded: {result}")
    return result


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def bare_server(reply_size: int) -> Iterator[str]:
    """Gives the URL of a server that answers everything with that many bytes."""
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        port = placeholder.getsockname()[1]
    command = [str(PROGRAMS / "pazar-bare"), "--port", str(port), "--size", str(reply_size)]
    with subprocess.Popen(command) as server:
        try:
            wait_until(lambda: is_listening(port), "pazar-bare", seconds=10)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()
