"""The settings reference."""

from collections import defaultdict

from .programs import Service, Setting

INTRODUCTION = """\
# Settings

<!-- Made by `make generated` from the programs' own tables. -->

A program reads the setting `stock-timeout` from the option `--stock-timeout`, or else the variable
`PAZAR_STOCK_TIMEOUT`, or else takes its default. A bad value stops it at its start, with the
setting's name. A duration is a whole number of `ms`, `s`, `m`, `h` or `d`. The limits of a secret
count its characters. `pazar-SERVICE --help` prints the same lists.

`pazar up` supplies every required setting, and takes yours from
[`settings.ini`](operations.md#settings), which also holds those of the gateway and the servers.
"""


def row_of(setting: Setting) -> str:
    default = {None: "required", "none": "none"}.get(setting.default, f"`{setting.default}`")
    cells = [f"`{setting.name}`", default, setting.meaning.replace("*", "\\*").replace("<", "\\<")]
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"


def section(title: str, settings: list[Setting]) -> str:
    head = f"\n## {title}\n\n| Setting | Default | Meaning |\n|---|---|---|\n"
    return head + "".join(map(row_of, settings))


def title_of(users: tuple[str, ...], everyone: tuple[str, ...]) -> str:
    others = [name for name in everyone if name not in users]
    if not others:
        return "Every service"
    return f"Every service but {', '.join(others)}" if len(others) <= 2 else ", ".join(users)


def settings_page(services: list[Service], sandbox: list[Setting]) -> str:
    """Each setting comes once, under the services that have it."""
    users = defaultdict(list)
    for service in services:
        for setting in service.settings:
            users[setting].append(service.name)
    groups = defaultdict(list)
    for setting, names in users.items():
        groups[tuple(names)].append(setting)

    everyone = tuple(service.name for service in services)
    ordered = sorted(groups, key=lambda names: (-len(names), names))
    sections = [section(title_of(names, everyone), groups[names]) for names in ordered]
    return INTRODUCTION + "".join(sections) + section("The sandbox", sandbox)
