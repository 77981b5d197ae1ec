"""Runs the benchmarks: each bench_NAME.py beside this file is one."""

import argparse
import importlib
import signal
import sys
import traceback
from pathlib import Path

from .rig import Bench, BenchError, Result
from .rig.programs import CHECKOUT
from .rig.report import describe_machine, print_table, save

NAMES = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("names", nargs="*", choices=NAMES, help="all of them, unless given")
    parser.add_argument("--seconds", type=int, default=10, help="the length of each measurement")
    parser.add_argument("--port", type=int, default=28000, help="the first of the stack's ports")
    parser.add_argument("--home", type=Path, help="measure this running stack, not a new one")
    arguments = parser.parse_args()
    if arguments.seconds < 1:
        parser.error("--seconds must be at least 1")
    return arguments


def run_one(name: str, bench: Bench) -> list[Result]:
    """A benchmark that breaks keeps the figures that it had, and does not stop the others."""
    print(f"Running {name}...", file=sys.stderr)
    results: list[Result] = []
    try:
        for result in importlib.import_module(f".bench_{name}", __package__).run(bench):
            results.append(result)
    except BenchError as error:
        print(error, file=sys.stderr)
    except Exception:
        traceback.print_exc()
    else:
        return results
    return [*results, Result("ran to its end", 0, at_least=1)]


def main() -> int:
    arguments = read_arguments()
    # So that the stack is taken down, as it is on Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    bench = Bench(arguments.seconds, arguments.port, arguments.home)
    results = {name: run_one(name, bench) for name in arguments.names or NAMES}

    print(f"\n{describe_machine()}; {bench.seconds} s a measurement")
    print_table(results)
    save(results, CHECKOUT / "build" / "bench.json")
    return int(any(result.met is False for rows in results.values() for result in rows))


if __name__ == "__main__":
    sys.exit(main())
