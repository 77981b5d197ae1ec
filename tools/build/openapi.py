"""Prints the API reference: openapi.py TOOLS_FOLDER SERVICE_BINARY...

The routes come from each binary's --routes, and the schemas from the .proto files with their
comments and rules. tools/openapi/base.yaml holds what neither can say.
"""

import json
import re
import subprocess
import sys
from decimal import Decimal
from http import HTTPStatus
from pathlib import Path
from typing import Any

import yaml
from google.protobuf.descriptor_pb2 import DescriptorProto, FileDescriptorProto
from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field
from protogen import Schema, snake_case

Json = dict[str, Any]

BASE = Path("tools/openapi/base.yaml")
HEADER = "# Made by `make openapi` from the route tables, the .proto files and tools/openapi.\n"
DEFAULT_MAX_LENGTH = 255

SCALARS: dict[int, Json] = {
    Field.TYPE_BOOL: {"type": "boolean"},
    Field.TYPE_BYTES: {"type": "string", "contentEncoding": "base64"},
    Field.TYPE_DOUBLE: {"type": "number"},
    Field.TYPE_INT32: {"type": "integer", "format": "int32"},
    Field.TYPE_INT64: {"type": "integer", "format": "int64"},
}
FORMATS: dict[str, Json] = {
    "country": {"pattern": "^([A-Za-z]{2})?$"},
    "date": {"format": "date"},
    "email": {"format": "email"},
    "url": {"format": "uri"},
    "uuid": {"format": "uuid"},
}
SECURITY: dict[str, list[Json]] = {
    "public": [],
    "signed": [],
    "buyer": [{"buyerToken": []}],
    "admin": [{"adminToken": []}],
}
# Guests may use the other buyer routes, where a session only brings the account's prices.
PATHS_THAT_NEED_A_BUYER = ("/v1/me", "/v1/orders/", "/v1/sessions")


def reference(kind: str, name: str) -> Json:
    return {"$ref": f"#/components/{kind}/{name}"}


def without_blanks(parts: Json) -> Json:
    return {name: part for name, part in parts.items() if part not in (None, "", [], {})}


def unscaled(number: int, decimals: int) -> int | float:
    value = Decimal(number).scaleb(-decimals)
    return int(value) if value == int(value) else float(value)


def nullable(schema: Json) -> Json:
    if "type" in schema:
        return schema | {"type": [schema["type"], "null"]}
    return {"anyOf": [schema, {"type": "null"}]}


def text_schema(rule: Json, is_input: bool) -> Json:
    if rule.get("format") == "json":
        return {"type": "object"}
    limits = {
        "minLength": 1 if rule.get("required") else None,
        "maxLength": rule.get("max_length", DEFAULT_MAX_LENGTH if is_input else None),
    }
    return {"type": "string"} | FORMATS.get(rule.get("format", ""), {}) | without_blanks(limits)


def number_schema(field: Field, rule: Json) -> Json:
    if rule.get("time"):
        return {"type": "string", "format": "date-time"}
    decimals = rule.get("decimals", 0)
    # multipleOf would make validators refuse good values through float error.
    schema = {"type": "number", "x-decimals": decimals} if decimals else SCALARS[field.type]
    bounds = {f"{end}imum": unscaled(rule[end], decimals) for end in ("min", "max") if end in rule}
    return schema | bounds


def always_shows(field: Field, rule: Json) -> bool:
    """Mirrors common/codec/to_json.c, for fields that are not maps."""
    is_number = field.type in SCALARS and field.type != Field.TYPE_BYTES and not rule.get("time")
    return field.label == Field.LABEL_REPEATED or (is_number and not field.HasField("oneof_index"))


