"""`pazar cache advise`, on the statistics of a real PostgreSQL."""

import re

import pytest
from harness import eventually, unique


@pytest.fixture
def new_table(shop):
    made = []

    def make():
        made.append(unique("t").replace("-", "_"))
        shop.sql("stock", f"CREATE TABLE {made[-1]} AS SELECT 1 AS amount")
        return made[-1]

    yield make
    for table in made:
        shop.sql("stock", f"DROP TABLE {table}")


def test_only_a_frequent_read_of_a_calm_table_is_advised(shop, new_table):
    calm, busy = new_table(), new_table()
    verdicts = {
        f"SELECT amount FROM {calm}": "cache",
        f"SELECT * FROM {calm} FOR SHARE": "lock",
        f"SELECT amount FROM {calm} WHERE amount IS NULL": "poll",
        f"SELECT amount FROM {busy}": "changing",
        f"UPDATE {busy} SET amount = amount": "write",
    }
    with shop.database("stock") as connection, connection.transaction():
        for query in list(verdicts) * 50:
            connection.execute(query)

    def advised():
        rows = shop.cli_json("cache", "advise", "--limit", 10_000, "--min-calls", 50)
        ours = {row["query"]: row for row in rows if row["query"] in verdicts}
        assert {query: row["verdict"] for query, row in ours.items()} == verdicts
        assert [row["calls"] for row in rows] == sorted((r["calls"] for r in rows), reverse=True)
        return ours

    read = eventually(advised, interval=0.2)[f"SELECT amount FROM {calm}"]
    assert (read["service"], read["calls"], read["worth_caching"]) == ("stock", 50, True)
    assert read["tables"] == [{"name": calm, "reads": 150, "writes": 1}]

    shown = shop.cli("cache", "advise", "--limit", 1, "--min-calls", 50).stdout
    assert f"SELECT amount FROM {calm}" in shown.partition("Worth caching:")[2]


def test_the_shops_own_locks_writes_and_queues_are_never_advised(shop):
    shop.wait_for_status(shop.place_order(), "paid")
    rows = shop.cli_json("cache", "advise", "--limit", 10_000, "--min-calls", 1)
    assert {"write", "lock", "poll", "current"} <= {row["verdict"] for row in rows}
    for row in rows:
        if re.search(r"\b(INSERT|UPDATE|DELETE|outbox|jobs)\b", row["query"]):
            assert not row["worth_caching"], row


@pytest.mark.parametrize("words", [["flush"], ["advise", "--limit", 0]])
def test_a_mistake_is_a_usage_error(shop, words):
    assert shop.cli("cache", *words, check=False).returncode == 2
