"""make failover, and make restore-drill"""

import argparse
import asyncio
import shutil
import signal
import sys

from harness import CHECKOUT

from .drill import run_drill
from .failover import Clusters
from .restore import Backups
from .site import temporary_site

DRILLS: dict[str, type[Clusters | Backups]] = {"failover": Clusters, "restore-drill": Backups}


def main() -> int:
    parser = argparse.ArgumentParser(prog="make")
    parser.add_argument("drill", choices=DRILLS)
    parser.add_argument("--rate", type=int, default=50)
    parser.add_argument("--orders", type=int, default=200)
    parser.add_argument("--only", nargs="+", choices=("kafka", "redis", "postgres", "everything"))
    options = parser.parse_args()
    if options.rate < 1 or options.orders < 1:
        parser.error("RATE and ORDERS must be at least 1")

    # As after Ctrl-C, the servers are then ended and removed.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    logs = CHECKOUT / f"build/{options.drill}-logs"
    shutil.rmtree(logs, ignore_errors=True)
    print(f"Starting the servers and services. Their logs will be in {logs}.", flush=True)
    with temporary_site(keep_logs_in=logs) as site:
        servers = DRILLS[options.drill](site)
        chosen = [kind for kind in servers.faults if kind in (options.only or servers.faults)]
        if not chosen:
            parser.error(f"ONLY takes {', '.join(servers.faults)} here")
        faults = [fault for kind in chosen for fault in servers.faults[kind]]
        drill = run_drill(servers.services, servers.kafka, faults, options.rate, options.orders)
        report = asyncio.run(drill)
    verdict = "FAILED" if report.findings else "Passed"
    print(f"{report}\n\n{verdict}: {report.placed:,} orders and {len(faults)} faults.")
    return 1 if report.findings else 0


sys.exit(main())
