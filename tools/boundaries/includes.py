"""Fails if code reaches into a folder that is not its own: includes.py DEPENDENCY_FILE...

It reads what the compiler wrote with -MMD, so it sees through `../`, links, macros and headers
that include others. Generated code counts as part of the folder of its .proto file.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

CHECKOUT = Path.cwd()
GENERATED = (CHECKOUT / "build/gen").resolve()
PRIVATE = ("services", "tools", "tests")


def owner_of(file: str) -> str | None:
    """Such as services/order. None for what anybody may include."""
    path = Path(file).resolve()
    for root in (GENERATED, CHECKOUT):
        if path.is_relative_to(root):
            parts = path.relative_to(root).parts
            return "/".join(parts[:2]) if parts[0] in PRIVATE else None
    return None


def trespasses(dependency_file: Path) -> Iterator[str]:
    rule = dependency_file.read_text().replace("\\\n", " ").partition("\n")[0]
    _target, source, *included = rule.split()
    allowed = (None, owner_of(source))
    for file in included:
        if (owner := owner_of(file)) not in allowed:
            yield f"{source} includes {file}, which belongs to {owner}."


def main(*dependency_files: str) -> None:
    found = [line for file in dependency_files for line in trespasses(Path(file))]
    if found:
        sys.exit("\n".join([*found, "Move what is shared to common/ or proto/."]))


if __name__ == "__main__":
    main(*sys.argv[1:])
