"""Kafka from outside: consumers' lag, replays, and what the topics hold. These calls block."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any

from kafka import KafkaAdminClient, KafkaConsumer, OffsetAndMetadata, TopicPartition
from kafka.errors import KafkaError

from .findings import Findings, Promise

ORDERS, PAYMENTS, PARCELS = "order.events", "payment.events", "shipping.events"
READERS = {
    "order": (PAYMENTS, PARCELS),
    "stock": (ORDERS,),
    "payment": (ORDERS,),
    "shipping": (ORDERS, PAYMENTS),
    "customer": (ORDERS, PAYMENTS),
    "notification": (ORDERS,),
}
# Decoding is slow in Python, so only so many of each partition's first records are checked.
RECORDS_CHECKED = 10_000


class Broker:
    def __init__(self, address: str) -> None:
        self.address = address

    def _consumer(self, **options: Any) -> Any:
        return KafkaConsumer(
            bootstrap_servers=self.address, enable_auto_commit=False, check_crcs=False, **options
        )

    @staticmethod
    def _partitions(consumer: Any, *topics: str) -> list[Any]:
        numbers = {topic: consumer.partitions_for_topic(topic) or () for topic in topics}
        return [TopicPartition(topic, number) for topic in topics for number in numbers[topic]]

    def lag(self) -> int:
        with (
            closing(self._consumer()) as consumer,
            closing(KafkaAdminClient(bootstrap_servers=self.address)) as admin,
        ):
            ends = consumer.end_offsets(self._partitions(consumer, ORDERS, PAYMENTS, PARCELS))
            groups = admin.list_group_offsets(list(READERS))
        return sum(
            end - (max(groups[group][part].offset, 0) if part in groups[group] else 0)
            for group, topics in READERS.items()
            for part, end in ends.items()
            if part.topic in topics
        )

    def rewind(self, service: str) -> None:
        """Has a stopped service read its topics again. Kafka allows it once the group is empty."""
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            with (
                suppress(KafkaError),
                closing(self._consumer()) as consumer,
                closing(KafkaAdminClient(bootstrap_servers=self.address)) as admin,
            ):
                parts = self._partitions(consumer, *READERS[service])
                start = dict.fromkeys(parts, OffsetAndMetadata(0, "", -1))
                errors = admin.alter_group_offsets(service, start)
                if parts and all(error.errno == 0 for error in errors.values()):
                    return
            time.sleep(0.3)
        raise RuntimeError(f"Kafka would not rewind {service}")

    def check_topics(self, findings: Findings) -> None:
        for topic in (ORDERS, PAYMENTS, PARCELS):
            homes: dict[bytes, set[int]] = defaultdict(set)
            facts: dict[tuple[bytes, ...], set[bytes]] = defaultdict(set)
            for record in self._read(topic):
                headers = dict(record.headers)
                homes[record.key].add(record.partition)
                if cause := headers.get("causation_id"):
                    fact = (record.key, headers["event_type"], cause, record.value)
                    facts[fact].add(headers["event_id"])

            for key, partitions in homes.items():
                findings.compare(Promise.EVENTS, f"partitions of {key!r}", len(partitions), 1)
            for (key, kind, *_), ids in facts.items():
                findings.compare(Promise.EVENTS, f"{kind!r} of {key!r} from one cause", len(ids), 1)

    def _read(self, topic: str) -> Iterator[Any]:
        with closing(self._consumer(fetch_max_wait_ms=20)) as consumer:
            for part, end in consumer.end_offsets(self._partitions(consumer, topic)).items():
                consumer.assign([part])
                consumer.seek(part, 0)
                while consumer.position(part) < min(end, RECORDS_CHECKED):
                    yield from consumer.poll(timeout_ms=1000).get(part, [])
