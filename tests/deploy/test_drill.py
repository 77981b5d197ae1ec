"""`make deploy-drill`: every service in turn is deployed and rolled back under load."""

import os

from deploying import Load, drill

BUYERS = int(os.environ.get("BUYERS") or 8)
# Order's deadline for stock and payment, as a new shop has it. Other tests relax it.
DEADLINE = os.environ.get("DEADLINE") or "300ms"


def test_every_service_is_deployed_and_rolled_back_under_load(shop, tmp_path):
    deadlines = {"stock-timeout": DEADLINE, "payment-timeout": DEADLINE}
    with shop.settings("order", deadlines), shop.scaled("order", 2):
        drill(Load(shop, BUYERS, pause=0.02), tmp_path, sorted(shop.env["services"]))
    print(shop.cli("audit", "--wait", "3m").stdout, end="")
    print("No request failed, and the audit agrees.")
