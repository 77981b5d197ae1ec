"""Prints the event reference: reference.py TOOLS_FOLDER

A message of proto/ with a `(topic)` option is an event, and a comment that begins with
"Topic NAME," describes its channel. The manifests say who sends and receives. It fails if the
two disagree.
"""

import configparser
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

import yaml
from google.protobuf import descriptor_pool, message_factory
from google.protobuf.descriptor import Descriptor, EnumDescriptor, FieldDescriptor
from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto
from protogen import Schema

Json = dict[str, Any]

BASE = Path(__file__).with_name("base.yaml")
HEADER = "# Made by `make asyncapi` from proto/, the manifests and tools/asyncapi.\n"
# common/ publishes these for every service that has a database.
COMMON_TOPICS = ["{service}.dlq", "staff.events"]
JSON_TYPES = {"bool": "boolean", "bytes": "string", "double": "number", "string": "string"}


def refer(*path: str) -> Json:
    return {"$ref": "/".join(["#", *path])}


def described(description: str, schema: Json) -> Json:
    return {"description": description} | schema if description else schema


def channel_id(topic: str) -> str:
    return re.sub("[{}]", "", topic)


def comments_of(file: FileDescriptorProto) -> dict[str, str]:
    """By the full name of a message, a field or an enum."""
    at = {
        tuple(place.path): " ".join(place.leading_comments.split())
        for place in file.source_code_info.location
    }
    comments = {}
    for index, enum in enumerate(file.enum_type):
        comments[f"pazar.{enum.name}"] = at[file.ENUM_TYPE_FIELD_NUMBER, index]
    for index, message in enumerate(file.message_type):
        path = (file.MESSAGE_TYPE_FIELD_NUMBER, index)
        comments[f"pazar.{message.name}"] = at[path]
        for number, field in enumerate(message.field):
            comment = at[(*path, message.FIELD_FIELD_NUMBER, number)]
            comments[f"pazar.{message.name}.{field.name}"] = comment
    return comments


class Protos:
    """The events of proto/ by topic, and the schemas of the types that have been referred to."""

    def __init__(self, tools: Path) -> None:
        names = sorted(map(str, Path("proto").glob("*.proto")))
        self._schema = Schema(tools, names)
        self._comments: dict[str, str] = {}
        self.schemas: Json = {}
        self.events: dict[str, list[Descriptor]] = {}

        pool = descriptor_pool.DescriptorPool()
        for file in self._schema.files:
            pool.Add(file)
            self._comments |= comments_of(file)
        message_factory.GetMessageClassesForFiles(names, pool)
        topic = pool.FindExtensionByName("pazar.topic")
        options: Any = message_factory.GetMessageClass(
            pool.FindMessageTypeByName("google.protobuf.MessageOptions")
        )
        for name in names:
            for message in pool.FindFileByName(name).message_types_by_name.values():
                given = options.FromString(message.GetOptions().SerializeToString())
                if given.HasExtension(topic):
                    self.events.setdefault(given.Extensions[topic], []).append(message)

    def comment(self, about: Descriptor | EnumDescriptor | FieldDescriptor) -> str:
        return self._comments[about.full_name]

    def refer(self, kind: Descriptor | EnumDescriptor) -> Json:
        if kind.name not in self.schemas:
            self.schemas[kind.name] = {}  # ends the recursion of a message that holds itself
            schema = self._message(kind) if isinstance(kind, Descriptor) else self._enum(kind)
            self.schemas[kind.name] = described(self.comment(kind), schema)
        return refer("components", "schemas", kind.name)

    @staticmethod
    def _enum(enum: EnumDescriptor) -> Json:
        return {"type": "string", "enum": [value.name for value in enum.values]}

    def _message(self, message: Descriptor) -> Json:
        return {
            "type": "object",
            "x-proto-file": message.file.name,
            "properties": {field.name: self._field(field) for field in message.fields},
        }

    def _field(self, field: FieldDescriptor) -> Json:
        if field.message_type and field.message_type.GetOptions().map_entry:
            value = self._value(field.message_type.fields_by_name["value"])
            schema = {"type": "object", "additionalProperties": value}
        elif field.is_repeated:
            schema = {"type": "array", "items": self._value(field)}
        else:
            schema = self._value(field)

        rule = self._schema.rule(FieldDescriptorProto(options=field.GetOptions()))
        notes = [
            self.comment(field),
            "Milliseconds since 1970, or 0." if rule.get("time") else "",
            f"Multiplied by 10^{rule['decimals']}." if rule.get("decimals") else "",
            "Personal data." if rule.get("personal") else "",
        ]
        return described(" ".join(filter(None, notes)), schema | {"x-field-number": field.number})

    def _value(self, field: FieldDescriptor) -> Json:
        if kind := field.message_type or field.enum_type:
            return {"allOf": [self.refer(kind)]}
        types = FieldDescriptorProto.Type
        name = types.Name(types.ValueType(field.type)).removeprefix("TYPE_").lower()
        json_type = JSON_TYPES.get(name, "integer")
        is_plain = name in ("bool", "string")
        return {"type": json_type} if is_plain else {"type": json_type, "format": name}


