"""Reads and writes Kafka with a client and a protobuf library that the services do not use."""

import subprocess
import tempfile
import time
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from kafka import KafkaConsumer, KafkaProducer, TopicPartition

from .paths import CHECKOUT, TOOLS


class Messages:
    """The class of every message in the checkout, by name: messages.OrderPlaced."""

    @cached_property
    def _pool(self) -> descriptor_pool.DescriptorPool:
        folders = ("proto", "common", "services", "tools")
        files = [file for folder in folders for file in (CHECKOUT / folder).rglob("*.proto")]
        with tempfile.NamedTemporaryFile() as output:
            command = [TOOLS / "protoc", f"-I{CHECKOUT}", "--include_imports", f"-o{output.name}"]
            subprocess.run([*map(str, command), *files], check=True)
            described = descriptor_pb2.FileDescriptorSet.FromString(output.read())
        pool = descriptor_pool.DescriptorPool()
        for file in described.file:
            pool.Add(file)
        return pool

    def __getattr__(self, name: str) -> Any:
        if not name[0].isupper():
            raise AttributeError(name)
        return message_factory.GetMessageClass(self._pool.FindMessageTypeByName(f"pazar.{name}"))


messages = Messages()


@dataclass(frozen=True)
class Event:
    topic: str
    partition: int
    offset: int
    key: str
    headers: dict[str, str]
    value: bytes

    @property
    def id(self) -> str:
        return self.headers.get("event_id", "")

    @property
    def type(self) -> str:
        return self.headers.get("event_type", "")

    @property
    def message(self) -> Any:
        return getattr(messages, self.type).FromString(self.value)


def text_of(content: bytes | None) -> str:
    return (content or b"").decode(errors="replace")


def new_headers(event_type: str) -> dict[str, str]:
    return {
        "event_id": str(uuid.uuid4()),
        "correlation_id": str(uuid.uuid4()),
        "event_type": event_type,
        "occurred_at": datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        "traceparent": f"00-{uuid.uuid4().hex}-{uuid.uuid4().hex[:16]}-01",
    }


class Topics:
    """Keeps what it has read, so that polling reads each record once."""

    def __init__(self, brokers: str) -> None:
        self._consumer = KafkaConsumer(
            bootstrap_servers=brokers,
            enable_auto_commit=False,
            auto_offset_reset="earliest",
            fetch_max_wait_ms=20,
        )
        self._brokers = brokers
        self._producer: Any = None
        self._read: dict[str, list[Event]] = {}
        self._next: dict[Any, int] = {}

    def read(self, topic: str) -> list[Event]:
        numbers = self._consumer.partitions_for_topic(topic) or ()
        partitions = [TopicPartition(topic, number) for number in numbers]
        ends = self._consumer.end_offsets(partitions) if partitions else {}
        behind = [each for each in partitions if self._next.get(each, 0) < ends[each]]
        events = self._read.setdefault(topic, [])
        if not behind:
            return events

        self._consumer.assign(behind)
        for partition in behind:
            self._consumer.seek(partition, self._next.get(partition, 0))
        deadline = time.monotonic() + 60
        while any(self._consumer.position(each) < ends[each] for each in behind):
            assert time.monotonic() < deadline, f"cannot read {topic} to its end"
            for partition, records in self._consumer.poll(timeout_ms=200).items():
                events += map(self._event_of, records)
                self._next[partition] = records[-1].offset + 1
        return events

    @staticmethod
    def _event_of(record: Any) -> Event:
        headers = {name: text_of(value) for name, value in record.headers}
        key, value = text_of(record.key), record.value or b""
        return Event(record.topic, record.partition, record.offset, key, headers, value)

    def write(self, topic: str, key: str, value: bytes, headers: dict[str, str]) -> Event:
        self._producer = self._producer or KafkaProducer(bootstrap_servers=self._brokers)
        pairs = [(name, text.encode()) for name, text in headers.items()]
        sent = self._producer.send(topic, key=key.encode(), value=value, headers=pairs).get(60)
        return Event(topic, sent.partition, sent.offset, key, headers, value)

    def close(self) -> None:
        self._consumer.close()
        if self._producer:
            self._producer.close()
