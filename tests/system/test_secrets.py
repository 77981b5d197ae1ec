"""How tokens are made and compared, and how the release build is hardened."""

import re
import subprocess

import pytest
from accounts import new_account, sign_in
from harness import CHECKOUT, expect, unique

SAMPLES = 8
SOURCES = [file for part in ("common", "services") for file in (CHECKOUT / part).rglob("*.c")]
SERVICES = sorted(file.parent.name for file in CHECKOUT.glob("services/*/manifest.ini"))
RELEASE_PROGRAMS = ["pazar", *(f"pazar-{service}" for service in SERVICES)]


@pytest.fixture(scope="module")
def credentials(session_shop):
    """Several of each kind, with a request that the first of them opens."""
    shop = session_shop
    account, sku = new_account(shop), shop.new_sku()
    sessions = [sign_in(shop, account.email).token for _ in range(SAMPLES)]
    orders = [shop.place_order(sku) for _ in range(SAMPLES)]
    carts = [expect(shop.buyer.post("/v1/carts", json={}), 201)["id"] for _ in range(SAMPLES)]
    names = [unique("staff") for _ in range(SAMPLES)]
    staff = [expect(shop.admin.post("/admin/v1/staff", json={"name": n}), 201) for n in names]

    def bearing(path):
        return lambda token: shop.buyer.get(path, headers={"Authorization": f"Bearer {token}"})

    yield {
        "session": (sessions, bearing("/v1/me")),
        "order": ([order["token"] for order in orders], bearing(f"/v1/orders/{orders[0]['id']}")),
        "cart": (carts, lambda id: shop.buyer.get(f"/v1/carts/{id}")),
        "staff": ([member["token"] for member in staff], bearing("/admin/v1/stock")),
    }
    for name in names:
        expect(shop.admin.delete(f"/admin/v1/staff/{name}"), 204)


@pytest.mark.parametrize("kind", ["session", "order", "cart", "staff"])
def test_at_least_128_bits_of_a_token_vary(credentials, kind):
    """Eight random hex digits are all the same once in 2^28 times. A clock's mostly are."""
    tokens, _ = credentials[kind]
    assert len(set(tokens)) == SAMPLES
    assert sum(len(set(digits)) > 1 for digits in zip(*tokens, strict=True)) >= 128 / 4


@pytest.mark.parametrize("kind", ["session", "order", "cart", "staff"])
def test_every_character_of_a_token_counts(credentials, kind):
    (token, *_), present = credentials[kind]
    assert present(token).ok

    near_misses = [token[:-1], token + "0"]
    for at, character in enumerate(token):
        near_misses.append(token[:at] + ("1" if character == "0" else "0") + token[at + 1 :])
    assert [miss for miss in near_misses if present(miss).status_code not in (401, 404)] == []


def source_lines_with(pattern):
    assert SOURCES
    return [
        f"{file.relative_to(CHECKOUT)}: {found[0]}"
        for file in SOURCES
        for found in re.finditer(pattern, file.read_text())
    ]


def test_no_credential_goes_through_a_comparison_that_stops_early():
    """Time cannot be measured finely enough here, so this reads the source. Use secret_equal."""
    compare = r"\b(text_equal|bytes_equal|strn?cmp|memcmp|g_str_equal|g_strcmp0)"
    credential = r"(token|secret|bearer|signature|password)"
    assert source_lines_with(rf'{compare}\([^;"&|]*{credential}') == []


def test_no_token_comes_from_a_generator_that_can_be_predicted():
    """Jitter and sampling take doubles from GLib. Anything else uses secret_new."""
    weak = r"\b(rand|random|[dlm]rand48|g_random_int\w*|g_rand_int\w*|g_uuid_string_random)\("
    assert source_lines_with(weak) == []


@pytest.mark.parametrize("program", RELEASE_PROGRAMS)
def test_a_release_binary_is_hardened(program):
    binary = CHECKOUT / "build/bin" / program
    if not binary.exists():
        pytest.fail(f"Run make first: there is no {binary}.")
    options = ["--wide", "--program-headers", "--dynamic", "--dyn-syms", "--string-dump=.debug_str"]
    elf = subprocess.check_output(["readelf", *options, binary], text=True)

    signs = {
        "position independence": r"\(FLAGS_1\).* PIE",
        "read-only relocations": r"GNU_RELRO",
        "binding at the start": r"BIND_NOW",
        "a stack that cannot be run": r"GNU_STACK.* RW +0x",
        "the stack protector": r"__stack_chk_fail",
        "fortified calls": r"__\w+_chk@",
        "fortification at level 3": r"GNU C.* _FORTIFY_SOURCE=3",
        "stack probes": r"GNU C.* -fstack-clash-protection",
        "zeroed variables": r"GNU C.* -ftrivial-auto-var-init=zero",
    }
    assert [name for name, sign in signs.items() if not re.search(sign, elf)] == []
    assert not re.search(r"TEXTREL|LOAD.* RWE ", elf)
