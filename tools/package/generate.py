"""Writes the files that follow from the services: generate.py write|check PROGRAMS_FOLDER"""

import sys
from pathlib import Path

from .kubernetes import kubernetes_services
from .programs import Service, read_services, settings_of
from .settings import settings_page

COMPOSE = Path("compose.yaml")
COMPOSE_MARK = "  # The rest is made by `make generated` from the manifests.\n"


def compose_file(services: list[Service]) -> str:
    by_hand, _ = COMPOSE.read_text().split(COMPOSE_MARK)
    lines = (
        f"  {service.name}: {{<<: *service, command: bash run/{service.name}-1.sh}}\n"
        for service in services
    )
    return by_hand + COMPOSE_MARK + "".join(lines)


def main(action: str, programs: Path) -> None:
    services = read_services(programs)
    files = {
        COMPOSE: compose_file(services),
        Path("deploy/kubernetes/base/services.yaml"): kubernetes_services(services),
        Path("docs/settings.md"): settings_page(services, settings_of(programs / "pazar-sandbox")),
    }
    stale = [file for file, text in files.items() if not file.exists() or file.read_text() != text]
    if stale and action == "check":
        sys.exit(f"Stale: {', '.join(map(str, stale))}. Run make generated.")
    for file in stale:
        file.write_text(files[file])
        print(f"Wrote {file}")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
