"""The services die once at each of their crash points, while orders are on their way through."""

import asyncio
import os
import signal
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager

import pytest
from harness import CHECKOUT, PAZAR

from tests.chaos.broker import Broker
from tests.chaos.checker import check_when_settled
from tests.chaos.crowd import Crowd
from tests.chaos.market import Market

# What an order passes on its way to the buyer's door. The services die at all their other points
# too, such as those of cancels and refunds, as they meet them.
STEPS = {
    "order": "commit call.stock.internal.reserve call.payment.internal.authorize commit.OrderPlaced"
    " publish.OrderPlaced consume.PaymentCaptured consume.LabelCreated consume.ShipmentDispatched"
    " commit.OrderShipped publish.OrderShipped",
    "stock": "commit consume.OrderShipped",
    "payment": "commit call.payment_intents call.payment_intents.confirm consume.OrderPlaced"
    " call.payment_intents.capture commit.PaymentCaptured publish.PaymentCaptured",
    "shipping": "consume.OrderPlaced consume.PaymentCaptured call.shipments call.shipments.buy"
    " commit.LabelCreated publish.LabelCreated commit.ShipmentDispatched"
    " publish.ShipmentDispatched",
    "customer": "consume.OrderPlaced consume.PaymentCaptured commit.PointsChanged",
    "notification": "consume.OrderPlaced call.smtp commit.MailSent",
}
POINTS = {
    f"{service}/{moment}_{step}"
    for service, steps in STEPS.items()
    for step in steps.split()
    for moment in ("before", "after")
}


def has_crash_points(folder):
    return b"PAZAR_CRASH_FOLDER" in (folder / "pazar-order").read_bytes()


@contextmanager
def dying(shop, service, folder):
    """Runs the replica in supervisor's place, which would wait longer after each quick death."""
    folder.mkdir()
    environment = os.environ | {"PAZAR_CRASH_FOLDER": str(folder)}
    # Short deadlines bring the sweeper sooner to the checkouts that a death cut off.
    deadlines = "export PAZAR_STOCK_TIMEOUT=1s PAZAR_PAYMENT_TIMEOUT=1s"
    script = (shop.home / f"run/{service}-1.sh").read_text()
    starter = folder.with_suffix(".sh")
    starter.write_text(script.replace("\nexec ", f"\n{deadlines}\nexec "))
    command = ["bash", starter]
    is_over = threading.Event()

    def keep_running(log):
        while not is_over.is_set():
            with subprocess.Popen(command, cwd=shop.home, env=environment, stderr=log) as replica:
                while replica.poll() is None and not is_over.wait(0.01):
                    pass
                replica.send_signal(signal.SIGKILL)

    shop.stop(service)
    with (shop.home / f"logs/{service}-1.log").open("ab") as log:
        keeper = threading.Thread(target=keep_running, args=[log])
        keeper.start()
        try:
            yield
        finally:
            is_over.set()
            keeper.join()


def test_orders_end_right_wherever_a_service_dies(shop, tmp_path):
    if not has_crash_points(PAZAR.parent):
        pytest.skip("only sanitizer builds have crash points")

    def deaths():
        return {str(file.relative_to(tmp_path)) for file in tmp_path.glob("*/*")}

    async def shop_through_the_deaths():
        market = Market(shop, orders=400)
        await market.open()
        crowd = Crowd(market, seed=1)
        with ExitStack() as held:
            for service in STEPS:
                held.enter_context(dying(shop, service, tmp_path / service))
            deadline = time.monotonic() + 240
            await crowd.shop(200, lambda: deaths() >= POINTS or time.monotonic() > deadline, 0.05)
            inspection = await check_when_settled(crowd, Broker(shop.env["kafka_brokers"]))
        market.close()
        return inspection

    inspection = asyncio.run(shop_through_the_deaths())

    print(f"{len(deaths())} deaths, and then {dict(inspection.figures)}")
    assert POINTS - deaths() == set()
    assert not inspection.findings, str(inspection.findings)
    assert inspection.figures["orders shipped"] > 0


def test_a_release_build_has_no_crash_points():
    release = CHECKOUT / "build/bin"
    if not (release / "pazar-order").exists():
        pytest.skip("there is no release build")
    assert not has_crash_points(release)
