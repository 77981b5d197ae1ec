"""Kafka nodes, each a broker and a controller, which the services reach by TLS and SCRAM."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any

from harness import TOOLS
from kafka import KafkaAdminClient
from kafka.admin import (
    ACL,
    ACLOperation,
    ACLPermissionType,
    ACLResourcePatternType,
    ResourcePattern,
    ResourceType,
)

from .manifests import EVERYBODY, TOPICS, topics_read_by, topics_written_by
from .site import PASSWORD, Program, Site, run

JAVA = (
    TOOLS.parent / "lib/jvm/bin/java",
    *("-Xmx384m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"),
    *("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"),
    *("-Dorg.slf4j.simpleLogger.defaultLogLevel=warn", "-cp", TOOLS.parents[1] / "kafka/*"),
)
# Topics' copies are left at Kafka's default, which is one. The services must ask for more.
SETTINGS = """
process.roles=broker,controller
controller.listener.names=CONTROLLER
inter.broker.listener.name=PLAINTEXT
listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL
ssl.keystore.type=PEM
sasl.enabled.mechanisms=SCRAM-SHA-512
listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config=\
org.apache.kafka.common.security.scram.ScramLoginModule required;
authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
super.users=User:ANONYMOUS
auto.create.topics.enable=false
offsets.topic.num.partitions=3
group.initial.rebalance.delay.ms=0
log.cleaner.dedupe.buffer.size=16777216
"""


def right(service: str, operation: Any, kind: Any, name: str) -> Any:
    """A name that ends in * is a prefix, and * alone is everything."""
    prefix = name.endswith("*") and name.removesuffix("*")
    how = ACLResourcePatternType.PREFIXED if prefix else ACLResourcePatternType.LITERAL
    resource = ResourcePattern(kind, prefix or name, how)
    return ACL(f"User:{service}", "*", operation, ACLPermissionType.ALLOW, resource)


def rights_of(service: str) -> Iterator[Any]:
    """The table in docs/servers.md."""
    for topic in topics_written_by(service):
        yield right(service, ACLOperation.WRITE, ResourceType.TOPIC, topic)
    for topic in topics_read_by(service):
        yield right(service, ACLOperation.READ, ResourceType.TOPIC, topic)
    for group in (f"{service}*", "replica-*", "onlooker-*", "history"):
        yield right(service, ACLOperation.READ, ResourceType.GROUP, group)
    if service == "trace":
        yield right(service, ACLOperation.DESCRIBE, ResourceType.GROUP, "*")


class Node:
    program: Program

    def __init__(self, site: Site, number: int) -> None:
        self.number = number
        self.port, self.plain_port, self.controller_port = site.port(), site.port(), site.port()
        self.folder = site.subfolder(f"kafka-{number}")
        self.data = self.folder / "data"
        self.settings = self.folder / "server.properties"

    def start_again(self) -> None:
        self.program.start()
        self.program.wait_for_port(self.port)


class Kafka:
    def __init__(self, site: Site, count: int) -> None:
        self.site = site
        self.nodes = [Node(site, number + 1) for number in range(count)]
        self.brokers = ",".join(f"127.0.0.1:{node.port}" for node in self.nodes)
        # For the brokers themselves, and for the checker.
        self.plain_brokers = ",".join(f"127.0.0.1:{node.plain_port}" for node in self.nodes)
        with ThreadPoolExecutor() as pool:
            list(pool.map(self._start, self.nodes))
        self._grant([right for service in EVERYBODY for right in rights_of(service)])

    def _admin(self) -> closing[Any]:
        return closing(KafkaAdminClient(bootstrap_servers=self.plain_brokers))

    def _grant(self, rights: list[Any]) -> None:
        with self._admin() as admin:
            assert not admin.create_acls(rights)["failed"]

    def let_create(self, service: str, topics: list[str]) -> None:
        self._grant([right(service, ACLOperation.CREATE, ResourceType.TOPIC, t) for t in topics])

    def create_topics(self) -> None:
        """For services that may not."""
        wishes = {}
        for topic in TOPICS:
            is_log = topic.endswith((".events", ".dlq"))
            keeping = {"retention.ms": "-1"} if is_log else {"cleanup.policy": "compact"}
            settings = keeping | {"max.message.bytes": "10485760"}
            wishes[topic] = {"num_partitions": 2, "configs": settings}
        with self._admin() as admin:
            admin.create_topics(wishes, wait_for_metadata=True)

    def _start(self, node: Node) -> None:
        keystore = node.folder / "keystore.pem"
        keystore.write_text(self.site.key.read_text() + self.site.certificate.read_text())
        voters = ",".join(f"{each.number}@127.0.0.1:{each.controller_port}" for each in self.nodes)
        node.settings.write_text(
            f"{SETTINGS}node.id={node.number}\ncontroller.quorum.voters={voters}\n"
            f"listeners=SASL_SSL://127.0.0.1:{node.port},PLAINTEXT://127.0.0.1:{node.plain_port},"
            f"CONTROLLER://127.0.0.1:{node.controller_port}\n"
            f"log.dirs={node.data}\nssl.keystore.location={keystore}\n"
            f"offsets.topic.replication.factor={len(self.nodes)}\n"
        )
        run(
            *(*JAVA, "kafka.tools.StorageTool", "format", "--config", node.settings),
            *("--cluster-id", "pazar0123456789abcdefA"),
            *(f"--add-scram=SCRAM-SHA-512=[name={user},password={PASSWORD}]" for user in EVERYBODY),
        )
        node.program = self.site.start(node.folder.name, *JAVA, "kafka.Kafka", node.settings)
        node.program.wait_for_port(node.port)

    def client_settings(self, service: str) -> dict[str, str]:
        settings = {
            "kafka-brokers": self.brokers,
            "kafka-ca-file": str(self.site.ca_file),
            "kafka-user": service,
            "kafka-password": PASSWORD,
        }
        return settings | ({"topic-replicas": "1"} if len(self.nodes) == 1 else {})

    def partitions(self, *topics: str) -> list[Any]:
        with self._admin() as admin:
            described = admin.describe_topics(list(topics) or None)
        return [partition for topic in described for partition in topic["partitions"]]

    def leader_of(self, topic: str) -> Node:
        return self.nodes[int(self.partitions(topic)[0]["leader_id"]) - 1]

    def is_whole(self) -> bool:
        return all(len(each["isr_nodes"]) == len(self.nodes) for each in self.partitions())
