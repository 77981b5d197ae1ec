"""Writes a new service from the template beside this file: new_service.py TOOLS_FOLDER NAME"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Template

from protogen import snake_case

TEMPLATE = Path(__file__).with_name("template")
# Servers, containers, groups of settings.ini, and the prefix of the keys that Redis users share.
STACK_NAMES = (
    "all configure databases gateway kafka opensearch postgres prometheus redis seed session"
    " toolbox"
)


def render(name: str) -> dict[Path, str]:
    record, event = f"{name.capitalize()}Record", f"{name.capitalize()}Recorded"
    values = {
        "name": name,
        "NAME": name.upper(),
        "Record": record,
        "record": snake_case(record),
        "Event": event,
        "event": snake_case(event),
    }
    files = {}
    for template in sorted(TEMPLATE.rglob("*.in")):
        inside = str(template.relative_to(TEMPLATE).with_suffix("")).replace("NAME", name)
        folder = Path("proto") if inside.endswith("_events.proto") else Path("services", name)
        files[folder / inside] = Template(template.read_text()).substitute(values)
    return files


def find_in(pattern: str, *globs: str) -> Iterator[Path]:
    for file in (file for glob in globs for file in Path().glob(glob)):
        if re.search(pattern, file.read_text(), re.MULTILINE):
            yield file


def clashes(name: str, files: dict[Path, str]) -> Iterator[str]:
    if name in STACK_NAMES.split():
        yield "the stack has a part of that name"
    # `make NAME` and `make test-NAME` must mean the service.
    namesakes = [f"services/{name}", f"tools/{name}", f"tests/unit/{name}", name]
    for path in [*map(Path, namesakes), Path(f"tests/system/test_{name}.py"), *files]:
        if path.exists():
            yield f"{path} exists"
    for file in find_in(rf"^([\w -]+ )?(test-)?{name}( [\w -]+)?:", "Makefile", "tools/*/*.mk"):
        yield f"{file} has a target of that name"

    for file in find_in(rf"^routes=(.*;)?/admin/v1/{name}(/|;|$)", "services/*/manifest.ini"):
        yield f"{file} has the route /admin/v1/{name}"
    for file in find_in(rf"^publishes=(.*;)?{name}\.events", "services/*/manifest.ini"):
        yield f"{file} has the topic {name}.events"
    protos = [
        f"{folder}/**/*.proto" for folder in ("proto", "common", "services", "tools", "tests")
    ]
    for message in re.findall(r"^message (\w+)", "".join(files.values()), re.MULTILINE):
        for file in find_in(rf"^(message|enum) {message}\b", *protos):
            yield f"{file} has a message {message}"


def main(tools: str, name: str) -> None:
    # The name is also that of a database, a C prefix and a host, and only these suit all three.
    if not re.fullmatch("[a-z][a-z0-9]{0,29}", name):
        sys.exit(
            "NAME takes up to 30 lower-case letters and digits, and begins with a letter: "
            "make new-service NAME=loyalty"
        )
    files = render(name)
    if clash := next(clashes(name, files), None):
        sys.exit(f'The name "{name}" is taken: {clash}.')

    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    # Where the lines break depends on the name's length.
    for formatter, suffixes in (("clang-format -i", (".c", ".h")), ("ruff format -q", (".py",))):
        program, *options = formatter.split()
        paths = [path for path in files if path.suffix in suffixes]
        subprocess.run([Path(tools, program), *options, *paths], check=True)

    print(f"Wrote services/{name} and proto/{name}_events.proto. Its README says what comes next.")


if __name__ == "__main__":
    main(*sys.argv[1:])
