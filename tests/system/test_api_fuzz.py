"""schemathesis against the gateway: no request gets a 5xx, and answers fit docs/openapi.yaml.

`make test` sends a few requests to each route, the same ones every time. `make fuzz-api` sets
PAZAR_FUZZ_EXAMPLES and PAZAR_FUZZ_SEED, and on a stack of its own leaves out nothing that stays
inside the machine.
"""

import os
import re

import pytest
import requests
import schemathesis
from accounts import new_account, sign_in
from harness import CHECKOUT, eventually, unique
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]
EXAMPLES = int(os.environ.get("PAZAR_FUZZ_EXAMPLES", 4))
SEED = int(os.environ.get("PAZAR_FUZZ_SEED", 1))
OWNS_THE_STACK = "PAZAR_FUZZ_EXAMPLES" in os.environ and "PAZAR_TEST_HOME" not in os.environ

# The shop would call the generated URL; and after a pause, checkout rightly answers 503.
NEVER = r"POST /admin/v1/(webhooks|checkout/pause)$"
# On a shared stack, staff change only the things that this file has made.
CONFINED = (
    r"GET |\w+ /(v1|webhooks)/"
    r"|\w+ /admin/v1/(orders|shipments|customers|prices|stock|coupons|price-lists)/"
    r"|POST /admin/v1/(order-quotes|order-rules/check|search-index/check)$"
)

SCHEMA = schemathesis.openapi.from_path(CHECKOUT / "docs/openapi.yaml")
OPERATIONS = [
    operation
    for operation in (result.ok() for result in SCHEMA.get_all_operations())
    if not re.match(NEVER, operation.label)
    and (OWNS_THE_STACK or re.match(CONFINED, operation.label))
]
# What the others read is deleted last.
OPERATIONS.sort(key=lambda operation: operation.label.startswith("DELETE"))


class Things:
    """Generated ids name nothing, and would get no further than a 404."""

    def __init__(self, shop):
        self.account = new_account(shop)
        self.sku = shop.new_sku(stock=1_000_000)
        self.order = shop.place_order(self.sku, token=self.account.token)
        eventually(lambda: shop.admin.get(f"/admin/v1/shipments/{self.order['id']}").ok)
        buyer = self.account.client
        lines = f"/v1/carts/{buyer.post('/v1/carts', json={}).json()['id']}/lines"
        line = {"sku": self.sku, "quantity": 1}
        self.cart = eventually(lambda: (added := buyer.post(lines, json=line)).ok and added.json())
        self.name = unique("fuzz")

    def named_in(self, path, parameter):
        known = {
            r"/carts/.* line$": self.cart["lines"][0]["id"],
            r"/carts/": self.cart["id"],
            r"/(orders|traces)/| order$": self.order["id"],
            r"/customers/": self.account.id,
            r" sku$": self.sku,
        }
        place = f"{path} {parameter}"
        return next((id for pattern, id in known.items() if re.search(pattern, place)), self.name)

    def put_into(self, value):
        if isinstance(value, list):
            return [self.put_into(item) for item in value]
        if not isinstance(value, dict):
            return value
        return {
            name: self.sku if name == "sku" and isinstance(part, str) else self.put_into(part)
            for name, part in value.items()
        }


@pytest.fixture(scope="module")
def things(session_shop):
    yield Things(session_shop)
    if OWNS_THE_STACK:
        session_shop.cli("audit", "--wait", "2m")
        assert session_shop.cli_json("dlq", "list") == []


def token_for(shop, things, operation):
    if operation.path.startswith("/admin/"):
        return shop.env["admin_token"]
    if operation.path == "/v1/sessions/current":
        return sign_in(shop, things.account.email).token
    return things.account.token


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_answers_fit_the_reference(shop, things, operation):
    if operation.tags[0] not in shop.env["services"]:
        pytest.skip(f"this stack has no {operation.tags[0]}")
    headers = {"Authorization": f"Bearer {token_for(shop, things, operation)}"}

    for mode in (GenerationMode.POSITIVE, GenerationMode.NEGATIVE):
        if mode is GenerationMode.NEGATIVE and not (operation.body or operation.query):
            continue

        @seed(SEED)
        @settings(
            max_examples=EXAMPLES,
            phases=[Phase.generate],
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(generation_mode=mode), st.booleans())
        def send(case, keeps_its_names):
            if not (keeps_its_names and OWNS_THE_STACK):
                names = re.findall(r"{(\w+)}", case.path)
                case.path_parameters = {name: things.named_in(case.path, name) for name in names}
                case.query, case.body = things.put_into(case.query), things.put_into(case.body)
            with requests.Session() as session:
                session.trust_env = False
                response = case.call(
                    base_url=shop.url,
                    session=session,
                    headers=headers,
                    allow_redirects=False,
                    timeout=60,
                )
            case.validate_response(response, checks=CHECKS)

        send()
