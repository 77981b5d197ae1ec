"""The services on an operator's servers, which take only TLS and passwords."""

import asyncio
import base64
import hashlib
from contextlib import contextmanager
from urllib.parse import quote

import pytest
from harness import ADDRESS, Client, eventually, expect, unique

from tests.clusters.drill import run_drill
from tests.clusters.restore import Backups
from tests.clusters.site import PASSWORD, SECRET, temporary_site

ESCAPED = quote(PASSWORD, safe="")


@pytest.fixture(scope="module")
def servers():
    with temporary_site() as site:
        made = Backups(site)
        yield made
        assert made.services.harm() == []


@pytest.fixture(scope="module")
def search(servers, stack):
    """conda-forge's OpenSearch has no security plugin, so nginx does its TLS and basic auth."""
    site, port = servers.site, servers.site.port()
    digest = base64.b64encode(hashlib.sha1(PASSWORD.encode()).digest()).decode()
    (site.folder / "users").write_text(f"catalog:{{SHA}}{digest}\n")
    site.start_nginx(
        "search",
        port,
        f"listen 127.0.0.1:{port} ssl; ssl_certificate {site.certificate};"
        f"ssl_certificate_key {site.key};"
        f"auth_basic search; auth_basic_user_file {site.folder}/users;"
        f"location / {{ proxy_pass {stack.env['opensearch_url']}; }}",
    )
    return {
        "opensearch-url": f"https://catalog:{ESCAPED}@127.0.0.1:{port}",
        "opensearch-ca-file": str(site.ca_file),
        "index-name": unique("own"),
        "index-replicas": "0",
    }


@contextmanager
def extra(servers, service, settings):
    program = servers.services.start_one(service, settings, log=unique(service))
    try:
        yield program
    finally:
        program.kill()
    assert SECRET not in program.log


def assert_logs(program, cause):
    def has_said_it():
        assert cause in program.log
        return True

    eventually(has_said_it)


def test_an_order_gets_its_label_and_mail_from_settings_alone(servers):
    env = servers.services.env
    buyer, admin = Client(env["url"]), Client(env["url"], env["admin_token"])
    expect(admin.put("/admin/v1/prices/MUG", json={"price": 1250}))
    expect(admin.put("/admin/v1/stock/MUG", json={"on_hand": 3}))
    line = {"sku": "MUG", "quantity": 2}
    cart = buyer.post("/v1/carts").json()["id"]
    eventually(lambda: buyer.post(f"/v1/carts/{cart}/lines", json=line).ok)
    assert expect(buyer.get("/v1/quote", params=line))["total"] == 2500

    body = {"email": "ayse@example.com", "lines": [line], "shipping_address": ADDRESS}
    body |= {"payment_method": "pm_card_visa", "expected_total": 2500, "cart_id": cart}
    key = {"Idempotency-Key": unique()}
    order = eventually(lambda: expect(buyer.post("/v1/orders", json=body, headers=key), 201))

    def done():
        ledger = expect(Client(env["sandbox_url"]).get("/ledger", params={"order": order["id"]}))
        assert [payment["captured"] for payment in ledger["payments"]] == [2500]
        assert (len(ledger["labels"]), len(ledger["mails"])) == (1, 1)
        assert expect(buyer.get(f"/v1/carts/{cart}"))["lines"] == []
        return True

    eventually(done)
    audit = servers.services.audit()
    assert audit.returncode == 0 and "Checked orders: 1," in audit.stdout, audit


def test_kafka_rights_suffice_for_a_rebuild_and_for_lag(servers):
    env = servers.services.env
    report = Client(servers.services.url_of("report"), env["service_token"])
    assert report.post("/internal/rebuild").ok
    admin = Client(env["url"], env["admin_token"])

    def both_have_read_kafka():
        rebuild = expect(report.get("/internal/rebuild"))
        assert rebuild.get("ended_at") and not rebuild.get("error"), rebuild
        lags = expect(admin.get("/admin/v1/overview"))["lags"]
        return {"payment", "shipping"} <= {lag["group"] for lag in lags}

    eventually(both_have_read_kafka, interval=0.3)


def test_redis_carries_a_large_value_over_tls(servers):
    env = servers.services.env
    buyer, admin = Client(env["url"]), Client(env["url"], env["admin_token"])
    expect(admin.put("/admin/v1/prices/CARD", json={"price": 10}))
    lines = f"/v1/carts/{buyer.post('/v1/carts').json()['id']}/lines"
    notes = [{"note": f"{number} " * 150} for number in range(10, 130)]
    for note in notes:
        line = {"sku": "CARD", "quantity": 1, "metadata": note}
        cart = eventually(lambda line=line: buyer.post(lines, json=line)).json()
    assert [line["metadata"] for line in cart["lines"]] == notes


def test_products_are_searched_over_https(servers, search):
    with extra(servers, "catalog", search) as catalog:
        assert_logs(catalog, "listens on")
        buyer = servers.services.extra
        admin = buyer.with_token(servers.services.env["admin_token"])
        expect(admin.put("/admin/v1/products/mug", json={"title": "Blue mug", "skus": ["MUG"]}))
        eventually(lambda: expect(buyer.get("/v1/products", params={"q": "blue"}))["items"])


