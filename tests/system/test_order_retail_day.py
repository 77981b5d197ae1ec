"""One real day of a wholesaler, if its files are at hand: PAZAR_RETAIL_DATA names their folder."""

import csv
import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness import CHECKOUT, eventually, unique

DATA = Path(os.environ.get("PAZAR_RETAIL_DATA") or CHECKOUT.parent / "shared/data")


@pytest.mark.skipif(not (DATA / "retail-orders.jsonl").exists(), reason=f"no retail day in {DATA}")
def test_every_invoice_is_placed_at_its_total_and_the_stock_sells_out(shop, tmp_path):
    # The day sells out its SKUs, so each run gets its own.
    prefix = unique("day")
    with (DATA / "retail-catalog.csv").open(newline="") as source:
        rows = [row | {"sku": f"{prefix}-{row['sku']}"} for row in csv.DictReader(source)]
    with (tmp_path / "catalog.csv").open("w", newline="") as catalog:
        writer = csv.DictWriter(catalog, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    shop.cli("catalog", "import", tmp_path / "catalog.csv")

    def place(text):
        invoice = json.loads(text)
        lines = [line | {"sku": f"{prefix}-{line['sku']}"} for line in invoice["lines"]]
        return shop.place_order(lines, expected_total=invoice["total"])["id"]

    with ThreadPoolExecutor(8) as pool:
        ids = set(pool.map(place, (DATA / "retail-orders.jsonl").read_text().splitlines()))
        available = set(pool.map(lambda row: shop.stock(row["sku"])["available"], rows))
    assert (len(ids), available) == (127, {0})

    def all_are_paid_and_labelled():
        ledger = shop.ledger()
        captured = [each["captured"] for each in ledger["payments"] if each["order"] in ids]
        labels = [each["status"] for each in ledger["labels"] if each["order"] in ids]
        assert (sum(captured), labels) == (5_896_079, ["bought"] * 127)
        return True

    eventually(all_are_paid_and_labelled, timeout=120, interval=0.3)
