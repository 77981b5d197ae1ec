"""Importing a large catalog, and browsing and searching it straight at the catalog service."""

import csv
import itertools
import os
import random
import re
import subprocess
import tempfile
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

from .bench_quotes import get_all
from .rig import Bench, BenchError, Result, Stack, bare_server, load
from .rig.programs import PROGRAMS
from .rig.stack import fetch

SIZES = {"products": 100_000}
CATEGORIES = 50
CONNECTIONS = 128
SYLLABLES = ("ka", "le", "mi", "şo", "tu", "ra", "bü", "ne", "sı", "do", "vi", "za")
WORDS = ["".join(word) for word in itertools.product(SYLLABLES, repeat=3)]
SEARCHED = [word for word in WORDS if word.isascii()]


def write_catalog(path: Path, rows: int) -> None:
    chance, family = random.Random(rows), uuid.uuid4().hex[:8]
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["sku", "title", "price", "stock", "category", "brand", "description"])
        for number in range(rows):
            writer.writerow(
                [
                    f"{family}-{number}",
                    " ".join(chance.sample(WORDS, 3)),
                    f"{chance.uniform(1, 2000):.2f}",
                    chance.randrange(50),
                    f"shelf{number % CATEGORIES}",
                    f"maker{chance.randrange(200)}",
                    " ".join(chance.sample(WORDS, 12)),
                ]
            )


def import_cost(stack: Stack, rows: int) -> tuple[float, float]:
    """The seconds until all can be ordered and found, and the tool's peak memory in MiB."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "catalog.csv"
        write_catalog(path, rows)
        command = [f"{PROGRAMS}/pazar", "catalog", "import", str(path), f"--home={stack.home}"]
        began = time.monotonic()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as tool:
            peak_kib = 0
            # A child's own rusage begins at the size of this interpreter, so /proc is asked.
            while not os.waitid(os.P_PID, tool.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                status = Path(f"/proc/{tool.pid}/status").read_text()
                peak_kib = max([peak_kib, *map(int, re.findall(r"VmHWM:\s+(\d+)", status))])
                time.sleep(0.02)
        seconds = time.monotonic() - began
    if tool.returncode != 0 or stack.admin("GET", "/admin/v1/search-index")["pending"]:
        raise BenchError("The import did not finish.")
    stack.settle()
    return seconds, peak_kib / 1024


def imports(stack: Stack, products: int) -> Iterator[Result]:
    tenth = max(products // 10, 1)
    import_cost(stack, tenth // 2 + 1)
    small_seconds, small_mib = import_cost(stack, tenth)
    seconds, mib = import_cost(stack, products)
    yield Result(f"import of {tenth:,} rows", small_seconds, "s")
    yield Result(f"import of {products:,} rows", seconds, "s")
    yield Result("  time against a tenth", seconds / small_seconds, "times", at_most=10)
    yield Result("  the tool's peak memory", mib, "MiB")
    yield Result("  memory against a tenth", mib / small_mib, "times", at_most=10)


def category_pages(stack: Stack, url: str, seconds: int) -> Iterator[Result]:
    paths = [f"/v1/products?category=shelf{number}" for number in range(CATEGORIES)]
    stack.pazar("warm")
    size = sum(len(fetch(url + path)) for path in paths) // len(paths)
    with bare_server(reply_size=size) as bare_url:
        bare = get_all(bare_url, paths, CONNECTIONS, seconds)
    pages = get_all(url, paths, CONNECTIONS, seconds)
    yield Result(f"bare reply of {size:,} bytes", bare.rate, "/s")
    yield Result("warm category pages", pages.rate, "/s")
    yield Result("  p99", pages.p99_ms, "ms")
    yield Result("  against bare", 100 * pages.rate / bare.rate, "%", at_least=50)


def opensearch_seconds(url: str) -> float:
    found = re.search(rb"(?m)^pazar_search_seconds_sum (\S+)", fetch(f"{url}/metrics"))
    return float(found[1]) if found else 0


def searches(url: str) -> Iterator[Result]:
    """One buyer at a time. Each word is sought once with each limit, so no cache has it."""

    def mean_ms(limits: range) -> tuple[float, float]:
        paths = [f"/v1/products?q={word}&limit={limit}" for limit in limits for word in SEARCHED]
        before = opensearch_seconds(url)
        done = load("get", url, connections=1, requests=len(paths), variables={"path": paths})
        if done.failed:
            raise BenchError(f"Some searches failed: {done}")
        own = opensearch_seconds(url) - before
        return 1000 * done.seconds / len(paths), 1000 * own / len(paths)

    mean_ms(range(48, 50))
    total, own = mean_ms(range(50, 51))
    yield Result("uncached search", total, "ms", at_most=20)
    yield Result("  on top of OpenSearch's answer", total - own, "ms", at_most=2)


def catalog_reads(stack: Stack) -> int:
    """Idle services poll their queues, so only statements on the catalog's own tables count."""
    return int(
        stack.sql(
            """SELECT coalesce(sum(calls), 0) FROM pg_stat_statements
                WHERE query ~ 'listings|offers|price_rules|search_indices'
                  AND dbid IN (SELECT oid FROM pg_database WHERE datname ~ 'catalog')"""
        )
    )


def run(bench: Bench) -> Iterator[Result]:
    with bench.stack(fresh=True) as stack:
        yield from imports(stack, bench.sizes["products"])
        url, reads_before = stack.service_url("catalog"), catalog_reads(stack)
        yield from category_pages(stack, url, bench.seconds)
        yield from searches(url)
        yield Result("statements while browsing", catalog_reads(stack) - reads_before, at_most=0)
