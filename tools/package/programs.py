"""What the built programs say about themselves."""

import configparser
import os
import re
import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

HELP_ENTRY = re.compile(r"^  --([\w-]+), \w+ \((?:required|default: (.*))\)\n {6}(.*)$", re.M)


@dataclass(frozen=True)
class Setting:
    name: str
    default: str | None
    meaning: str


@dataclass(frozen=True)
class Service:
    name: str
    manifest: configparser.SectionProxy
    settings: list[Setting]
    # The variables that `pazar` gives it in a container.
    wiring: dict[str, str]

    def listed(self, key: str) -> list[str]:
        return [item.strip() for item in self.manifest.get(key, "").split(";") if item.strip()]


def variable_of(setting: str) -> str:
    return f"PAZAR_{setting.upper().replace('-', '_')}"


def settings_of(program: Path) -> list[Setting]:
    text = subprocess.check_output([program, "--help"], text=True)
    settings = [Setting(*entry.groups()) for entry in HELP_ENTRY.finditer(text)]
    if len(settings) != text.count("\n  --"):
        raise ValueError(f"cannot read all of {program} --help")
    return settings


def exports_of(script: Path) -> dict[str, str]:
    words = shlex.split(script.read_text(), comments=True)
    return dict(word.split("=", 1) for word in words if word.startswith("PAZAR_"))


def read_services(programs: Path) -> list[Service]:
    """All but the drafts, so that a new service changes no shared file."""
    services = []
    clean = {name: value for name, value in os.environ.items() if not name.startswith("PAZAR_")}
    with tempfile.TemporaryDirectory() as home:
        configure = ["containers", "configure", "--resolver=127.0.0.1", f"--home={home}"]
        subprocess.run([programs / "pazar", *configure], env=clean, check=True)
        for file in sorted(Path("services").glob("*/manifest.ini")):
            name = file.parent.name
            manifest = configparser.ConfigParser(interpolation=None)
            manifest.read(file)
            if manifest["service"].getboolean("draft"):
                continue
            settings = settings_of(programs / f"pazar-{name}")
            wiring = exports_of(Path(home, f"run/{name}-1.sh"))
            services.append(Service(name, manifest["service"], settings, wiring))
    return services
