"""Who may use each route, what reaches the logs, and services that lack their secrets."""

import configparser
import json
import re
import subprocess
from dataclasses import dataclass
from functools import cache
from urllib.parse import urlsplit

import pytest
import yaml
from accounts import PASSWORD, new_account, sign_in
from harness import ADDRESS, CHECKOUT, PAZAR, Client, eventually, expect, unique
from ordering import DECLINED_CARD, dispatch, labelled_order

REFERENCE = yaml.load((CHECKOUT / "docs/openapi.yaml").read_text(), yaml.CSafeLoader)
SERVICES = sorted(file.parent.name for file in CHECKOUT.glob("services/*/manifest.ini"))
SHUT_OUT = (401, 403)


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    service: str
    takes_a_body: bool

    def __str__(self):
        return f"{self.method} {self.path}"

    def call(self, client, **ids):
        """Its body is malformed and its ids are unknown unless given, so little can change."""
        unknown = "00000000-0000-7000-8000-000000000000"
        path = re.sub(r"{(\w+)}", lambda name: ids.get(name[1], unknown), self.path)
        body = ids.get("body", "[") if self.takes_a_body else None
        headers = {"Idempotency-Key": unique("key"), "Content-Type": "application/json"}
        return client.request(self.method, path, data=body, headers=headers)


ROUTES = [
    Route(method.upper(), path, operation["tags"][0], "requestBody" in operation)
    for path, operations in REFERENCE["paths"].items()
    for method, operation in operations.items()
]

# A route's path, and not what its service declares, says who may use it. The first match counts.
AUDIENCES = {
    "staff": r"/admin/",
    "provider": r"/webhooks/",
    "owner of the order": r"/v1/orders/{id}",
    "owner of the cart": r"/v1/carts/{id}",
    "any account": r"/v1/(me\b|sessions/current)",
    "anybody": r"/v1/(orders|carts|customers|sessions|password-resets(/confirm)?|shop|quotes?"
    r"|prices/{sku}|shipping-methods|products(/{handle})?|categories)$",
}


def audience_of(route):
    return next((who for who, paths in AUDIENCES.items() if re.match(paths, route.path)), None)


def routes_for(shop, audience):
    running = shop.env["services"]
    found = [each for each in ROUTES if audience_of(each) == audience and each.service in running]
    assert found
    return found


@dataclass
class People:
    account: object
    order: dict
    clients: dict[str, Client]

    def all_but(self, *names):
        return [(name, client) for name, client in self.clients.items() if name not in names]


@pytest.fixture(scope="module")
def people(session_shop):
    shop = session_shop
    account = new_account(shop)
    sku = shop.new_sku()
    order = shop.place_order(sku, token=account.token)
    admin_token = shop.env["admin_token"]
    signed_out = sign_in(shop, account.email)
    assert signed_out.client.delete("/v1/sessions/current").ok
    staff, dismissed = (shop.cli_json("staff", "add", unique("staff")) for _ in range(2))
    shop.cli("staff", "revoke", dismissed["name"])
    tokens = {
        "buyer": account.token,
        "buyer who signed out": signed_out.token,
        "another buyer": new_account(shop).token,
        "another order's token": shop.place_order(sku)["token"],
        "admin": admin_token,
        "nearly the admin": admin_token[:-1],
        "staff": staff["token"],
        "dismissed staff": dismissed["token"],
        "service": shop.env["service_token"],
    }
    clients = {name: shop.buyer.with_token(token) for name, token in tokens.items()}
    yield People(account, order, {"nobody": shop.buyer} | clients)
    shop.cli("staff", "revoke", staff["name"])


def test_every_route_has_a_known_audience():
    assert [str(route) for route in ROUTES if not audience_of(route)] == []


def test_only_staff_pass_on_admin_routes(shop, people):
    for route in routes_for(shop, "staff"):
        for name, client in people.all_but("admin", "staff"):
            assert route.call(client).status_code in SHUT_OUT, f"{name}: {route}"
        # A rebuild takes no body to spoil, and would run on into other tests.
        if not route.path.endswith("/rebuild"):
            assert route.call(shop.admin).status_code not in (*SHUT_OUT, 500), route


