"""Prints the API's schemas as TypeScript types: api_types.py OPENAPI_YAML

The pages' JSDoc names them as Api.Cart and so on, so a renamed field fails `make lint`.
"""

import sys
from pathlib import Path
from typing import Any

import yaml

Json = dict[str, Any]


def object_type(schema: Json) -> str:
    others = schema.get("additionalProperties")
    # The reference does not say which strings an answer always has, so all are typed as present.
    is_input = others is False
    members = []
    for name, member in schema.get("properties", {}).items():
        may_be_left_out = is_input and name not in schema.get("required", [])
        members.append(f"{name}{'?' if may_be_left_out else ''}: {type_of(member)}")
    if others:
        members.append(f"[name: string]: {'unknown' if members else type_of(others)}")
    return f"{{ {'; '.join(members)} }}"


def type_of(schema: Json) -> str:
    match schema:
        case {"$ref": str(target)}:
            return target.rpartition("/")[2]
        case {"anyOf": choices}:
            return " | ".join(map(type_of, choices))
        case {"enum": values}:
            return " | ".join(f'"{value}"' for value in values)
        case {"type": list(types)}:
            return " | ".join(type_of(schema | {"type": each}) for each in types)
        case {"type": "array", "items": items}:
            return f"Array<{type_of(items)}>"
        case {"type": "object"}:
            return object_type(schema)
        case {"type": "integer"}:
            return "number"
    return str(schema["type"])


def main(reference: str) -> None:
    schemas = yaml.safe_load(Path(reference).read_text())["components"]["schemas"]
    print("declare namespace Api {")
    for name, schema in schemas.items():
        print(f"  type {name} = {type_of(schema)};")
    print("}")


if __name__ == "__main__":
    main(*sys.argv[1:])
