"""Runs the benchmarks: each bench_NAME.py, peer_NAME.py and strain_NAME.py beside this file."""

import argparse
import importlib
import signal
import sys
import traceback
from contextlib import closing
from pathlib import Path
from types import ModuleType

from .rig import Bench, BenchError, Result
from .rig.programs import CHECKOUT
from .rig.report import describe_machine, print_table, save


def modules_of(family: str) -> dict[str, ModuleType]:
    paths = sorted(Path(__file__).parent.glob(f"{family}_*.py"))
    return {
        path.stem.removeprefix(f"{family}_"): importlib.import_module(f".{path.stem}", __package__)
        for path in paths
    }


def size(text: str) -> tuple[str, int]:
    name, _, number = text.partition("=")
    if int(number) < 0:
        raise ValueError(text)
    return name, int(number)


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("names", nargs="*", help="all of them, unless given")
    parser.add_argument("--peers", action="store_true", help="compare with other products")
    parser.add_argument("--strain", action="store_true", help="for make overload and make soak")
    parser.add_argument("--seconds", type=int, default=10, help="the length of each measurement")
    parser.add_argument("--port", type=int, default=28000, help="the first of the stack's ports")
    parser.add_argument("--home", type=Path, help="measure this running stack, not a new one")
    parser.add_argument("--sizes", nargs="*", type=size, default=[], metavar="NAME=N")
    arguments = parser.parse_args()
    if arguments.seconds < 1:
        parser.error("--seconds must be at least 1")

    known = modules_of("peer" if arguments.peers else "strain" if arguments.strain else "bench")
    if unknown := set(arguments.names) - set(known):
        parser.error(f"there is no benchmark {min(unknown)}; there are {', '.join(known)}")
    arguments.modules = {name: known[name] for name in arguments.names or known}

    defaults: dict[str, int] = {}
    for module in arguments.modules.values():
        defaults |= getattr(module, "SIZES", {})
    if unknown := set(dict(arguments.sizes)) - set(defaults):
        parser.error(f"there is no size {min(unknown)}; there are {', '.join(defaults) or 'none'}")
    arguments.sizes = defaults | dict(arguments.sizes)
    return arguments


def run_one(name: str, module: ModuleType, bench: Bench) -> list[Result]:
    """A benchmark that breaks keeps the figures that it had, and does not stop the others."""
    print(f"Running {name}...", file=sys.stderr)
    results: list[Result] = []
    try:
        for result in module.run(bench):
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
    bench = Bench(arguments.seconds, arguments.port, arguments.home, arguments.sizes)
    print(f"{describe_machine()}; {bench.seconds} s a measurement", flush=True)

    results: dict[str, list[Result]] = {}
    path = CHECKOUT / "build" / ("bench-peers.json" if arguments.peers else "bench.json")
    if arguments.strain:
        path = path.with_stem("-".join(arguments.modules))
    with closing(bench):
        for name, module in arguments.modules.items():
            results[name] = run_one(name, module, bench)
            print_table(name, results[name])
            save(results, path)
    return int(any(result.met is False for rows in results.values() for result in rows))


if __name__ == "__main__":
    sys.exit(main())