def test_only_the_admin_token_manages_staff(shop, people):
    member = people.clients["staff"]
    expect(member.post("/admin/v1/staff", json={"name": unique("staff")}), 403)
    expect(member.delete(f"/admin/v1/staff/{unique('staff')}"), 403)
    expect(member.get(f"/admin/v1/orders/{people.order['id']}"))


def test_no_token_stands_in_for_a_providers_signature(shop, people):
    for route in routes_for(shop, "provider"):
        for name, client in people.all_but():
            assert client.post(route.path, json={}).status_code in (400, 401), f"{name}: {route}"


def test_an_order_is_its_buyers_alone(shop, people):
    routes, ids = routes_for(shop, "owner of the order"), {"id": people.order["id"], "body": "{}"}
    for route in routes:
        for name, client in people.all_but("buyer"):
            assert route.call(client, **ids).status_code in (401, 404), f"{name}: {route}"
    assert shop.order(people.order)["status"] in ("placed", "paid")

    for route in routes:
        assert route.call(people.clients["buyer"], **ids).ok, route


def test_an_accounts_cart_is_its_owners_alone(shop, people):
    owner, sku = people.clients["buyer"], shop.new_sku()
    path = f"/v1/carts/{owner.post('/v1/carts', json={}).json()['id']}"
    line = {"sku": sku, "quantity": 1}
    cart = eventually(lambda: (added := owner.post(f"{path}/lines", json=line)).ok and added.json())
    bodies = {"lines": line, "{line}": {"quantity": 2}}

    for route in routes_for(shop, "owner of the cart"):
        body = json.dumps(bodies.get(route.path.rpartition("/")[2], {}))
        ids = {"id": cart["id"], "line": cart["lines"][0]["id"], "body": body}
        for name, client in people.all_but("buyer"):
            answer = route.call(client, **ids)
            assert answer.status_code in (401, 404), f"{name}: {route}: {answer.text}"
    assert [each["quantity"] for each in expect(owner.get(path))["lines"]] == [1]


def test_account_routes_need_a_session_and_show_only_its_account(shop, people):
    eventually(lambda: people.order["id"] in people.clients["buyer"].get("/v1/me/orders").text)
    stranger = new_account(shop)
    for route in routes_for(shop, "any account"):
        for name, client in people.all_but("buyer", "another buyer"):
            assert route.call(client).status_code == 401, f"{name}: {route}"
        assert route.call(sign_in(shop, people.account.email).client).ok, route

        answer = route.call(sign_in(shop, stranger.email).client)
        assert answer.ok, route
        assert people.account.email not in answer.text and people.order["id"] not in answer.text


def test_open_routes_need_no_credential_and_show_nobodys_data(shop, people):
    for route in routes_for(shop, "anybody"):
        assert route.call(shop.buyer).status_code not in SHUT_OUT, route
        for name, client in people.all_but("buyer"):
            answer = route.call(client)
            assert answer.status_code != 500, f"{name}: {route}"
            assert people.account.email not in answer.text


@cache
def shared_routes():
    """What common/ adds to a service's own table, and --routes does not list."""
    source = "".join(file.read_text() for file in (CHECKOUT / "common").rglob("*.c"))
    found = re.findall(r'{"([A-Z]+)",\s+"(/[^"]*)",\s+ACCESS_', source)
    outside = {path for _, path in found if not path.startswith("/internal/")}
    assert outside == {"/healthz", "/readyz", "/metrics"}
    return found


def test_internal_routes_need_the_service_token_and_are_not_on_the_gateway(shop, people):
    for service in shop.env["services"]:
        listed = subprocess.check_output([PAZAR.with_name(f"pazar-{service}"), "--routes"])
        pairs = [(each["method"], each["path"]) for each in json.loads(listed)]
        if "database_url" in shop.env["services"][service]:
            pairs += shared_routes()
        for method, path in pairs:
            if not path.startswith("/internal/"):
                continue
            route = Route(method, path, service, takes_a_body=False)
            assert route.call(people.clients["service"]).status_code == 404, route
            for name, client in people.all_but("service"):
                direct = Client(shop.direct(service).url)
                direct.headers.update(client.headers)
                assert route.call(direct).status_code in SHUT_OUT, f"{name}: {route}"


