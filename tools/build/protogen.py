"""Turns .proto files into C: protogen.py TOOLS_FOLDER OUTPUT_FOLDER FILE...

protoc-gen-c writes the structs. This adds what it lacks: short names, proto3 `optional`,
constructors, and the `(rule)` tables that common/codec reads. common/codec/message.h describes
the result.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from google.protobuf import descriptor_pool, message_factory
from google.protobuf.compiler.plugin_pb2 import CodeGeneratorRequest, CodeGeneratorResponse
from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    FieldDescriptorProto,
    FileDescriptorProto,
    FileDescriptorSet,
)

OPTIONS_FILE = "proto/options.proto"

# option (pb_c_file) = {gen_pack_helpers: false, const_strings: true}, as it is on the wire.
GENERATOR_OPTIONS = b"\xda\x3f\x04\x10\x00\x20\x01"

C_TYPES = {
    FieldDescriptorProto.TYPE_BOOL: "protobuf_c_boolean",
    FieldDescriptorProto.TYPE_BYTES: "ProtobufCBinaryData",
    FieldDescriptorProto.TYPE_DOUBLE: "double",
    FieldDescriptorProto.TYPE_INT32: "int32_t",
    FieldDescriptorProto.TYPE_INT64: "int64_t",
    FieldDescriptorProto.TYPE_STRING: "const char *",
}


class Schema:
    """Parsed .proto files, with their imports and comments."""

    def __init__(self, tools: Path, files: list[str]) -> None:
        with tempfile.NamedTemporaryFile() as output:
            command = [str(tools / "protoc"), "-I.", "--include_imports", "--include_source_info"]
            if subprocess.run([*command, f"-o{output.name}", *files], check=False).returncode:
                sys.exit(1)
            self.files = FileDescriptorSet.FromString(output.read()).file
        pool = descriptor_pool.DescriptorPool()
        for file in self.files:
            pool.Add(file)
        message_factory.GetMessageClassesForFiles([OPTIONS_FILE], pool)
        self._rule = pool.FindExtensionByName("pazar.rule")
        self._options = message_factory.GetMessageClass(
            pool.FindMessageTypeByName("google.protobuf.FieldOptions")
        )

    def rule(self, field: FieldDescriptorProto) -> dict[str, Any]:
        """The parts of the field's (rule) that are set."""
        options: Any = self._options.FromString(field.options.SerializeToString())
        return {part.name: value for part, value in options.Extensions[self._rule].ListFields()}


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[^A-Z])(?=[A-Z])", "_", name).lower()


def messages_of(file: FileDescriptorProto) -> Iterator[DescriptorProto]:
    for message in file.message_type:
        if message.enum_type or any(not inner.options.map_entry for inner in message.nested_type):
            sys.exit(f"{file.name}: declare the types inside {message.name} at the top level")
        for inner in (message, *message.nested_type):
            for field in inner.field:
                if field.type not in C_TYPES and not field.type_name:
                    sys.exit(
                        f"{file.name}: the codec does not know the type of {message.name}."
                        f"{field.name}; use int32, int64, double, bool, string or bytes"
                    )
        yield message


def simplify(file: FileDescriptorProto) -> None:
    """Drops the package, which would prefix every C name, and makes `optional` a plain oneof."""
    file.ClearField("package")
    file.options.MergeFromString(GENERATOR_OPTIONS)
    if OPTIONS_FILE in file.dependency:
        file.dependency.remove(OPTIONS_FILE)
    for message in messages_of(file):
        entry_fields = [field for entry in message.nested_type for field in entry.field]
        for field in [*message.field, *entry_fields]:
            field.ClearField("options")
            if field.type_name:
                field.type_name = field.type_name.removeprefix(".pazar")
            if field.proto3_optional:
                field.ClearField("proto3_optional")
                message.oneof_decl[field.oneof_index].name = f"has_{field.name}"


