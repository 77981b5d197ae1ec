"""docs/asyncapi.yaml and the example consumer, against what the services really publish."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import jsonschema
import pytest
import yaml
from harness import CHECKOUT, TOOLS, eventually, unique
from kafka import KafkaConsumer, TopicPartition

REFERENCE = yaml.load((CHECKOUT / "docs/asyncapi.yaml").read_text(), yaml.CSafeLoader)


def test_an_orders_events_are_as_the_reference_says(shop):
    order = shop.place_order()
    eventually(lambda: shop.order(order).get("shipment"))
    shop.buyer.with_token(order["token"]).post(f"/v1/orders/{order['id']}/cancel")
    eventually(lambda: shop.events("order.events", order["id"], "OrderRefunded"))

    headers = REFERENCE["components"]["messageTraits"]["event"]["headers"]
    for topic in ("order.events", "payment.events", "shipping.events"):
        events = shop.events(topic, order["id"])
        assert len(events) > 1
        for event in events:
            assert event.type in REFERENCE["channels"][topic]["messages"]
            jsonschema.validate(event.headers, headers | {"additionalProperties": False})


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("consumes=order.events", "consumes=orders", r'no message .* = "orders"'),
        ("publishes=shipping.events", "", "shipping.events, but no manifest publishes it"),
    ],
)
def test_a_manifest_that_disagrees_with_the_messages_is_named(tmp_path, old, new, cause):
    shutil.copytree(CHECKOUT / "proto", tmp_path / "proto")
    for manifest in CHECKOUT.glob("services/*/manifest.ini"):
        copy = tmp_path / manifest.relative_to(CHECKOUT)
        copy.parent.mkdir(parents=True)
        copy.write_text(manifest.read_text().replace(old, new))

    command = [sys.executable, "-B", CHECKOUT / "tools/asyncapi/reference.py", TOOLS]
    environment = os.environ | {"PYTHONPATH": str(CHECKOUT / "tools/build")}
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert result.returncode == 1 and re.search(cause, result.stderr), result.stderr


class Example:
    def __init__(self, shop, folder):
        self.brokers, self.group, self.folder = shop.env["kafka_brokers"], unique(), folder
        protos = [file.relative_to(CHECKOUT) for file in CHECKOUT.glob("proto/*.proto")]
        command = [TOOLS / "protoc", f"--python_out={folder}", *protos]
        subprocess.run(command, cwd=CHECKOUT, check=True)

    @contextmanager
    def running(self):
        script = CHECKOUT / "examples/python-consumer/consumer.py"
        command = [sys.executable, script, self.brokers, self.group, self.folder / "units.db"]
        environment = os.environ | {"PYTHONPATH": str(self.folder)}
        with subprocess.Popen(command, env=environment) as process:
            try:
                yield process
            finally:
                process.kill()

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.folder / "units.db", timeout=60)) as database:
            return database.execute(query, parameters).fetchall()

    def has_committed(self, event):
        with closing(KafkaConsumer(bootstrap_servers=self.brokers, group_id=self.group)) as client:
            offset = client.committed(TopicPartition(event.topic, event.partition))
            return (offset or 0) > event.offset


def test_the_example_counts_once_through_repeats_and_a_crash(shop, tmp_path):
    example, sku = Example(shop, tmp_path), shop.new_sku()

    def order(quantity):
        placed = shop.place_order(sku, quantity=quantity)
        return eventually(lambda: shop.events("order.events", placed["id"], "OrderPlaced"))[0]

    def units():
        return example.sql("SELECT units FROM ordered WHERE sku = ?", sku)

    with example.running() as process:
        repeat = shop.redeliver(order(2))
        eventually(lambda: example.has_committed(repeat))
        assert units() == [(2,)]

        example.sql(
            "CREATE TRIGGER fault BEFORE UPDATE ON ordered BEGIN SELECT RAISE(FAIL, 'full'); END"
        )
        second = order(3)
        assert process.wait(60) == 1
        assert not example.has_committed(second)

    example.sql("DROP TRIGGER fault")
    with example.running():
        eventually(lambda: example.has_committed(second))
        assert units() == [(5,)]