def secrets_of(shop):
    urls = [url for name, url in shop.env.items() if name.endswith("_url")]
    for service in shop.env["services"].values():
        urls += [url for name, url in service.items() if name.endswith("_url")]
    passwords = [password for url in urls if (password := urlsplit(url).password)]
    tokens = [shop.env["admin_token"], shop.env["service_token"]]
    return [*passwords, *tokens, *shop.env["secrets"].values()]


def test_no_secret_or_address_reaches_a_log(shop):
    sku, account = shop.new_sku(), new_account(shop)
    address = ADDRESS | {"name": unique("Name"), "line1": unique("Street")}
    address["phone"] = "+90 555 010 20 30"
    buyer = {"email": account.email, "shipping_address": address, "token": account.token}
    cart = account.client.post("/v1/carts", json={}).json()
    expect(account.client.get(f"/v1/carts/{cart['id']}"))
    order = labelled_order(shop, sku, **buyer)
    dispatch(shop, order)

    # Failures are what tempt a program to quote its input.
    wrong_password = unique("wrong")
    credentials = {"email": account.email, "password": wrong_password}
    expect(shop.buyer.post("/v1/sessions", json=credentials), 401)
    expect(shop.checkout(sku, payment_method=DECLINED_CARD, **buyer), 402)
    expect(shop.checkout(sku, expected_total=1, language="none", **buyer), 422)
    assert shop.buyer.post("/v1/password-resets", json={"email": account.email}).ok

    staff = expect(shop.admin.post("/admin/v1/staff", json={"name": unique("staff")}), 201)
    expect(shop.buyer.with_token(staff["token"]).get(f"/admin/v1/orders/{order['id']}"))
    expect(shop.admin.get("/admin/v1/orders", params={"email": account.email}))
    expect(shop.admin.delete(f"/admin/v1/staff/{staff['name']}"), 204)

    def mail_texts():
        mails = [mail for mail in shop.ledger()["mails"] if mail["to"] == account.email]
        assert len(mails) == 3
        return [shop.sandbox.get(f"/mails/{mail['message_id']}/text").text for mail in mails]

    links = re.findall(r"http://\S+", "\n".join(eventually(mail_texts)))
    links = [link for link in links if link.startswith(shop.url)]
    link_tokens = re.findall(r"token=([^&\s]+)", "\n".join(links))
    assert len(set(link_tokens)) == 2
    for link in links:
        shop.buyer.get(link.removeprefix(shop.url))

    last_request = f"/v1/{unique()}"
    shop.buyer.get(last_request)
    eventually(lambda: last_request in shop.logs("gateway"))

    private = [account.email, account.token, order["token"], cart["id"], PASSWORD, wrong_password]
    private += [address["name"], address["line1"], address["phone"], staff["token"]]
    private += [*link_tokens, *secrets_of(shop)]
    for log in (shop.home / "logs").iterdir():
        text = log.read_text(errors="replace")
        assert [each for each in private if each in text] == [], log.name
        assert re.findall(r"\S+@example\.com", text) == [], log.name


def manifest_secrets(service):
    manifest = configparser.ConfigParser(interpolation=None)
    manifest.read(CHECKOUT / "services" / service / "manifest.ini")
    return list(filter(None, manifest["service"].get("secrets", "").split(";")))


@pytest.mark.parametrize("service", SERVICES)
def test_a_service_refuses_to_start_without_each_of_its_secrets(shop, service):
    if service not in shop.env["services"]:
        pytest.skip(f"this stack has no {service}")
    script = (shop.home / f"run/{service}-1.sh").read_text()

    for secret in ("admin-token", "service-token", *manifest_secrets(service)):
        variable = "PAZAR_" + secret.upper().replace("-", "_")
        removals = [f"unset {variable}", f"export {variable}="]
        # A provider chooses the length of its own keys.
        if not secret.endswith("-key"):
            removals.append(f"export {variable}=fifteen-letters")
        for removal in removals:
            without = script.replace("\nexec ", f"\n{removal}\nexec ")
            result = subprocess.run(
                ["bash", "-s"], input=without, capture_output=True, text=True, timeout=60
            )
            assert result.returncode == 1, result.stderr
            assert "Cannot start" in result.stderr and secret in result.stderr, removal
            assert "fifteen-letters" not in result.stderr