class Components:
    """JSON schemas of the messages and enums that have been referred to."""

    def __init__(self, protos: Schema, inputs: set[str]) -> None:
        self.schemas: Json = {}
        self._rule = protos.rule
        self._messages: dict[str, DescriptorProto] = {}
        self._enums: Json = {}
        self._comments: dict[str, str] = {}
        self._inputs: set[str] = set()
        for file in protos.files:
            if file.package == "pazar":
                self._learn(file)
        for name in inputs:
            self._mark_input(name)

    def _learn(self, file: FileDescriptorProto) -> None:
        comments = {
            tuple(place.path): " ".join(place.leading_comments.split())
            for place in file.source_code_info.location
        }
        for at, message in enumerate(file.message_type):
            path = (file.MESSAGE_TYPE_FIELD_NUMBER, at)
            self._messages[message.name] = message
            self._messages |= {f"{message.name}.{one.name}": one for one in message.nested_type}
            self._comments[message.name] = comments[path]
            for index, field in enumerate(message.field):
                comment = comments[(*path, message.FIELD_FIELD_NUMBER, index)]
                self._comments[f"{message.name}.{field.name}"] = comment
        for at, enum in enumerate(file.enum_type):
            path = (file.ENUM_TYPE_FIELD_NUMBER, at)
            prefix = f"{snake_case(enum.name)}_"
            values = {
                value.name.lower().removeprefix(prefix): comments[
                    (*path, enum.VALUE_FIELD_NUMBER, index)
                ]
                for index, value in enumerate(enum.value)
                if value.number
            }
            notes = [f"`{name}`: {note}" for name, note in values.items() if note]
            description = " ".join([comments[path], *notes]).strip()
            self._enums[enum.name] = without_blanks(
                {"description": description, "type": "string", "enum": list(values)}
            )

    def _mark_input(self, name: str) -> None:
        if name in self._messages and name not in self._inputs:
            self._inputs.add(name)
            for field in self._messages[name].field:
                self._mark_input(field.type_name.removeprefix(".pazar."))

    def refer(self, name: str) -> Json:
        if name not in self.schemas:
            self.schemas[name] = {}  # ends the recursion of a message that holds itself
            self.schemas[name] = self._enums.get(name) or self.message(name, name in self._inputs)
        return reference("schemas", name)

    def _value(self, field: Field, rule: Json, is_input: bool) -> Json:
        if field.type_name:
            return self.refer(field.type_name.removeprefix(".pazar."))
        if field.type == Field.TYPE_STRING:
            return text_schema(rule, is_input)
        return number_schema(field, rule)

    def _map_value(self, field: Field) -> Field | None:
        entry = self._messages.get(field.type_name.removeprefix(".pazar."))
        return entry.field[1] if entry and entry.options.map_entry else None

    def _field(self, field: Field, rule: Json, is_input: bool) -> Json:
        least, most = 1 if rule.get("required") else None, rule.get("max_items")
        if value := self._map_value(field):
            schema = {"type": "object", "additionalProperties": self._value(value, rule, is_input)}
            return schema | without_blanks({"minProperties": least, "maxProperties": most})
        schema = self._value(field, rule, is_input)
        if field.label == Field.LABEL_REPEATED:
            limits = without_blanks({"minItems": least, "maxItems": most})
            return {"type": "array", "items": schema} | limits
        can_be_null = field.type_name or field.HasField("oneof_index") or rule.get("time")
        is_nullable = rule.get("nullable") or (rule.get("always") and can_be_null)
        return nullable(schema) if is_nullable else schema

    def message(self, name: str, is_input: bool) -> Json:
        """An input requires what its rules require, and an answer what it always shows."""
        properties: Json = {}
        required: list[str] = []
        others: Json | bool | None = False if is_input else None
        for field in self._messages[name].field:
            rule = self._rule(field)
            if rule.get("hidden"):
                continue
            if rule.get("flatten") and not self._map_value(field):
                inner = self.message(field.type_name.removeprefix(".pazar."), is_input)
                properties |= inner.get("properties", {})
                # When a flattened message is null, all its fields are left out.
                required += [] if rule.get("nullable") else inner.get("required", [])
                others = inner.get("additionalProperties") or others
                continue
            schema = without_blanks({"description": self._comments[f"{name}.{field.name}"]})
            schema |= self._field(field, rule, is_input)
            if rule.get("unwrap"):
                return without_blanks({"description": self._comments[name]}) | schema
            if rule.get("flatten"):
                others = schema["additionalProperties"]
                continue
            properties[field.name] = schema
            is_forced = rule.get("always") or rule.get("nullable")
            shows = is_forced or (always_shows(field, rule) and not self._map_value(field))
            if rule.get("required") or (shows and not is_input):
                required.append(field.name)
        return without_blanks(
            {
                "description": self._comments[name],
                "type": "object",
                "properties": properties,
                "required": list(dict.fromkeys(required)),
                "additionalProperties": others,
            }
        )


