"""make chaos-mutants: shows that the checker can fail, on builds that each lack a safeguard."""

import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import CHECKOUT, TOOLS

from .findings import Promise


@dataclass(frozen=True)
class Edit:
    file: str
    old: str
    new: str


NO_DEDUP = Edit(
    "common/events/consumer.c",
    "change_get(change, &processed_events, delivery->event.id))",
    "change_get(change, &processed_events, delivery->event.id) && false)",
)
NO_RESTOCK_MEMORY = Edit(
    "services/stock/restock.c",
    "has_restocked(reservation, refunded->refund_id))",
    "(has_restocked(reservation, refunded->refund_id) && false))",
)
NO_PARTITION_KEY = Edit("common/events/producer.c", '"murmur2_random"', '"random"')
NO_IDEMPOTENCY_KEY = Edit(
    "services/payment/stripe_client.c", '{"Idempotency-Key", ', '{"Unused-Key", '
)


@dataclass(frozen=True)
class Mutant:
    edits: list[Edit]
    # The faults that the missing safeguard is there for.
    kinds: list[str]
    # Why the shop may be right without it.
    covered_by: str = ""


MUTANTS = {
    "dedup": Mutant([NO_DEDUP], ["replay"], "each aggregate's own state refuses a repeat"),
    "dedup-and-state": Mutant([NO_DEDUP, NO_RESTOCK_MEMORY], ["replay"]),
    "partition-key": Mutant([NO_PARTITION_KEY], ["delay", "kill"]),
    "idempotency-key": Mutant([NO_IDEMPOTENCY_KEY], ["forgetful"]),
}


def build(copy: Path, edits: list[Edit]) -> None:
    """The copy keeps the objects and their times, so only the edited files are compiled."""
    left_out = shutil.ignore_patterns(".*", "sanitize", "chaos-logs")
    shutil.copytree(CHECKOUT, copy, symlinks=True, ignore=left_out)
    for edit in edits:
        source = (copy / edit.file).read_text()
        if source.count(edit.old) != 1:
            sys.exit(f"{edit.file} no longer has `{edit.old}` exactly once: update the mutant.")
        (copy / edit.file).write_text(source.replace(edit.old, edit.new))
    dependencies = TOOLS.resolve().parents[1]
    subprocess.run(["make", "-sC", copy, "QUIET=1", f"DEPS={dependencies}", "all"], check=True)


def is_caught(name: str, run_options: list[str]) -> bool:
    with tempfile.TemporaryDirectory(prefix="pazar-mutant-") as folder:
        os.chmod(folder, 0o711)
        copy = Path(folder) / "pazar"
        build(copy, MUTANTS[name].edits)
        result = subprocess.run(
            [sys.executable, "-m", "tests.chaos", *run_options, "--kinds", *MUTANTS[name].kinds],
            env=os.environ | {"PAZAR_BIN": str(copy / "build/bin")},
            stdout=subprocess.PIPE,
            text=True,
            check=False,
        )
    # A run that broke down proves nothing, and the audit is not the checker.
    if Promise.KEPT not in result.stdout:
        sys.exit(f"The run of {name} ended without a verdict.")
    verdict = result.stdout[result.stdout.rindex("\n", 0, result.stdout.index(Promise.KEPT)) :]
    caught = any(f"BROKEN  {each}" in verdict for each in Promise if each is not Promise.AUDIT)
    print(f"\n== {name}: {'caught' if caught else 'SURVIVED'}{verdict}", flush=True)
    return caught


def main(words: list[str]) -> int:
    """The words are mutants' names, and options of the run."""
    names = [word for word in words if not word.startswith("--")] or list(MUTANTS)
    if unknown := set(names) - set(MUTANTS):
        sys.exit(f"There is no mutant {min(unknown)}. There are: {', '.join(MUTANTS)}.")
    options = ["--orders=1000", "--faults=12", *(word for word in words if word.startswith("--"))]
    survivors = [name for name in names if not is_caught(name, options)]
    for name in survivors:
        print(f"{name} survived: {MUTANTS[name].covered_by or 'nothing explains that'}.")
    return 0 if all(MUTANTS[name].covered_by for name in survivors) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
