"""Runs make as a developer would, with the dependencies that are already installed."""

import os
import subprocess
from pathlib import Path

from harness import CHECKOUT


def make(folder: Path, *words: str, succeeds: bool = True, **variables: str) -> str:
    """Gives all that it printed. The make that runs the tests passes nothing on to it."""
    __tracebackhide__ = True
    environment = {name: value for name, value in os.environ.items() if "MAKE" not in name}
    result = subprocess.run(
        ["make", "QUIET=1", f"DEPS={(CHECKOUT / 'build/deps').resolve()}", *words],
        cwd=folder,
        env=environment | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert (result.returncode == 0) == succeeds, result.stdout
    return result.stdout