def query_parameters(query: Json) -> list[Json]:
    parameters = [
        without_blanks(
            {
                "name": name,
                "in": "query",
                "description": schema.pop("description", None),
                "required": name in query.get("required", []) or None,
                "schema": schema,
            }
        )
        for name, schema in query.get("properties", {}).items()
    ]
    if others := query.get("additionalProperties"):
        schema = {"type": "object", "additionalProperties": others}
        description = "Any other name, as name=value."
        parameters.append(
            {"name": "options", "in": "query", "description": description, "schema": schema}
        )
    return parameters


def responses(route: Json, components: Components) -> Json:
    status = route["status"] or (204 if route["method"] == "DELETE" and not route["gives"] else 200)
    success: Json = {"description": HTTPStatus(status).phrase}
    if route["gives"]:
        success["content"] = {"application/json": {"schema": components.refer(route["gives"])}}
    refusals = {
        "400": "Malformed" if route["takes"] else None,
        "401": "Unauthorized" if SECURITY[route["access"]] else None,
        "422": "Invalid" if route["takes"] else None,
        "503": "Unavailable",
        "default": "Problem",
    }
    return {str(status): success} | {
        status: reference("responses", name) for status, name in refusals.items() if name
    }


def operation(route: Json, service: str, components: Components) -> Json:
    parameters: list[Json] = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in re.findall(r"{(\w+)}", route["path"])
    ]
    if route["needs_idempotency_key"]:
        parameters.append(reference("parameters", "IdempotencyKey"))
    body = None
    if route["takes"] and route["method"] in ("GET", "DELETE"):
        parameters += query_parameters(components.message(route["takes"], is_input=True))
    elif route["takes"]:
        content = {"application/json": {"schema": components.refer(route["takes"])}}
        is_required = "required" in components.schemas[route["takes"]]
        body = {"required": is_required, "content": content}
    words = re.findall(r"[a-z0-9]+", f"{route['method'].lower()} {route['path']}")
    parts = {
        "operationId": "_".join(word for word in words if word != "v1"),
        "summary": route["summary"],
        "tags": [service],
        "parameters": parameters,
        "requestBody": body,
        "responses": responses(route, components),
    }
    admits_guests = route["access"] == "buyer" and not route["path"].startswith(
        PATHS_THAT_NEED_A_BUYER
    )
    guest: list[Json] = [{}] if admits_guests else []
    return without_blanks(parts) | {"security": guest + SECURITY[route["access"]]}


def overlay(generated: Json, written: Json) -> None:
    for name, part in written.items():
        if name == "parameters":
            generated[name] = generated.get(name, []) + part
        elif isinstance(part, dict) and name in generated and "$ref" not in part:
            generated[name].pop("$ref", None)
            overlay(generated[name], part)
        else:
            generated[name] = part


def public_routes(binaries: tuple[str, ...]) -> list[tuple[str, Json]]:
    return [
        (Path(binary).name.removeprefix("pazar-"), route)
        for binary in sorted(binaries)
        for route in json.loads(subprocess.check_output([binary, "--routes"]))
        if route["access"] != "service"
    ]


def main(tools: str, *binaries: str) -> None:
    routes = public_routes(binaries)
    folders = ("proto", "common", "services")
    files = sorted(str(file) for folder in folders for file in Path(folder).rglob("*.proto"))
    inputs = {route["takes"] for _, route in routes if route["takes"]}
    components = Components(Schema(Path(tools), files), inputs)

    paths: Json = {}
    for service, route in routes:
        methods = paths.setdefault(route["path"], {})
        methods.setdefault(route["method"].lower(), operation(route, service, components))

    document = yaml.safe_load(BASE.read_text())
    for path, methods in document["paths"].items():
        for method, written in methods.items():
            if method not in paths.get(path, {}):
                sys.exit(f"{BASE}: no service has the route {method.upper()} {path}")
            overlay(paths[path][method], written)
    document["paths"] = {
        path: paths[path] for path in sorted(paths, key=lambda path: (path[:4] != "/v1/", path))
    }
    document["components"]["schemas"] |= dict(sorted(components.schemas.items()))

    # Through JSON, so that parts that are shared do not become YAML anchors.
    plain = json.loads(json.dumps(document))
    print(HEADER + yaml.safe_dump(plain, sort_keys=False, allow_unicode=True, width=100), end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
