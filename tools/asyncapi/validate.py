"""Checks a document against AsyncAPI's own schema: validate.py DOCUMENT SCHEMA_FOLDER"""

import json
import sys
from pathlib import Path

import jsonschema
import yaml


def main(document_path: str, schemas: str) -> None:
    document = yaml.safe_load(Path(document_path).read_text())
    schema = json.loads(Path(schemas, f"{document['asyncapi']}-without-$id.json").read_text())
    try:
        jsonschema.validate(document, schema)
    except jsonschema.ValidationError as error:
        sys.exit(f"{document_path}: {error.json_path}: {error.message}")


if __name__ == "__main__":
    main(*sys.argv[1:])
