"""Counts the units ordered of each SKU, exactly once: consumer.py BROKERS GROUP DATABASE"""

import sqlite3
import sys
from contextlib import closing, suppress

from google.protobuf.message import DecodeError
from kafka import KafkaConsumer
from proto.order_events_pb2 import OrderPlaced

SCHEMA = """
CREATE TABLE IF NOT EXISTS handled (event_id TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS unreadable (headers TEXT, value BLOB);
CREATE TABLE IF NOT EXISTS ordered (sku TEXT PRIMARY KEY, units INTEGER NOT NULL);
"""


def count_units(database: sqlite3.Connection, placed: OrderPlaced) -> None:
    database.executemany(
        "INSERT INTO ordered VALUES (?, ?)"
        " ON CONFLICT (sku) DO UPDATE SET units = units + excluded.units",
        [(quoted.line.sku, quoted.line.quantity) for quoted in placed.quote.lines],
    )


def handle(database: sqlite3.Connection, headers: dict[str, bytes], value: bytes) -> None:
    if headers.get("event_type") != b"OrderPlaced":
        return
    try:
        event_id, placed = headers["event_id"], OrderPlaced.FromString(value)
    except KeyError, DecodeError:
        # Trying again cannot help, and would hold up the partition for ever.
        database.execute("INSERT INTO unreadable VALUES (?, ?)", (repr(headers), value))
        return

    if database.execute("INSERT OR IGNORE INTO handled VALUES (?)", (event_id,)).rowcount:
        count_units(database, placed)


def main(brokers: str, group: str, path: str) -> None:
    database = sqlite3.connect(path)
    database.executescript(SCHEMA)
    consumer = KafkaConsumer(
        "order.events",
        bootstrap_servers=brokers.split(","),
        group_id=group,
        enable_auto_commit=False,
        auto_offset_reset="earliest",
    )
    with closing(consumer):
        while True:
            if not (batch := consumer.poll(timeout_ms=1000)):
                continue
            # The effects and their event ids are committed together, and the offsets after them.
            # A crash in between brings the events again, and `handled` then skips them.
            with database:
                for records in batch.values():
                    for record in records:
                        handle(database, dict(record.headers), record.value or b"")
            consumer.commit()


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    with suppress(KeyboardInterrupt):
        main(*sys.argv[1:])
