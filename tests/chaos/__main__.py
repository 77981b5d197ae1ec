"""make chaos"""

import argparse
import asyncio
import shutil
import signal
import sys

from harness import CHECKOUT

from .faults import KINDS, plan_faults
from .run import ORDER_PATH, Plan, run


def main() -> int:
    parser = argparse.ArgumentParser(prog="make chaos")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--orders", type=int, default=10_000)
    parser.add_argument("--faults", type=int, default=40)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    options = parser.parse_args()
    if options.orders < 1 or options.faults < 0:
        parser.error("ORDERS must be at least 1, and FAULTS at least 0")

    # As after Ctrl-C, the stack is then thawed, stopped and removed.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    logs = CHECKOUT / "build/chaos-logs"
    shutil.rmtree(logs, ignore_errors=True)
    readers = [name for name in ("report", "trace") if (CHECKOUT / "services" / name).is_dir()]
    services = ORDER_PATH + readers
    faults = plan_faults(options.seed, options.faults, services, options.kinds)
    plan = Plan(options.seed, options.orders, faults, logs, services, times_recovery=True)
    report = asyncio.run(run(plan))
    print(f"{report}\n\nSeed {plan.seed}: {report.placed:,} orders. The logs are in {logs}.")
    return 1 if report.findings else 0


sys.exit(main())
