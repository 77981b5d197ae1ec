"""Buys something from the demo shop and prints the order's events: first_order.py PAZAR"""

import json
import subprocess
import sys
import uuid
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry

LINES = [{"sku": "NUMUNE-SETI", "quantity": 2}]
ADDRESS = {
    "name": "Ayşe Yılmaz",
    "line1": "Bağdat Caddesi 1",
    "city": "İstanbul",
    "postal_code": "34710",
    "country": "TR",
}

# A busy machine answers 503. The idempotency key makes it safe to send the checkout again.
WHEN_BUSY = Retry(total=30, status_forcelist=[503], allowed_methods=None, raise_on_status=False)


def call(method: str, url: str, body: Any = None, headers: dict[str, str] | None = None) -> Any:
    with requests.Session() as session:
        session.trust_env = False
        session.mount("http://", HTTPAdapter(max_retries=WHEN_BUSY))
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


def main(pazar: str) -> None:
    env = json.loads(subprocess.check_output([pazar, "env", "--json"]))
    order = place_order(env["url"])
    print(f"\nPlaced order {order['number']}. `pazar trace {order['number']}` shows:\n", flush=True)

    subprocess.run([pazar, "trace", order["number"], "--wait", "60"], check=True)

    print(f"\nStorefront  {env['url']}/")
    print(f"Console     {env['url']}/console/ (`{pazar} env` prints the admin token)")
    print(f"Sandbox     {env['sandbox_url']}/ledger")
    print(f"`{pazar} down` stops the stack and keeps its data.")


if __name__ == "__main__":
    main(*sys.argv[1:])
