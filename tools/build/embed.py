"""Writes the C table behind common/base/embedded.h: embed.py OUTPUT FOLDER PATH...

It does not use #embed, because ccache 4.7 then gives the old object after a file has changed.
"""

import sys
from pathlib import Path


def literal(content: bytes) -> str:
    return '"' + "".join(f"\\{byte:03o}" for byte in content) + '"'


def main(output: str, folder: str, *paths: str) -> None:
    lines = ['#include "common/base/embedded.h"', "const EmbeddedFile embedded_files[] = {"]
    for file in sorted(path for path in paths if Path(path).is_file()):
        name = file.removeprefix(f"{folder}/").encode()
        content = Path(file).read_bytes()
        lines.append(f"    {{{literal(name)}, {literal(content)}, {len(content)}}},")
    lines += ["    {0},", "};", ""]
    Path(output).write_text("\n".join(lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
