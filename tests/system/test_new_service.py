"""`make new-service`, in a copy of the checkout and on a stack of its own."""

import re
import subprocess
from contextlib import closing

import pytest
from harness import CHECKOUT, TOOLS, Shop, eventually, expect, messages, temporary_stack
from making import make

NAME = "scaffolded"
SHARED = [
    "compose.yaml",
    "deploy/kubernetes/base/services.yaml",
    "docs/asyncapi.yaml",
    "docs/openapi.yaml",
]


def sources_of(copy):
    files = (file for file in copy.rglob("*") if file.is_file())
    times = {str(file.relative_to(copy)): file.stat().st_mtime_ns for file in files}
    return {(name, time) for name, time in times.items() if not re.match(r"build/|\.ruff", name)}


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """With the objects that are already built, and their times."""
    folder = tmp_path_factory.mktemp("checkout")
    sources = [path.name for path in CHECKOUT.iterdir() if not re.match(r"\.|build$", path.name)]
    parts = [*sources, ".clang-format", ".clang-tidy", "build/gen", "build/sanitize/obj"]
    subprocess.run(["cp", "--archive", "--parents", *parts, folder], cwd=CHECKOUT, check=True)
    return folder


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "lower-case letters"),
        ("Gift-Cards", "lower-case letters"),
        ("../it's", "lower-case letters"),
        ("order", "services/order exists"),
        ("kafka", "the stack has"),
        ("lint", "has a target"),
        ("prices", "has the route"),
        ("staff", "is taken"),
    ],
)
def test_a_bad_or_taken_name_is_refused(copy, name, cause):
    before = sources_of(copy)
    assert cause in make(copy, "new-service", f"NAME={name}", succeeds=False)
    assert sources_of(copy) == before


@pytest.fixture(scope="module")
def written(copy):
    """The files that `make new-service` added or changed."""
    before = sources_of(copy)
    make(copy, "new-service", f"NAME={NAME}")
    return {name for name, _ in sources_of(copy) ^ before}


def test_only_its_folder_and_its_schema_are_written(written):
    outside = {name for name in written if not name.startswith(f"services/{NAME}/")}
    assert outside == {f"proto/{NAME}_events.proto"}


def test_it_passes_the_linters(copy, written):
    checks = ["tidy", f"FILES=services/{NAME}/*.c", "lint-messages", "lint-includes"]
    make(copy, "SANITIZE=1", "all", *checks)
    subprocess.run([TOOLS / "ruff", "check", f"services/{NAME}"], cwd=copy, check=True)


def test_it_joins_the_shared_files_only_when_it_is_no_longer_a_draft(copy, written):
    def files_that_name_it():
        make(copy, "SANITIZE=1", "generated")
        return [file for file in SHARED if NAME in (copy / file).read_text().lower()]

    assert files_that_name_it() == []
    manifest = copy / "services" / NAME / "manifest.ini"
    manifest.write_text(manifest.read_text().replace("draft=true\n", ""))
    assert files_that_name_it() == SHARED


def test_it_consumes_an_order(copy, written, monkeypatch):
    make(copy, "SANITIZE=1", "all")
    monkeypatch.setattr("harness.stack.PAZAR", copy / "build/sanitize/bin/pazar")
    with temporary_stack("--empty", "--only", f"order,pricing,stock,payment,trace,{NAME}") as stack:
        assert "2 passed" in make(copy, f"test-{NAME}", PAZAR_TEST_HOME=str(stack.home))

        with closing(Shop(stack.home)) as shop:
            check_what_comes_from_common(shop)


def check_what_comes_from_common(shop):
    placed = shop.events("order.events", event_type="OrderPlaced")[0]
    shop.redeliver(placed)
    shop.publish("order.events", placed.key, messages.OrderPlaced())

    letters = eventually(lambda: expect(shop.direct(NAME).get("/internal/dead-letters"))["items"])
    assert [letter["key"] for letter in letters] == [placed.key]
    assert len({event.id for event in shop.events(f"{NAME}.events", placed.key)}) == 1
    assert shop.sql(NAME, "SELECT key FROM processed_events WHERE key = %s", [placed.id])

    # The alerts are rules over these two series.
    eventually(lambda: "pazar_dead_letters 1" in shop.direct(NAME).get("/metrics").text)
    lag = f'pazar_consumer_lag_seconds{{group="{NAME}",topic="order.events"}}'
    eventually(lambda: lag in shop.direct("trace").get("/metrics").text)