def helpers(message: DescriptorProto) -> str:
    name, prefix = message.name, snake_case(message.name)
    code = f"static inline {name} *{prefix}_new(void)\n"
    code += f"{{\n    return message_new(&{prefix}__descriptor);\n}}\n"
    for field in message.field:
        if not field.HasField("oneof_index"):
            continue
        case = message.oneof_decl[field.oneof_index].name
        case = f"has_{field.name}" if field.proto3_optional else f"{case}_case"
        c_type = C_TYPES.get(field.type) or field.type_name.rpartition(".")[2]
        c_type += " *" if field.type == field.TYPE_MESSAGE else ""
        code += f"static inline void {prefix}_set_{field.name}({name} *message, {c_type} value)\n"
        code += f"{{\n    message->{case} = {field.number};\n"
        code += f"    message->{field.name} = value;\n}}\n"
    return code


def rule_table(schema: Schema, message: DescriptorProto) -> str:
    maps = {f".pazar.{message.name}.{entry.name}" for entry in message.nested_type}
    code = f"static const FieldRule {snake_case(message.name)}__rules[] = {{\n"
    for field in sorted(message.field, key=lambda field: field.number):
        rule = schema.rule(field)
        rule |= {f"has_{bound}": True for bound in ("min", "max") if bound in rule}
        rule["is_map"] = field.type_name in maps
        parts = (f".{name} = {json.dumps(value)}" for name, value in rule.items())
        code += f"    {{{', '.join(parts)}}},\n"
    return code + "    {0},\n};\n"


def finish_header(text: str, file: FileDescriptorProto) -> str:
    text = re.sub(r"\b(has_\w+)_case;", r"\1;", text)
    text = text.replace("<protobuf-c/protobuf-c.h>", '"common/codec/message.h"')
    code = "".join(helpers(message) for message in messages_of(file))
    return text.replace("PROTOBUF_C__END_DECLS", f"{code}\nPROTOBUF_C__END_DECLS")


def finish_source(text: str, file: FileDescriptorProto, schema: Schema) -> str:
    text = re.sub(r"\b(has_\w+)_case\)", r"\1)", text)
    for message in messages_of(file):
        prefix = snake_case(message.name)
        head = f"const ProtobufCMessageDescriptor {prefix}__descriptor =\n"
        before, after = text.split(head)
        after = after.replace("NULL,NULL,NULL ", f"(void *){prefix}__rules,NULL,NULL ", 1)
        text = before + rule_table(schema, message) + head + after
    for enum in file.enum_type:
        for value in enum.value:
            spoken = value.name.lower().removeprefix(f"{snake_case(enum.name)}_")
            text = text.replace(f'{{ "{value.name}",', f'{{ "{spoken}",')
    return text


def registry(files: Iterable[FileDescriptorProto]) -> str:
    """The body of the list in common/codec/registry.c: the messages that teams share."""
    shared = (file for file in files if file.name.startswith("proto/"))
    names = (snake_case(message.name) for file in shared for message in messages_of(file))
    return "".join(f"MESSAGE({name}__descriptor)\n" for name in names)


def write_if_changed(path: Path, text: str) -> None:
    """An unchanged file keeps its time, so that one edited message rebuilds only its users."""
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def main(tools: str, output: str, *names: str) -> None:
    schema = Schema(Path(tools), list(names))
    files = {file.name: file for file in schema.files if file.name in names}
    request = CodeGeneratorRequest(file_to_generate=files, proto_file=files.values())
    for file in request.proto_file:
        if file.name == OPTIONS_FILE:
            file.CopyFrom(FileDescriptorProto(name=file.name, syntax="proto3"))
            files[file.name] = FileDescriptorProto()
        simplify(file)
    generated = subprocess.check_output(
        [f"{tools}/protoc-gen-c"], input=request.SerializeToString()
    )
    response = CodeGeneratorResponse.FromString(generated)
    if response.error:
        sys.exit(response.error)

    enums = (snake_case(enum.name).upper() for file in files.values() for enum in file.enum_type)
    doubled_prefix = re.compile(rf"\b({'|'.join(enums)})__(?=\1_)")
    for result in response.file:
        file = files[result.name[: -len(".pb-c.c")] + ".proto"]
        text = doubled_prefix.sub("", result.content)
        is_header = result.name.endswith(".h")
        text = finish_header(text, file) if is_header else finish_source(text, file, schema)
        write_if_changed(Path(output, result.name), text)
    write_if_changed(Path(output, "proto/registry.h"), registry(files.values()))


if __name__ == "__main__":
    main(*sys.argv[1:])
