"""Order's relay against Debezium's outbox router: each empties the same backlog into Kafka."""

import random
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from kafka import KafkaAdminClient, KafkaConsumer, TopicPartition
from psycopg.conninfo import conninfo_to_dict

from .rig import Bench, BenchError, Result, Stack
from .rig.load import is_listening
from .rig.programs import CHECKOUT, PEERS, TOOLS, in_background, wait_until
from .rig.stack import call
from .rig.usage import cpu_seconds, peak_memory

SIZES = {"events": 300_000, "event-bytes": 400, "debezium-heap-mib": 256}
SOURCE = CHECKOUT / "tools/peers/debezium"
DATABASE = "peer_debezium"
PARTITIONS = 4
# As many as a busy service commits at once.
EVENTS_A_COMMIT = 100
INSERT = """
    INSERT INTO outbox (topic, key, event_id, event_type, correlation_id, causation_id,
                        traceparent, payload, occurred_at)
    SELECT %s, uuidv7(), uuidv7(), 'pazar.OrderPlaced', uuidv7(), uuidv7(),
           '00-' || md5(n::text) || '-00f067aa0ba902b7-01', %s, now()
    FROM generate_series(1, %s) AS n"""


@dataclass(frozen=True)
class Relay:
    database: str
    pid: int
    paused: Callable[[], AbstractContextManager[None]]


@dataclass(frozen=True)
class Figures:
    rate: float
    cpu_microseconds: float
    megabytes: float


def pazar_relay(stack: Stack) -> Relay:
    @contextmanager
    def paused() -> Iterator[None]:
        """Takes the relay's turn, as another replica would."""
        with stack.connect("pazar_order") as database:
            database.execute("SELECT pg_advisory_lock(hashtext('outbox'), 0)")
            yield

    return Relay("pazar_order", stack.pids(["order"])[0], paused)


def properties(name: str, folder: Path, more: Mapping[str, object]) -> Path:
    lines = "".join(f"{key}={value}\n" for key, value in more.items())
    (folder / name).write_text((SOURCE / name).read_text() + lines)
    return folder / name


def connect_command(stack: Stack, folder: Path, url: str, heap: int) -> list[object]:
    address = conninfo_to_dict(stack.database_url(DATABASE))
    database = {
        f"database.{name}": address[name] for name in ("port", "user", "password", "dbname")
    }
    worker = {
        "bootstrap.servers": stack.env["kafka_brokers"],
        "listeners": url,
        "offset.storage.file.filename": folder / "offsets",
    }
    return [
        TOOLS / "java",
        f"-Xmx{heap}m",
        "-XX:+UseParallelGC",
        "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
        f"--class-path={PEERS}/debezium/jars/*",
        "org.apache.kafka.connect.cli.ConnectStandalone",
        properties("worker.properties", folder, worker),
        properties(
            "connector.properties", folder, database | {"database.hostname": address["host"]}
        ),
    ]


@contextmanager
def debezium_relay(stack: Stack, port: int, heap: int) -> Iterator[Relay]:
    url = f"http://127.0.0.1:{port}"

    def is_streaming() -> bool:
        return bool(stack.sql("SELECT count(*) FROM pg_stat_replication WHERE state = 'streaming'"))

    def task_state() -> str:
        return str(call("GET", f"{url}/connectors/outbox/status")["tasks"][0]["state"])

    @contextmanager
    def paused() -> Iterator[None]:
        call("PUT", f"{url}/connectors/outbox/pause")
        wait_until(lambda: task_state() == "PAUSED", "Debezium to pause")
        yield
        call("PUT", f"{url}/connectors/outbox/resume")

    with stack.scratch_database(DATABASE), tempfile.TemporaryDirectory() as folder:
        with stack.connect(DATABASE) as database:
            for migration in sorted((CHECKOUT / "common/migrations").glob("*.sql")):
                database.execute(migration.read_bytes())
        command = connect_command(stack, Path(folder), url, heap)
        try:
            with in_background(command, {}, stack.home / "debezium.log", is_streaming) as pid:
                wait_until(lambda: is_listening(port), "Kafka Connect")
                yield Relay(DATABASE, pid, paused)
        finally:
            # A database cannot be dropped while its slot is in use.
            active = "SELECT count(*) FROM pg_replication_slots WHERE active"
            wait_until(lambda: not stack.sql(active), "Debezium's slot to be free")


