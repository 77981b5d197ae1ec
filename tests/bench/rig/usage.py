"""What processes have used, from /proc."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

PARENT = 1
# The process's own user and system time, and those of its children that have ended.
TIMES = slice(11, 15)


def cpu_seconds(processes: Iterable[tuple[str, int]]) -> dict[str, float]:
    """By name, for pairs of name and process id. Descendants count towards their ancestor."""
    ticks: Counter[int] = Counter()
    children: defaultdict[int, list[int]] = defaultdict(list)
    for path in Path("/proc").glob("[0-9]*"):
        try:
            fields = (path / "stat").read_bytes().rpartition(b")")[2].split()
        except (FileNotFoundError, ProcessLookupError):
            continue
        ticks[int(path.name)] = sum(map(int, fields[TIMES]))
        children[int(fields[PARENT])].append(int(path.name))

    def family_ticks(pid: int) -> int:
        return ticks[pid] + sum(map(family_ticks, children[pid]))

    seconds: defaultdict[str, float] = defaultdict(float)
    for name, pid in processes:
        seconds[name] += family_ticks(pid) / os.sysconf("SC_CLK_TCK")
    return dict(seconds)
