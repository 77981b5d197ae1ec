"""The walls between services: their data, their source, their messages and their versions."""

import configparser
import itertools
import re
import shutil
import subprocess
import sys

import psycopg
import pytest
import redis
from harness import CHECKOUT, PAZAR, TOOLS, unique
from making import make


def run(*command, cwd=None):
    return subprocess.run([*map(str, command)], cwd=cwd, capture_output=True, text=True)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def users_of(shop, setting):
    return {name: urls[setting] for name, urls in shop.env["services"].items() if setting in urls}


def test_each_role_is_refused_every_other_database(shop):
    roles = users_of(shop, "database_url")
    assert len(roles) > 1
    for name, url in roles.items():
        for other in {f"pazar_{other}" for other in roles if other != name} | {"postgres"}:
            with pytest.raises(psycopg.OperationalError, match="permission denied for database"):
                psycopg.connect(url, dbname=other)

        powers = shop.sql(
            name,
            "SELECT rolsuper OR rolcreaterole OR rolreplication"
            "    OR EXISTS (SELECT FROM pg_auth_members WHERE member = pg_roles.oid) AS any"
            " FROM pg_roles WHERE rolname = current_user",
        )
        assert powers == [{"any": False}]


@pytest.mark.parametrize("server", ["redis", "cache"])
def test_each_redis_user_is_refused_every_other_services_keys(shop, server):
    users = users_of(shop, f"{server}_url")
    assert users
    for name in users:
        client, key = shop.redis(server, name), unique()
        assert client.set(f"{name}:{key}", "own", ex=60)

        others = [f"{other}:{key}" for other in shop.env["services"] if other != name]
        refused = [("KEYS", "*"), ("CONFIG", "GET", "port")]
        refused += itertools.product(["GET", "DEL"], others)
        refused += itertools.product(["SET", "PUBLISH"], others, ["x"])
        if name != "customer":
            refused.append(("SET", f"session:{key}", "x"))
        for command in refused:
            with pytest.raises(redis.exceptions.NoPermissionError):
                client.execute_command(*command)


@pytest.mark.parametrize("server", ["redis", "cache"])
def test_no_redis_user_can_list_the_keys_of_others(shop, server):
    """A cart's id, which is in its key, is all that it takes to open the cart."""
    for name in users_of(shop, f"{server}_url"):
        for command in (["SCAN", 0], ["RANDOMKEY"], ["CLIENT", "TRACKING", "ON", "BCAST"]):
            with pytest.raises(redis.exceptions.NoPermissionError):
                shop.redis(server, name).execute_command(*command)


def test_each_service_tells_the_version_in_its_manifest(shop):
    for name in shop.env["services"]:
        manifest = configparser.ConfigParser(interpolation=None)
        manifest.read(CHECKOUT / "services" / name / "manifest.ini")
        told = run(PAZAR.with_name(f"pazar-{name}"), "--version").stdout
        assert told == f"pazar-{name} {manifest['service']['version']}\n"


def test_a_service_is_built_from_no_other_services_code():
    plan = make(CHECKOUT, "--dry-run", "--always-make", "order")
    assert set(re.findall(r"(services/\w+)\S*\.[coa]\b", plan)) == {"services/order"}


@pytest.mark.parametrize(
    ("source", "header", "owner"),
    [
        ("services/order/main.c", "services/order/own.h", None),
        ("services/order/main.c", "common/shared.h", None),
        ("services/order/main.c", "services/stock/own.h", "services/stock"),
        ("services/order/main.c", "../stock/own.h", "services/stock"),
        ("services/order/main.c", "services/stock/state.pb-c.h", "services/stock"),
        ("services/order/main.c", "common/leaky.h", "services/stock"),
        ("common/shared.c", "services/order/own.h", "services/order"),
    ],
)
def test_including_another_services_source_fails(tmp_path, source, header, owner):
    for empty in ("services/order/own.h", "services/stock/own.h", "common/shared.h"):
        write(tmp_path / empty, "")
    write(tmp_path / "build/gen/services/stock/state.pb-c.h", "")
    write(tmp_path / "common/leaky.h", '#include "services/stock/own.h"\n')
    write(tmp_path / source, f'#include "{header}"\n')
    flags = ["-I.", "-Ibuild/gen", "-MMD", "-MP", "-o", "out.o"]
    subprocess.run(["cc", *flags, "-c", source], cwd=tmp_path, check=True)

    result = run(sys.executable, CHECKOUT / "tools/boundaries/includes.py", "out.d", cwd=tmp_path)
    assert result.returncode == bool(owner), result.stderr
    assert not owner or f"belongs to {owner}." in result.stderr


def test_a_message_may_grow_after_a_release_but_not_break(tmp_path):
    def git(*words):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        subprocess.run(["git", *identity, *words], cwd=tmp_path, check=True, capture_output=True)

    def check_with(file, old, new):
        before = (tmp_path / file).read_text()
        assert old in before
        write(tmp_path / file, before.replace(old, new))
        result = run(CHECKOUT / "tools/boundaries/breaking.sh", TOOLS / "buf", cwd=tmp_path)
        write(tmp_path / file, before)
        return result.returncode, result.stdout + result.stderr

    shutil.copy(CHECKOUT / "buf.yaml", tmp_path)
    git("init")
    git("add", ".")
    git("commit", "--message=Begin")
    events, state = "proto/order_events.proto", "services/shipping/state.proto"
    shutil.copytree(CHECKOUT / "proto", tmp_path / "proto")
    write(tmp_path / state, (CHECKOUT / state).read_text())
    status, said = check_with(events, "int64 total = 8", "string total = 8")
    assert status == 0 and "no release tag" in said

    git("tag", "v0.9.0")
    git("tag", "v0.10.0-rc1")
    git("add", ".")
    git("commit", "--message=Release")
    git("tag", "v0.10.0")
    assert check_with(events, "int64 total = 8;", "int64 total = 8; bool gift = 99;") == (0, "")
    for file, old, new in [
        (events, "int64 total = 8", "string total = 8"),
        (events, "message OrderFailed", "message CheckoutFailed"),
        (state, "bool paid = 4", "bool paid = 40"),
    ]:
        status, said = check_with(file, old, new)
        assert status == 1 and file in said and "not compatible with v0.10.0." in said
