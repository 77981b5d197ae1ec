"""Declined cards and wrong passwords are limited by account and by the client's address.

The addresses are from the ranges kept for documentation, and appear only in headers.
"""

import secrets

import psycopg
import pytest
from accounts import PASSWORD, new_account
from harness import eventually, expect, unique
from ordering import CHALLENGED_CARD, DECLINED_CARD, payment_of


def new_network():
    """An IPv6 /64, to which a number is added to make an address."""
    return f"2001:db8:{secrets.token_hex(2)}:{secrets.token_hex(2)}::"


def new_email():
    return f"{unique()}@example.com"


def coming_from(address):
    return {"X-Forwarded-For": address}


@pytest.fixture(scope="module")
def sku(session_shop):
    return session_shop.new_sku(stock=None)


@pytest.fixture(scope="module")
def limited(session_shop):
    with (
        session_shop.settings("order", decline_attempts=4, decline_attempts_per_address=6),
        session_shop.settings(
            "customer", login_attempts=4, login_attempts_per_address=6, sign_ups_per_address=2
        ),
    ):
        yield


@pytest.fixture(scope="class")
def behind_a_proxy(session_shop, limited):
    with session_shop.settings("gateway", trusted_proxies="127.0.0.1, 10.0.0.0/8"):
        yield


def pay(shop, sku, email, address, card=DECLINED_CARD):
    return shop.checkout(sku, email=email, payment_method=card, headers=coming_from(address))


def sign_in(shop, email, address, password="a wrong guess"):
    credentials = {"email": email, "password": password}
    return shop.buyer.post("/v1/sessions", json=credentials, headers=coming_from(address))


def statuses(answers):
    return [answer.status_code for answer in answers]


def test_headers_are_not_believed_unless_a_proxy_is_trusted(shop, sku, limited):
    def claiming_to_be(address, email):
        headers = coming_from(address) | {"X-Real-IP": address}
        return shop.checkout(sku, email=email, payment_method=DECLINED_CARD, headers=headers)

    email, framed = new_email(), f"{new_network()}1"
    assert statuses(claiming_to_be(f"{new_network()}1", email) for _ in range(5))[3:] == [402, 429]
    assert statuses(claiming_to_be(framed, new_email()) for _ in range(7)) == [402] * 7
    assert "trusted-proxies" in shop.logs("order")


@pytest.mark.usefixtures("behind_a_proxy")
class TestBehindAProxy:
    def test_a_stranger_cannot_lock_a_buyer_out(self, shop, sku):
        email, stranger = new_email(), f"{new_network()}1"
        assert statuses(pay(shop, sku, email, stranger) for _ in range(4)) == [402] * 4
        reached_the_provider = len(shop.ledger()["payments"])

        refusal = pay(shop, sku, email.upper(), stranger, "pm_card_visa")
        expect(refusal, 429, "too_many_attempts")
        assert 0 < int(refusal.headers["Retry-After"]) <= 900
        assert len(shop.ledger()["payments"]) == reached_the_provider
        expect(pay(shop, sku, email, f"{new_network()}1", "pm_card_visa"), 201)

    def test_new_emails_and_forged_hops_do_not_help_a_card_tester(self, shop, sku):
        network = new_network()
        chains = (f"{new_network()}1, {network}{n}, 10.1.2.3" for n in range(1, 8))
        assert statuses(pay(shop, sku, new_email(), each) for each in chains) == [402] * 6 + [429]
        assert network not in shop.logs("order") + shop.logs("gateway")

    def test_a_crowd_at_one_address_gets_in(self, shop, sku):
        address, account = f"{new_network()}1", new_account(shop)
        for _ in range(8):
            expect(pay(shop, sku, new_email(), address, "pm_card_visa"), 201)
            expect(sign_in(shop, account.email, address, PASSWORD), 201)

    def test_a_good_card_costs_no_query_of_the_counts(self, shop, sku):
        def reads():
            with psycopg.connect(shop.env["postgres_url"]) as database:
                return database.execute(
                    "SELECT coalesce(sum(calls), 0) FROM pg_stat_statements"
                    " WHERE query ~ '\\mdeclines\\M' AND query !~ 'lapses_at [<>]'"
                ).fetchone()

        email, address, at_first = new_email(), f"{new_network()}1", reads()
        expect(pay(shop, sku, email, address), 402)
        after_a_decline = reads()
        expect(pay(shop, sku, email, address, "pm_card_visa"), 201)
        assert at_first < after_a_decline == reads()

    def test_failed_challenges_count_on_a_replica_that_answered_no_decline(self, shop, sku):
        email, address = new_email(), f"{new_network()}1"
        for _ in range(4):
            order = expect(pay(shop, sku, email, address, CHALLENGED_CARD), 201)
            challenge = f"/challenge/{payment_of(shop, order)['id']}"
            shop.sandbox.post(challenge, data={"result": "fail"}, allow_redirects=False)
            shop.wait_for_status(order, "failed")
        eventually(lambda: pay(shop, sku, email, address, "pm_card_visa").status_code == 429)

    def test_challenges_that_are_walked_away_from_count(self, shop, sku):
        email, address = new_email(), f"{new_network()}1"
        for _ in range(4):
            order = expect(pay(shop, sku, email, address, CHALLENGED_CARD), 201)
            shop.admin.post(f"/admin/v1/orders/{order['id']}/cancel", json={}).raise_for_status()
        eventually(lambda: pay(shop, sku, email, address, "pm_card_visa").status_code == 429)

    def test_one_address_gets_only_so_many_accounts_and_reset_mails(self, shop):
        def ask(path, address, **fields):
            body = {"email": new_email(), **fields}
            return shop.buyer.post(path, json=body, headers=coming_from(address))

        address = f"{new_network()}1"
        expect(ask("/v1/customers", address, password=PASSWORD), 201)
        assert ask("/v1/password-resets", address).ok
        expect(ask("/v1/customers", address, password=PASSWORD), 429, "too_many_attempts")
        expect(ask("/v1/password-resets", address), 429, "too_many_attempts")
        expect(ask("/v1/customers", f"{new_network()}1", password=PASSWORD), 201)

    def test_a_stranger_cannot_lock_an_account_out(self, shop):
        email, stranger, other = new_account(shop).email, f"{new_network()}1", f"{new_network()}1"
        assert statuses(sign_in(shop, email, stranger) for _ in range(5)) == [401] * 4 + [429]
        assert statuses(sign_in(shop, email, other) for _ in range(4)) == [401] * 3 + [429]
        expect(sign_in(shop, email, stranger, PASSWORD), 429, "too_many_attempts")
        expect(sign_in(shop, email, f"{new_network()}1", PASSWORD), 201)

    def test_refused_sign_ins_do_not_use_up_a_shared_address(self, shop):
        email, address = new_email(), f"{new_network()}1"
        assert statuses(sign_in(shop, email, address) for _ in range(8)) == [401] * 4 + [429] * 4
        expect(sign_in(shop, new_account(shop).email, address, PASSWORD), 201)

    def test_one_password_cannot_be_tried_on_many_accounts(self, shop):
        network = new_network()
        answers = [sign_in(shop, new_email(), f"{network}{n}") for n in range(1, 8)]
        assert statuses(answers) == [401] * 6 + [429]
        assert 0 < int(answers[-1].headers["Retry-After"]) <= 900
