"""What processes have used, from /proc."""

import os
import re
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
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
        except FileNotFoundError, ProcessLookupError:
            continue
        ticks[int(path.name)] = sum(map(int, fields[TIMES]))
        children[int(fields[PARENT])].append(int(path.name))

    def family_ticks(pid: int) -> int:
        return ticks[pid] + sum(map(family_ticks, children[pid]))

    seconds: defaultdict[str, float] = defaultdict(float)
    for name, pid in processes:
        seconds[name] += family_ticks(pid) / os.sysconf("SC_CLK_TCK")
    return dict(seconds)


def children_of(pid: int) -> list[int]:
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def megabytes(pid: int) -> dict[str, float]:
    """Its `Rss`, and its `Pss`, which splits a shared page among those who share it."""
    rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
    return {kind: int(size) / 1024 for kind, size in re.findall(r"(?m)^(Rss|Pss): +(\d+)", rollup)}


@contextmanager
def peak_memory(pids: Sequence[int]) -> Iterator[dict[str, float]]:
    """After the block, holds the highest sums of `megabytes` that a look each second found."""
    peak = {"Rss": 0.0, "Pss": 0.0}
    is_over = threading.Event()

    def look() -> None:
        sizes = [megabytes(pid) for pid in pids]
        for kind, highest in peak.items():
            peak[kind] = max(highest, sum(size[kind] for size in sizes))

    def watch() -> None:
        while not is_over.wait(1):
            look()

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        is_over.set()
        watcher.join()
    look()
