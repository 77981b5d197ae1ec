"""Running the release build's programs and the installed tools, and waiting for them."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]
PROGRAMS = CHECKOUT / "build" / "bin"
TOOLS = Path(sys.executable).parent
PEERS = TOOLS.parents[1] / "peers"


class BenchError(Exception):
    """The benchmark cannot give a figure that means anything."""


def output_of(program: Path, *arguments: object, env: Mapping[str, str] | None = None) -> str:
    command = [str(program), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, env=env, check=False)
    if done.returncode != 0:
        raise BenchError(f"{program.name} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def wait_until(condition: Callable[[], bool], what: str, seconds: float = 120) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise BenchError(f"Waited {seconds:g} s in vain for {what}.")
        time.sleep(0.02)


@contextmanager
def in_background(
    command: Sequence[object], env: Mapping[str, str], log: Path, is_ready: Callable[[], bool]
) -> Iterator[int]:
    """Gives the id of a server that is ready. It and its children end with the block."""
    with log.open("w") as output:
        server = subprocess.Popen(
            list(map(str, command)), stdout=output, stderr=output, env=env, process_group=0
        )
    try:
        wait_until(lambda: server.poll() is not None or is_ready(), f"{command[0]}; see {log}")
        if server.returncode is not None:
            raise BenchError(f"{command[0]} ended:\n{log.read_text()[-2000:]}")
        yield server.pid
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()
