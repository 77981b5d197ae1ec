"""Figures, their targets, and the table that shows them."""

import json
import os
import platform
import re
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass(frozen=True)
class Result:
    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool | None:
        """None when it has no target."""
        if self.at_least is None and self.at_most is None:
            return None
        too_low = self.at_least is not None and self.value < self.at_least
        too_high = self.at_most is not None and self.value > self.at_most
        return not (too_low or too_high)


def figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def verdict(result: Result) -> str:
    if result.met is None:
        return ""
    bounds = {"at least": result.at_least, "at most": result.at_most}
    target = ", ".join(
        f"{words} {figure(bound)}" for words, bound in bounds.items() if bound is not None
    )
    return f"{'met' if result.met else 'MISSED'}: {target}"


def print_table(benchmark: str, rows: list[Result]) -> None:
    width = max((len(row.name) for row in rows), default=0)
    print(f"\n{benchmark}")
    for row in rows:
        line = f"  {row.name:<{width}} {figure(row.value):>10} {row.unit:<6} {verdict(row)}"
        print(line.rstrip(), flush=True)


def describe_machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    processor = model[1] if model else platform.machine()
    return f"{len(os.sched_getaffinity(0))} cores of {processor}, {memory:.0f} GiB"


def save(results: dict[str, list[Result]], path: Path) -> None:
    benchmarks = {
        benchmark: [asdict(row) | {"met": row.met} for row in rows]
        for benchmark, rows in results.items()
    }
    path.write_text(json.dumps({"machine": describe_machine(), "results": benchmarks}, indent=2))
