"""Running the release build's programs and the installed tools, and waiting for them."""

import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]
PROGRAMS = CHECKOUT / "build" / "bin"
TOOLS = Path(sys.executable).parent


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