@contextmanager
def new_topic(stack: Stack) -> Iterator[str]:
    topic = f"bench.relay.{uuid.uuid4().hex[:8]}"
    with closing(KafkaAdminClient(bootstrap_servers=stack.env["kafka_brokers"])) as admin:
        admin.create_topics({topic: {"num_partitions": PARTITIONS, "replication_factor": 1}})
        try:
            yield topic
        finally:
            admin.delete_topics([topic])


def fill(stack: Stack, relay: Relay, topic: str, events: int, payload: bytes) -> None:
    with stack.connect(relay.database) as database:
        for done in range(0, events, EVENTS_A_COMMIT):
            database.execute(INSERT, [topic, payload, min(EVENTS_A_COMMIT, events - done)])
    stack.sql("CHECKPOINT")


def rate_of_arrival(count: Callable[[], int], events: int) -> float:
    """From the first that are seen, so that the time a relay takes to wake is left out."""
    wait_until(lambda: count() > 0, "the first event")
    first, start = count(), time.monotonic()
    wait_until(lambda: count() >= events, "the last event")
    if first > events / 2:
        raise BenchError(f"{events} events are too few to time.")
    return (events - first) / (time.monotonic() - start)


def relay_backlog(stack: Stack, relay: Relay, events: int, event_bytes: int) -> Figures:
    payload = random.randbytes(event_bytes)
    brokers = stack.env["kafka_brokers"]
    with new_topic(stack) as topic, closing(KafkaConsumer(bootstrap_servers=brokers)) as reader:
        partitions = [TopicPartition(topic, number) for number in range(PARTITIONS)]

        def count() -> int:
            return int(sum(reader.end_offsets(partitions).values()))

        count()
        with relay.paused():
            fill(stack, relay, topic, events, payload)
            cpu_before = cpu_seconds([("relay", relay.pid)])["relay"]
        with peak_memory([relay.pid]) as memory:
            rate = rate_of_arrival(count, events)
        cpu = cpu_seconds([("relay", relay.pid)])["relay"] - cpu_before

        reader.assign(partitions)
        reader.seek_to_beginning()
        record = next(iter(reader))
        if count() != events or record.value != payload or len(record.headers) != 6:
            raise BenchError(f"{events} events became {count()} records such as {record}.")
    return Figures(rate, 1e6 * cpu / events, memory["Rss"])


def measure(stack: Stack, relay: Relay, sizes: Mapping[str, int]) -> Figures:
    """The first backlog lets both JVMs compile."""
    relay_backlog(stack, relay, sizes["events"], sizes["event-bytes"])
    return relay_backlog(stack, relay, sizes["events"], sizes["event-bytes"])


def run(bench: Bench) -> Iterator[Result]:
    with bench.stack() as stack, stack.configured("postgres", {"wal_level": "logical"}):
        stack.require_durability()
        with debezium_relay(stack, bench.port + 98, bench.sizes["debezium-heap-mib"]) as debezium:
            theirs = measure(stack, debezium, bench.sizes)
        ours = measure(stack, pazar_relay(stack), bench.sizes)

    yield Result("events relayed: Pazar", ours.rate, "/s")
    yield Result("  Debezium", theirs.rate, "/s")
    yield Result("  Pazar against Debezium", ours.rate / theirs.rate, "times", at_least=2)
    yield Result("RSS: the whole order service", ours.megabytes, "MiB")
    yield Result("  Debezium", theirs.megabytes, "MiB")
    yield Result(
        "  Pazar against Debezium", ours.megabytes / theirs.megabytes, "times", at_most=0.1
    )
    yield Result("its own CPU an event: Pazar", ours.cpu_microseconds, "µs")
    yield Result("  Debezium", theirs.cpu_microseconds, "µs")
