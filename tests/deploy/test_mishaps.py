"""`make deploy-mishaps`: the deploy tests that take too long for every change."""

import os
import signal
from pathlib import Path

import pytest
from deploying import (
    Load,
    begin,
    built,
    put_back,
    refused,
    roomy_migrations,
    running,
    variant,
    versions,
)
from harness import PAZAR, eventually, expect


def restart(shop):
    only = ",".join(shop.env["services"])
    shop.close()
    shop.cli("down")
    assert "is down" in shop.cli("rollback", "stock", check=False).stderr
    return shop.cli("up", "--only", only).stderr


def test_the_load_notices_a_service_that_is_away(shop):
    load = Load(shop)
    with load.running(), shop.stopped("stock"):
        eventually(lambda: load.failures)
    with pytest.raises(AssertionError):
        load.assert_unharmed()
    eventually(lambda: shop.place_order(load.sku))


def test_two_deploys_at_once_take_turns_and_rollbacks_walk_back(shop, tmp_path):
    first, load = versions(shop, "stock"), Load(shop)
    with put_back(shop), load.running():
        binaries = [variant(tmp_path, "stock", version) for version in ("8.0.0", "9.0.0")]
        for deploy in [begin(shop, "deploy", "stock", binary) for binary in binaries]:
            complaint = deploy.communicate()[1]
            assert deploy.returncode == 0, complaint
        earlier, later = (each["version"] for each in shop.cli_json("deploys", "stock")[-2:])
        assert versions(shop, "stock") == [later]

        shop.cli("deploy", "stock", binaries[later == "9.0.0"])
        for wanted in ([earlier], first):
            shop.cli("rollback", "stock")
            assert versions(shop, "stock") == wanted
    load.assert_unharmed()


@pytest.mark.parametrize("moment", ["starts in standby", "Switching", "Blue drains"])
def test_a_deploy_that_is_killed_fails_no_request(shop, tmp_path, moment):
    load, is_switched = Load(shop), moment != "starts in standby"
    with put_back(shop), load.running():
        with begin(shop, "deploy", "order", variant(tmp_path, "order")) as deploy:
            assert any(moment in line for line in deploy.stderr)
            deploy.send_signal(signal.SIGKILL)
        shop.wait_for_status(shop.place_order(), "paid")
        shop.cli("start", "order")
        assert (versions(shop, "order") == ["9.0.0"]) == is_switched
        assert len(shop.status("order")) == 1
        assert (shop.cli_json("deploys", "order")[-1]["outcome"] == "done") == is_switched
    load.assert_unharmed()


def test_a_deploy_that_is_killed_leaves_a_stack_that_restarts(shop, tmp_path):
    with put_back(shop):
        with begin(shop, "deploy", "stock", variant(tmp_path, "stock")) as deploy:
            assert any("Switching" in line for line in deploy.stderr)
            deploy.send_signal(signal.SIGKILL)
        assert "cut short" in restart(shop)
        assert versions(shop, "stock") == ["9.0.0"]
        shop.wait_for_status(eventually(lambda: shop.place_order()), "paid")


def test_a_green_that_dies_at_the_switch_gives_way_to_blue(shop, tmp_path):
    blue, load = running(shop, "payment"), Load(shop)
    with put_back(shop), load.running():
        with begin(shop, "deploy", "payment", variant(tmp_path, "payment")) as deploy:
            assert any("Switching" in line for line in deploy.stderr)
            deploy.send_signal(signal.SIGSTOP)
            try:
                green = shop.status("payment-b1")[0]
                os.kill(green["pid"], signal.SIGKILL)
            finally:
                deploy.send_signal(signal.SIGCONT)
            assert "failed at the switch, and is back as it was" in deploy.stderr.read()
        assert running(shop, "payment") == blue
    load.assert_unharmed()


def test_a_rollback_needs_neither_the_failed_version_nor_pricing_nor_kafka(shop, tmp_path):
    before = versions(shop, "stock")
    with put_back(shop):
        shop.cli("deploy", "stock", variant(tmp_path, "stock"))
        with shop.stopped("pricing"), shop.stopped("kafka"):
            shop.cli("stop", "stock")
            shop.cli("rollback", "stock")
            assert versions(shop, "stock") == before
            expect(shop.admin.get("/admin/v1/stock"))


def test_green_is_warmed_or_else_not_switched_to(shop):
    with put_back(shop), shop.redis("cache") as cache:
        cache.flushall()
        assert "catalog-b1       is warm" in shop.cli("deploy", "catalog", built("catalog")).stderr
        assert cache.keys("catalog:*")
    with shop.stopped("redis-cache"):
        assert "was not warmed" in refused(shop, "pricing", built("pricing"))


def test_a_rollback_returns_to_what_ran_although_make_has_replaced_it(shop, tmp_path):
    before, binary = versions(shop, "report"), built("report")
    remade = variant(tmp_path, "report")
    aside = binary.rename(PAZAR.with_name("pazar-report.aside"))
    with put_back(shop):
        try:
            binary.write_bytes(remade.read_bytes())
            shop.cli("deploy", "report", binary)
            assert versions(shop, "report") == ["9.0.0"]
            shop.cli("rollback", "report")
            assert versions(shop, "report") == before
        finally:
            aside.replace(binary)


def test_expand_then_contract(shop, tmp_path):
    def deploy(version, migration):
        binary = variant(tmp_path, "shipping", version, migration)
        return shop.cli("deploy", "shipping", binary, check=False)

    contract = "-- oldest-version: 8.0.0\nALTER TABLE jobs DROP spare"
    index = "-- For lookups.\nCREATE INDEX CONCURRENTLY IF NOT EXISTS spares ON jobs (spare);"
    valid = "SELECT indisvalid FROM pg_index WHERE indexrelid = 'spares'::regclass"
    with put_back(shop), roomy_migrations(shop, "shipping"), shop.scaled("shipping", 2):
        try:
            assert deploy("7.0.0", "ALTER TABLE jobs ADD spare int").returncode == 0
            assert "Deploy 8.0.0 first" in deploy("9.0.0", contract).stderr
            assert deploy("8.0.0", index).returncode == 0
            assert shop.sql("shipping", valid) == [{"indisvalid": True}]
            assert deploy("9.0.0", contract).returncode == 0

            shop.cli("rollback", "shipping")
            too_far = shop.cli("rollback", "shipping", check=False)
            assert "needs version 8.0.0 or later, and this is 7.0.0" in too_far.stderr
            assert versions(shop, "shipping") == ["8.0.0", "8.0.0"]
        finally:
            shop.sql("shipping", "DELETE FROM contractions")


def test_a_deploy_outlasts_scaling_and_a_restart_of_the_stack(shop, tmp_path):
    with put_back(shop):
        shop.cli("deploy", "stock", variant(tmp_path, "stock"))
        with shop.scaled("stock", 2):
            assert "stock keeps its deployed binary" in restart(shop)
            assert versions(shop, "stock") == ["9.0.0", "9.0.0"]
            eventually(lambda: shop.place_order())

        shop.cli("deploy", "stock", "--build")
        (row,) = shop.status("stock")
        assert Path(f"/proc/{row['pid']}/exe").readlink() == built("stock").resolve()
