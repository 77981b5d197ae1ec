"""Input past a stated limit gets a clear refusal, and costs little memory.

`make test` runs this under the sanitizers. `make limits` runs it on the release build, where each
service may map only HEADROOM more than it has at the start.
"""

import json
import re
import resource
from pathlib import Path

import pytest
from harness import PAZAR, expect, unique
from ordering import at_once

MIB = 1 << 20
HEADROOM = 384 * MIB
JSON = {"Content-Type": "application/json", "Idempotency-Key": "past-a-limit"}
IMPORTS = {
    "stock": ("stock", 8 * MIB),
    "pricing": ("prices", 16 * MIB),
    "catalog": ("products", 16 * MIB),
}


@pytest.fixture(scope="module", autouse=True)
def memory_cap(session_shop):
    def service_pids():
        rows = session_shop.status()
        return [row["pid"] for row in rows if row["name"] in session_shop.env["services"]]

    pids = service_pids()
    # AddressSanitizer maps its whole heap at the start, so a cap would measure nothing.
    capped = [] if b"__asan_init" in PAZAR.read_bytes() else pids
    before = {pid: resource.prlimit(pid, resource.RLIMIT_AS) for pid in capped}
    for pid, (_, hard) in before.items():
        mapped = int(Path(f"/proc/{pid}/statm").read_text().split()[0]) * resource.getpagesize()
        resource.prlimit(pid, resource.RLIMIT_AS, (mapped + HEADROOM, hard))
    yield
    assert service_pids() == pids, "a service died"
    for pid, limits in before.items():
        resource.prlimit(pid, resource.RLIMIT_AS, limits)


def excesses(schema, schemas, pointer=""):
    """For each bound in the schema: where it is, the bound, and a value that passes it."""
    if "$ref" in schema:
        schema = schemas[schema["$ref"].rpartition("/")[2]]
    if bound := schema.get("maxLength"):
        yield pointer, bound, "a" * (bound + 1)
    if bound := schema.get("maximum"):
        yield pointer, bound, int(bound) + 1
    if bound := schema.get("maxItems"):
        yield pointer, bound, ["a" if schema["items"].get("type") == "string" else {}] * (bound + 1)
    if bound := schema.get("maxProperties"):
        entry = "a" if schema["additionalProperties"].get("type") == "string" else {}
        yield pointer, bound, {f"k{n}": entry for n in range(bound + 1)}

    parts = dict(schema.get("properties", {}))
    if isinstance(schema.get("additionalProperties"), dict):
        parts["k"] = schema["additionalProperties"]
    for name, part in parts.items():
        for place, bound, value in excesses(part, schemas, f"{pointer}/{name}"):
            yield place, bound, {name: value}
    if "items" in schema:
        for place, bound, value in excesses(schema["items"], schemas, f"{pointer}/0"):
            yield place, bound, [value]


def test_every_bound_in_the_api_reference_is_refused_by_name(shop):
    api = expect(shop.buyer.get("/openapi.json"))
    tried, unclear = set(), []
    for path, operations in api["paths"].items():
        for method, operation in operations.items():
            content = operation.get("requestBody", {}).get("content", {}).get("application/json")
            if not content or not set(operation["tags"]) & set(shop.env["services"]):
                continue
            url = re.sub(r"\{\w+\}", "x", path)
            for pointer, bound, body in excesses(content["schema"], api["components"]["schemas"]):
                answer = shop.admin.request(method, url, json=body, headers=JSON)
                errors = answer.json().get("errors", []) if answer.status_code == 422 else []
                said = [each["detail"] for each in errors if each["pointer"] == pointer]
                if not any(str(int(bound)) in detail.replace(",", "") for detail in said):
                    unclear.append(f"{method} {path} {pointer} past {bound}: {answer.text:.300}")
                tried.add((path, pointer, bound))

    assert not unclear, "\n".join(unclear)
    assert {("/v1/orders", "/lines", 2000), ("/v1/orders", "/lines/0/quantity", 10**7)} <= tried


def filled(opening, item, closing, size):
    return opening + b",".join([item] * ((size - 100) // (len(item) + 1))) + closing


def test_a_body_over_its_limit_is_refused_whether_or_not_it_is_announced(shop):
    for client in (shop.buyer, shop.direct("order")):
        for body in (b" " * (MIB + 1), iter([b" " * MIB] * 2)):
            expect(client.post("/v1/orders", data=body, headers=JSON), 413, "body_too_large")
    endless = iter([b" " * MIB] * (2 * HEADROOM // MIB))
    expect(shop.direct("order").post("/v1/orders", data=endless, headers=JSON), 413)


@pytest.mark.parametrize(
    ("body", "named"),
    [
        (b'{"lines":' + b"[" * 32 + b"]" * 32 + b"}", "32"),
        (b"[" * MIB, "32"),
        (filled(b'{"lines":[', b"{}", b"]}", MIB), "2000"),
    ],
    ids=["depth", "endless depth", "endless lines"],
)
def test_many_small_bodies_that_would_grow_large_are_refused(shop, body, named):
    for answer in at_once(lambda _: shop.buyer.post("/v1/orders", body, headers=JSON), range(8)):
        assert answer.status_code in (413, 422)
        assert named in answer.text
        assert len(answer.content) < 10_000


@pytest.mark.parametrize("service", IMPORTS)
def test_an_import_is_held_to_its_size_and_its_items(shop, service):
    if service not in shop.env["services"]:
        pytest.skip(f"the stack has no {service}")
    kind, size = IMPORTS[service]
    path = f"/admin/v1/imports/{kind}"
    too_large = expect(shop.admin.post(path, b" " * (size + 1), headers=JSON), 413)
    assert str(size) in too_large["detail"]

    # The second is the dearest that is still parsed.
    for length, named in ((size, "1000000 values"), (2_999_000, "20000")):
        body = filled(b'{"items":[', b"{}", b"]}", length)
        assert named in json.dumps(expect(shop.admin.post(path, body, headers=JSON), 422))


def test_the_head_of_a_request_is_bounded(shop):
    huge = {"X-Padding": "a" * 40_000}
    expect(shop.buyer.get("/v1/shop", headers=huge), 400, "malformed_request")
    expect(shop.buyer.get("/v1/shop?" + "a" * 8200), 414, "uri_too_long")
    assert shop.direct("order").get("/healthz", headers=huge).status_code == 431
    assert shop.direct("order").get("/healthz?" + "a" * 40_000).status_code == 414
    assert "256" in expect(shop.buyer.get("/v1/shop?" + "a&" * 257), 400)["detail"]
    long_key = JSON | {"Idempotency-Key": "a" * 256}
    assert "255" in expect(shop.buyer.post("/v1/orders", "{}", headers=long_key), 400)["detail"]


def test_a_cart_stops_growing(shop):
    sku = shop.new_sku()
    cart = expect(shop.buyer.post("/v1/carts", json={}), 201)
    for _ in range(10):
        metadata = {unique(): "a" * 2000 for _ in range(32)}
        line = {"sku": sku, "quantity": 1, "metadata": metadata}
        answer = shop.buyer.post(f"/v1/carts/{cart['id']}/lines", json=line)
    assert "512" in expect(answer, 422)["detail"]