def channel(topic: str, events: list[Descriptor]) -> Json:
    file = Path(events[0].file.name)
    sentence = re.search(rf"// Topic {re.escape(topic)}, (.*?\.)(?:\s|$)", file.read_text())
    if not sentence:
        sys.exit(f'{file} needs a comment such as "// Topic {topic}, keyed by order id."')
    parameters: Json = {name: {} for name in re.findall(r"{(\w+)}", topic)}
    return {
        "address": topic,
        "description": sentence[1][0].upper() + sentence[1][1:],
        **({"parameters": parameters} if parameters else {}),
        "messages": {event.name: refer("components", "messages", event.name) for event in events},
    }


def message(event: Descriptor, protos: Protos) -> Json:
    parts = {
        "name": event.name,
        "traits": [refer("components", "messageTraits", "event")],
        "payload": protos.refer(event),
    }
    return described(protos.comment(event), parts)


class Use(NamedTuple):
    service: str
    action: Literal["send", "receive"]
    topic: str
    is_draft: bool


def declared_uses(path: Path, topics: list[str]) -> Iterator[Use]:
    manifest = configparser.ConfigParser(interpolation=None)
    manifest.read(path)
    lists = {key: list(filter(None, text.split(";"))) for key, text in manifest["service"].items()}
    sent = lists.get("publishes", [])
    sent += COMMON_TOPICS if "postgres" in lists.get("stores", []) else []
    received = topics if lists.get("consumes") == ["*"] else lists.get("consumes", [])
    for topic in sorted({*sent, *received} - {*topics}):
        sys.exit(f'{path}: no message in proto/ has option (topic) = "{topic}".')

    service, is_draft = path.parent.name, lists.get("draft") == ["true"]
    yield from (Use(service, "send", topic, is_draft) for topic in sent)
    yield from (Use(service, "receive", topic, is_draft) for topic in received)


def listed_uses(topics: list[str]) -> list[Use]:
    """Drafts are checked like the others, and then left out, with the topics that they send."""
    manifests = sorted(Path("services").glob("*/manifest.ini"))
    uses = [use for path in manifests for use in declared_uses(path, topics)]
    sends = [use for use in uses if use.action == "send"]
    for topic in sorted({*topics} - {use.topic for use in sends}):
        sys.exit(f"proto/ has events for {topic}, but no manifest publishes it.")

    listed = {use.topic for use in sends if not use.is_draft}
    return [use for use in uses if not use.is_draft and use.topic in listed]


def main(tools: str) -> None:
    protos = Protos(Path(tools))
    uses = listed_uses(sorted(protos.events))
    topics = sorted({use.topic for use in uses})
    document = yaml.safe_load(BASE.read_text())
    components = document.pop("components")

    document["channels"] = {
        channel_id(topic): channel(topic, protos.events[topic]) for topic in topics
    }
    document["operations"] = {
        f"{service}-{action}s-{channel_id(topic)}": {
            "action": action,
            "channel": refer("channels", channel_id(topic)),
            "tags": [{"name": service}],
        }
        for service, action, topic, _ in uses
    }
    components["messages"] = {
        event.name: message(event, protos) for topic in topics for event in protos.events[topic]
    }
    components["schemas"] = dict(sorted(protos.schemas.items()))
    document["components"] = components
    print(HEADER + yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=100), end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
