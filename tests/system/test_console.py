"""The console in Chromium, used as on-call would."""

import re
import uuid

import pytest
from harness import eventually, expect, messages, unique
from playwright.sync_api import expect as see

pytest_plugins = ["browser"]


def sign_in(page, token):
    page.get_by_label("Token").fill(token)
    page.get_by_role("button", name="Sign in").click()


@pytest.fixture
def console(page, shop):
    page.goto("/console/")
    sign_in(page, shop.env["admin_token"])
    see(page.get_by_role("heading", name="Orders")).to_be_visible()
    return page


def confirm(page, button, **fields):
    dialog = page.get_by_role("dialog")
    for label, value in fields.items():
        dialog.get_by_label(label).fill(value)
    dialog.get_by_role("button", name=button).click()


def labelled_order(shop, **fields):
    order = shop.place_order(shop.new_sku(price=5000), **fields)
    parcel = f"/admin/v1/shipments/{order['id']}"
    eventually(lambda: shop.admin.get(parcel).json().get("status") == "ready")
    return order


def test_only_a_working_token_opens_it(page, shop):
    name = unique("ayse")
    token = expect(shop.admin.post("/admin/v1/staff", json={"name": name}), 201)["token"]
    page.goto("/console/")
    sign_in(page, "not-a-token")
    see(page.get_by_role("alert")).to_have_text("This token is not valid.")
    sign_in(page, token)
    see(page.get_by_role("banner")).to_contain_text(name)
    assert page.evaluate("localStorage.length") == 0

    page.get_by_role("link", name="Health").click()
    expect(shop.admin.delete(f"/admin/v1/staff/{name}"), 204)
    see(page.get_by_label("Token")).to_be_visible()
    assert page.evaluate("sessionStorage.length") == 0


def test_an_order_is_found_traced_refunded_and_dispatched(console, shop):
    email = f"{unique('buyer')}@example.com"
    order = labelled_order(shop, email=email, quantity=2)
    eventually(lambda: expect(shop.admin.get("/admin/v1/orders", params={"email": email}))["items"])
    console.get_by_label("Find").fill(email)
    console.keyboard.press("Enter")
    see(console.locator("tbody tr")).to_have_count(1)
    console.get_by_role("link", name=order["number"]).click()

    events = console.locator(".timeline summary b")
    see(events).to_contain_text(["OrderPlaced", "PaymentCaptured", "LabelCreated"])
    events.filter(has_text="OrderPlaced").click()
    see(console.locator(".timeline details[open] pre")).to_contain_text(order["id"])
    see(console.get_by_role("main")).not_to_contain_text(email)
    console.get_by_role("link", name="Show personal data").click()
    see(console.get_by_role("main")).to_contain_text(email)

    console.get_by_role("button", name="Refund").click()
    confirm(console, "Refund", Amount="1,250", Reason="<b>Scratched</b>")
    see(console.get_by_role("alert")).to_contain_text("such as 12.50")
    confirm(console, "Refund", Amount="12,5")
    see(console.get_by_role("row", name="admin Refund")).to_contain_text("<b>Scratched</b>")
    console.get_by_role("button", name="Refund").click()
    confirm(console, "Refund", Title="1", Reason="One is enough")
    eventually(lambda: shop.order(order)["refunded"] == 1250 + 5000)

    console.get_by_role("button", name="Dispatch").click()
    confirm(console, "Dispatch")
    see(console.locator("h1 + .badge")).to_have_text("Shipped")


def test_an_order_is_cancelled_by_its_id(console, shop):
    order = labelled_order(shop)
    console.get_by_label("Find").fill(order["id"])
    console.keyboard.press("Enter")
    console.get_by_role("button", name="Cancel").click()
    confirm(console, "Cancel the order", Reason="The buyer rang")
    see(console.locator("h1 + .badge")).to_have_text("Cancelled")
    eventually(lambda: shop.ledger(order["id"])["payments"][0]["refunded"] == 5000)


def test_dead_letters_are_replayed_and_discarded(console, shop):
    mended, garbled = str(uuid.uuid4()), unique("garbled")

    def letters():
        listed = expect(shop.admin.get("/admin/v1/dead-letters", params={"limit": 10000}))
        return [letter for letter in listed["items"] if letter["key"] in (mended, garbled)]

    def decide(key, verdict):
        console.get_by_role("row", name=key).get_by_role("button", name=verdict).click()
        confirm(console, verdict, Reason="A test")

    shop.sql("stock", f"ALTER TABLE reservations ADD CONSTRAINT test CHECK (key <> '{mended}')")
    try:
        shop.publish("order.events", mended, messages.OrderFailed(order_id=mended))
        shop.publish("payment.events", garbled, b"\xff\xff", {"event_type": "PaymentFailed"})
        eventually(lambda: len(letters()) == 2)
        console.get_by_role("link", name="Dead letters").click()
        decide(mended, "Replay")
        see(console.get_by_role("alert")).to_contain_text("constraint")
        shop.sql("stock", "ALTER TABLE reservations DROP CONSTRAINT test")
        confirm(console, "Replay")
        see(console.get_by_role("row", name=mended)).to_be_hidden()
        expect(shop.admin.get(f"/admin/v1/reservations/{mended}"))

        decide(garbled, "Discard")
        see(console.get_by_role("row", name=garbled)).to_be_hidden()
        assert letters() == []
    finally:
        shop.sql("stock", "ALTER TABLE reservations DROP CONSTRAINT IF EXISTS test")
        for letter in letters():
            shop.admin.post(f"/admin/v1/dead-letters/{letter['id']}/discard", json={})


def test_health_shows_a_stopped_service_and_its_lag(console, shop):
    console.get_by_role("link", name="Health").click()
    shipping = console.get_by_role("table").first.get_by_role("row", name=re.compile("^shipping"))
    see(shipping).to_contain_text("Ready")
    with shop.stopped("shipping"):
        shop.place_order()
        see(shipping).to_contain_text("Not ready")
        see(console.get_by_role("row", name="shipping order.events")).to_be_visible()


def test_the_charts_show_the_difference_of_two_readings(console, shop):
    reading = expect(shop.admin.get("/admin/v1/overview"))
    turns = iter(range(60))

    def steady_traffic(route):
        turn = next(turns)
        reading["at"] = f"2030-01-01T00:{turn:02}:00Z"
        reading["counters"] |= {
            "sql_statements": 7 + 1800 * turn,
            "cache_hits": 5 + 980 * turn,
            "cache_misses": 500 + 20 * turn,
            "latency": [
                {"up_to_seconds": 0.01, "requests": 90 * turn},
                {"up_to_seconds": 0.02, "requests": 10 * turn},
                {"up_to_seconds": 0, "requests": 1000},
            ],
        }
        route.fulfill(json=reading)

    console.route("**/admin/v1/overview", steady_traffic)
    console.get_by_role("link", name="Campaign").click()
    see(console.locator(".chart strong")).to_have_text(["30", "98%", "15 ms"])
    see(console.locator(".chart .curve")).to_have_count(3)
