"""Where the checkout, the programs under test and the installed tools are."""

import os
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]
TOOLS = CHECKOUT / "build/deps/env/bin"

_given = Path(os.environ.get("PAZAR_BIN") or CHECKOUT / "build/bin").absolute()
PAZAR = _given / "pazar" if _given.is_dir() else _given
