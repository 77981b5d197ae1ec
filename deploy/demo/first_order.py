"""Buys something from the demo shop and prints the order's events: first_order.py PAZAR"""

import json
import subprocess
import sys
import time
import uuid
from typing import Any

import requests

LINES = [{"sku": "NUMUNE-SETI", "quantity": 2}]
ADDRESS = {
    "name": "Ayşe Yılmaz",
    "line1": "Bağdat Caddesi 1",
    "city": "İstanbul",
    "postal_code": "34710",
    "country": "TR",
}


def call(method: str, url: str, body: Any = None, headers: dict[str, str] | None = None) -> Any:
    with requests.Session() as session:
        session.trust_env = False
        response = session.request(method, url, json=body, headers=headers, timeout=30)
    if not response.ok:
        sys.exit(f"{method} {url} answered {response.status_code}: {response.text}")
    return response.json()


def place_order(url: str) -> Any:
    quote = call("POST", f"{url}/v1/quotes", {"lines": LINES})
    checkout = {
        "email": "ayse@example.com",
        "lines": LINES,
        "shipping_address": ADDRESS,
        "payment_method": "pm_card_visa",
        "expected_total": quote["total"],
    }
    return call("POST", f"{url}/v1/orders", checkout, {"Idempotency-Key": str(uuid.uuid4())})


def wait_for_event(pazar: str, order_id: str, event_type: str) -> None:
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        command = [pazar, "trace", order_id, "--json"]
        traced = subprocess.run(command, capture_output=True, check=False)
        events = json.loads(traced.stdout)["events"] if traced.returncode == 0 else []
        if any(event["event_type"] == event_type for event in events):
            return
        time.sleep(0.2)
    sys.exit(f"No {event_type} after a minute. See `{pazar} status` and `{pazar} logs`.")


def main(pazar: str) -> None:
    env = json.loads(subprocess.check_output([pazar, "env", "--json"]))
    order = place_order(env["url"])
    print(f"\nPlaced order {order['number']} ({order['id']}). Its events:\n", flush=True)

    wait_for_event(pazar, order["id"], "LabelCreated")
    subprocess.run([pazar, "trace", order["id"]], check=True)

    print(f"\nStorefront  {env['url']}/")
    print(f"Console     {env['url']}/console/ (`{pazar} env` prints the admin token)")
    print(f"Sandbox     {env['sandbox_url']}/ledger")
    print(f"`{pazar} down` stops the stack and keeps its data.")


if __name__ == "__main__":
    main(*sys.argv[1:])