WRONG_CA = ("/ca.pem", "/other-ca.pem")
WRONG_NAME = ("127.0.0.1", "localhost")
WRONG_PASSWORD = (SECRET, f"not-{SECRET}")
UNESCAPED = (ESCAPED, PASSWORD)
MISTAKES = [
    ("stock", "database-url", WRONG_CA, "certificate verify failed"),
    ("stock", "database-url", WRONG_NAME, "does not match host name"),
    ("stock", "database-url", WRONG_PASSWORD, "password authentication failed"),
    ("stock", "database-url", UNESCAPED, "Cannot start: database-url must look like"),
    ("stock", "database-url", ("%40", "%zz"), "Cannot start: database-url must look like"),
    ("stock", "database-url", ("?", "?service=shop&"), "cannot use a service file"),
    ("stock", "database-url", ("/ca.pem", "/absent.pem"), "sslrootcert cannot be read"),
    ("cart", "redis-url", WRONG_CA, "certificate verify failed"),
    ("cart", "redis-url", WRONG_NAME, "hostname mismatch"),
    ("cart", "redis-url", WRONG_PASSWORD, "invalid username-password pair"),
    ("cart", "redis-url", UNESCAPED, "Cannot start: redis-url must look like"),
    ("cart", "redis-url", ("/ca.pem", "/absent.pem"), "ca-file that cannot be used: No such file"),
    ("cart", "redis-url", ("rediss:", "redis:"), "must begin with rediss://"),
    ("cart", "redis-url", ("ca-file", "cafile"), "takes only the options ca-file"),
    ("cart", "kafka-ca-file", WRONG_CA, "certificate verify failed"),
    ("cart", "kafka-ca-file", ("/ca.pem", "/absent.pem"), "kafka-ca-file cannot be read"),
    ("cart", "kafka-brokers", WRONG_NAME, "It must name that host"),
    ("cart", "kafka-password", WRONG_PASSWORD, "invalid credentials"),
]


@pytest.mark.parametrize(("service", "setting", "slip", "cause"), MISTAKES)
def test_a_wrong_setting_is_refused_with_its_cause(servers, service, setting, slip, cause):
    wrong = {setting: servers.settings_of(service)[setting].replace(*slip)}
    with extra(servers, service, wrong) as program:
        assert_logs(program, cause)


@pytest.mark.parametrize(
    ("setting", "slip", "cause"),
    [
        ("opensearch-ca-file", WRONG_CA, "is not trusted: SSL certificate"),
        ("opensearch-url", WRONG_NAME, "target hostname"),
        ("opensearch-url", WRONG_PASSWORD, "refuses the user and password"),
    ],
)
def test_a_wrong_search_setting_is_refused_with_its_cause(servers, search, setting, slip, cause):
    with extra(servers, "catalog", search | {setting: search[setting].replace(*slip)}) as catalog:
        assert_logs(catalog, "listens on")
        expect(servers.services.extra.get("/v1/products", params={"q": unique()}), 503)
        assert_logs(catalog, cause)


@pytest.mark.parametrize(
    ("setting", "slip", "cause"),
    [
        ("opensearch-url", UNESCAPED, "Cannot start: opensearch-url must look like"),
        ("opensearch-url", ("https:", "http:"), "must begin with https://"),
        ("opensearch-ca-file", ("/ca.pem", "/absent.pem"), "opensearch-ca-file cannot be read"),
    ],
)
def test_a_malformed_search_setting_stops_the_start(servers, search, setting, slip, cause):
    with extra(servers, "catalog", search | {setting: search[setting].replace(*slip)}) as catalog:
        assert_logs(catalog, cause)


def test_a_certificate_is_checked_although_no_authority_is_named(servers):
    plain = {name: url.partition("?")[0] for name, url in servers.settings_of("cart").items()}
    # A name that is not loopback, without a look-up.
    remote = (
        f"host=db.test hostaddr=127.0.0.1 port={servers.postgres.port} "
        f"user=pazar_stock dbname=pazar_stock password={PASSWORD}"
    )
    for service, settings in [
        ("stock", {"database-url": remote}),
        ("cart", {"redis-url": plain["redis-url"]}),
        ("cart", {"kafka-ca-file": ""}),
    ]:
        with extra(servers, service, settings) as program:
            assert_logs(program, "certificate verify failed")


def test_a_list_of_database_hosts_needs_no_ports(servers):
    # Socket folders of the test's own, as the machine's port 5432 is not the test's to dial.
    folder = quote(str(servers.site.folder), safe="")
    url = f"postgresql://pazar_stock@{folder},{folder}/pazar_stock"
    with extra(servers, "stock", {"database-url": url}) as program:
        assert_logs(program, f"{servers.site.folder}/.s.PGSQL.5432")


def test_a_password_that_kafka_options_cannot_hold_is_not_quoted(servers):
    with extra(servers, "cart", {"kafka-options": f"ssl.key.password={PASSWORD}"}) as program:
        assert_logs(program, "kafka-options must look like name=value")


def test_a_topic_that_a_service_may_not_read_is_named(servers):
    with extra(servers, "trace", {"topics": "foreign.events"}) as program:
        assert_logs(program, "foreign.events: Broker: Topic authorization failed")


def test_a_topic_is_not_made_with_fewer_copies_than_asked(servers):
    servers.kafka.let_create("trace", ["new.events"])
    with extra(servers, "trace", {"topics": "new.events", "topic-replicas": "3"}) as program:
        assert_logs(program, "fewer brokers than topic-replicas")


def test_postgres_is_restored_under_load_with_no_order_lost(servers):
    faults = [servers.postgres_from_its_log]
    report = asyncio.run(run_drill(servers.services, servers.kafka, faults, rate=10, orders=20))
    assert not report.findings, report
