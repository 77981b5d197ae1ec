"""Buyers' e-mails, as mailpit, an SMTP server that we did not write, receives them."""

import email
import email.policy
import re
import socket
import subprocess
from types import SimpleNamespace

import pytest
import requests
from harness import ADDRESS, TOOLS, Client, eventually, expect, unique


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def make_certificate(folder, name):
    certificate, key = folder / f"{name}.pem", folder / f"{name}.key"
    command = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    names = ["-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-out", certificate, "-keyout", key]
    subprocess.run([TOOLS / "openssl", *command.split(), *names, *files], check=True)
    return certificate, key


@pytest.fixture(scope="module")
def mailpit(session_shop, tmp_path_factory):
    """It insists on STARTTLS and a login, and notification sends to it."""
    folder = tmp_path_factory.mktemp("mailpit")
    certificate, key = make_certificate(folder, "mailpit")
    (folder / "users").write_text("shop:hunter2\n")
    smtp, web = f"127.0.0.1:{free_port()}", f"127.0.0.1:{free_port()}"
    options = {
        "smtp": smtp,
        "listen": web,
        "database": folder / "mail.db",
        "smtp-tls-cert": certificate,
        "smtp-tls-key": key,
        "smtp-auth-file": folder / "users",
        "smtp-allowed-recipients": r"@example\.com$",
    }
    flags = ["--smtp-require-starttls", "--smtp-disable-rdns", "--disable-version-check"]
    flags += [f"--{name}={value}" for name, value in options.items()]
    api = Client(f"http://{web}")

    def is_up():
        try:
            return api.get("/readyz").ok
        except requests.ConnectionError:
            return False

    with subprocess.Popen([TOOLS / "mailpit", *flags]) as process:
        try:
            eventually(is_up)
            with session_shop.settings(
                "notification",
                smtp_url=f"smtp://{smtp}",
                smtp_user="shop",
                smtp_password="hunter2",
                smtp_ca_file=str(certificate),
                mail_from="Işık Baskı <shop@example.com>",
            ):
                yield SimpleNamespace(api=api, folder=folder)
        finally:
            process.terminate()


def mails_to(mailpit, address):
    found = expect(mailpit.api.get("/api/v1/search", params={"query": f"to:{address}"}))
    sources = (mailpit.api.get(f"/api/v1/message/{each['ID']}/raw") for each in found["messages"])
    return [email.message_from_bytes(raw.content, policy=email.policy.default) for raw in sources]


def wait_for_mail(mailpit, address, subject):
    return eventually(
        lambda: [mail for mail in mails_to(mailpit, address) if subject in mail["Subject"]]
    )[0]


def part_of(mail, kind):
    return mail.get_body([kind]).get_content().replace("\r\n", "\n")


def new_address():
    return f"{unique('buyer')}@example.com"


def refund(shop, order, amount):
    path, key = f"/admin/v1/orders/{order['id']}/refunds", {"Idempotency-Key": unique("key")}
    expect(shop.admin.post(path, json={"amount": amount}, headers=key), 202)


def kinds_sent(shop, order):
    return sorted(event.message.kind for event in shop.events("notification.events", order["id"]))


def test_a_confirmation_arrives_intact_and_its_link_opens_the_order(shop, mailpit):
    address = new_address()
    name = '=1+1 <img src="x"> Ayşe {{total}}'
    sku = shop.new_sku(title=". Işıklı <Tabela>")
    order = shop.place_order(sku, email=address, shipping_address=ADDRESS | {"name": name})

    mail = wait_for_mail(mailpit, address, str(order["number"]))
    assert mail["From"] == "Işık Baskı <shop@example.com>"
    assert mail["Message-ID"] == f"<{order['id']}.placed@example.com>"
    assert mail["Date"].datetime
    assert [part.defects for part in mail.walk()] == [[], [], []]
    assert name in part_of(mail, "plain")
    assert ". Işıklı <Tabela>" in part_of(mail, "plain")
    assert "=1+1 &lt;img src=&quot;x&quot;&gt; Ayşe {{total}}" in part_of(mail, "html")

    link = re.search(r"/#/orders/(\S+)\?token=(\S+)", part_of(mail, "plain"))
    assert shop.order({"id": link[1], "token": link[2]})["number"] == order["number"]

    [sent] = eventually(lambda: shop.events("notification.events", order["id"], "MailSent"))
    [placed] = shop.events("order.events", order["id"], "OrderPlaced")
    assert sent.headers["causation_id"] == placed.id


def test_each_piece_of_news_is_mailed_once_in_the_buyers_language(shop, mailpit):
    address = new_address()
    order = shop.place_order(shop.new_sku(price=123450), email=address, language="tr")
    shop.wait_for_status(order, "paid")
    refund(shop, order, 500)
    mail = wait_for_mail(mailpit, address, "numaralı siparişiniz için iade yapıldı")
    assert "5,00" in part_of(mail, "plain")
    assert "1.234,50" in part_of(mail, "html")

    # Under a new event id, as if its dedup row were long gone.
    [refunded] = shop.events("order.events", order["id"], "OrderRefunded")
    shop.publish("order.events", order["id"], refunded.message)
    expect(shop.buyer.with_token(order["token"]).post(f"/v1/orders/{order['id']}/cancel"), 202)
    eventually(lambda: len(shop.events("order.events", order["id"], "OrderRefunded")) == 3)

    eventually(lambda: kinds_sent(shop, order) == ["cancelled", "placed", "refunded"])
    assert len(mails_to(mailpit, address)) == 3


def test_a_shipped_mail_has_the_tracking_code(shop, mailpit):
    address = new_address()
    order = shop.place_order(email=address, language="en")
    eventually(lambda: shop.admin.post(f"/admin/v1/shipments/{order['id']}/dispatch").ok)

    mail = wait_for_mail(mailpit, address, "is on its way")
    assert shop.order(order)["shipment"]["tracking_code"] in part_of(mail, "plain")


def test_a_refused_recipient_is_parked_and_not_logged(shop, mailpit):
    order = shop.place_order(email="nobody@refused.example")
    service = shop.direct("notification")

    def dead_letters():
        letters = expect(service.get("/internal/dead-letters"))["items"]
        return [each for each in letters if order["id"] in each["key"]]

    [parked] = eventually(dead_letters)
    expect(service.post(f"/internal/dead-letters/{parked['id']}/discard"), 204)
    assert "550" in parked["error"]
    assert "nobody@" not in shop.logs("notification")


def test_mail_waits_while_the_servers_certificate_is_not_trusted(shop, mailpit):
    stranger, _ = make_certificate(mailpit.folder, "stranger")
    address = new_address()
    with shop.settings("notification", smtp_ca_file=str(stranger)):
        order = shop.place_order(email=address)
        service = shop.direct("notification")
        eventually(lambda: 'kind="placed",outcome="failed"' in service.get("/metrics").text)
        assert mails_to(mailpit, address) == []
    wait_for_mail(mailpit, address, str(order["number"]))
