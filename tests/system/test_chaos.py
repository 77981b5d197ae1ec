"""A short `make chaos`, on a stack of its own."""

import asyncio

from tests.chaos.faults import Fault
from tests.chaos.run import Plan, run

FAULTS = (
    "forgetful payment, kill order-1, freeze stock-2, replay shipping, cut postgres, kill redis,"
    " slow payment, restart payment-1, forgetful carrier, cut kafka, delay calls, failing mail,"
    " kill postgres"
)


def test_the_promises_hold_under_each_kind_of_fault(tmp_path):
    faults = [Fault(*words.split(), seconds=0.6) for words in FAULTS.split(",")]

    report = asyncio.run(run(Plan(seed=1, orders=400, faults=faults, logs=tmp_path)))

    print(report)
    assert not report.findings, f"The logs are in {tmp_path}."
    assert all(report.figures["In the end"][each] for each in ("orders shipped", "refunds"))
