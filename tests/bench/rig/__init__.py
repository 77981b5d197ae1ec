"""What benchmarks share. One is a module with `run(bench: Bench) -> Iterator[Result]`."""

from .bench import Bench
from .load import Load, bare_server, load
from .programs import BenchError
from .report import Result
from .stack import Stack

__all__ = ["Bench", "BenchError", "Load", "Result", "Stack", "bare_server", "load"]
