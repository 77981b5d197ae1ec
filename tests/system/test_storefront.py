"""The storefront in Chromium, used as a buyer would."""

import json
import re
import time
from urllib.parse import urlencode

from harness import eventually, expect, unique
from playwright.sync_api import expect as see

pytest_plugins = ["browser"]

MARKUP = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>'


def new_product(shop, skus, **product):
    handle = unique("product")
    body = {"title": f"Title of {handle}", "skus": skus} | product
    assert shop.admin.put(f"/admin/v1/products/{handle}", json=body).ok

    def is_listed():
        shown = shop.buyer.get(f"/v1/products/{handle}")
        return shown.ok and shown.json()["in_stock"] and len(shown.json()["variants"]) == len(skus)

    eventually(is_listed)
    return handle


def wait_until_cart_sells(shop, sku):
    cart = expect(shop.buyer.post("/v1/carts"), 201)

    def is_orderable():
        added = shop.buyer.post(f"/v1/carts/{cart['id']}/lines", json={"sku": sku, "quantity": 1})
        return added.ok and added.json()["quote"]["lines"]

    eventually(is_orderable)


def start_with_cart(page, shop, sku):
    cart = expect(shop.buyer.post("/v1/carts"), 201)["id"]
    line = {"sku": sku, "quantity": 1}
    eventually(lambda: shop.buyer.post(f"/v1/carts/{cart}/lines", json=line).ok)
    eventually(lambda: expect(shop.buyer.get(f"/v1/carts/{cart}"))["can_be_ordered"])
    page.goto("/healthz")
    page.evaluate("(id) => localStorage.setItem('pazar.cart', id)", json.dumps(cart))


def fill_in_checkout(page):
    page.goto("/#/checkout")
    page.get_by_label("E-mail").fill(f"{unique('buyer')}@example.com")
    page.get_by_label("Full name").fill("Işıl Kaya")
    page.get_by_label("Address").fill("Moda Caddesi 1")
    page.get_by_label("City").fill("İstanbul")
    page.get_by_label("Postal code").fill("34710")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def paid_order(page):
    see(page.locator(".badge")).to_have_text("Paid")
    return re.search(r"#/orders/([^?]+)", page.url)[1]


def captured(shop, order_id):
    return [payment["captured"] for payment in shop.ledger(order_id)["payments"]]


def test_a_buyer_finds_configures_buys_and_cancels(page, shop):
    sku = shop.new_sku(
        price=1000,
        tiers=[{"from": 10, "price": 800}],
        options={
            "finish": {"plain": {}, "gloss": {"add": 200}},
            "paper": {"white": {}, "kraft": {}},
        },
        defaults={"finish": "plain", "paper": "white"},
        forbidden=[{"finish": "gloss", "paper": "kraft"}],
    )
    word, coupon, courier = unique("poster").replace("-", ""), unique("TEN"), unique("courier")
    new_product(shop, [sku], title=f"Işıklı {word}")
    wait_until_cart_sells(shop, sku)
    eventually(lambda: expect(shop.buyer.get("/v1/products", params={"q": word}))["items"])
    assert shop.admin.put(f"/admin/v1/coupons/{coupon}", json={"percent": 10}).ok
    method = f"/admin/v1/shipping-methods/{courier}"
    assert shop.admin.put(method, json={"title": courier, "price": 500}).ok
    try:
        shop.wait_until_orderable(sku, 1400, coupon=coupon, shipping_method=courier)
        cart = f"/v1/carts/{expect(shop.buyer.post('/v1/carts'), 201)['id']}"
        choices = {"coupon": coupon, "shipping_method": courier}
        eventually(lambda: shop.buyer.patch(cart, json=choices).ok)

        page.goto("/")
        page.get_by_role("searchbox").fill(word)
        page.keyboard.press("Enter")
        page.get_by_role("link", name=word).click()
        see(page.locator("output .price")).to_have_text("₺10.00")
        page.get_by_label("Gloss").check()
        see(page.get_by_label("Kraft")).to_be_disabled()
        page.get_by_label("Quantity").fill("10")
        see(page.locator("output .price")).to_have_text("₺100.00")
        press(page, "Add to cart")
        page.get_by_role("link", name="View the cart").click()
        page.get_by_role("link", name="Check out").click()

        fill_in_checkout(page)
        page.get_by_label("Coupon code").fill("NO-SUCH-COUPON")
        press(page, "Apply")
        see(page.get_by_role("alert")).to_have_text("This coupon cannot be used.")
        page.get_by_label("Coupon code").fill(coupon)
        press(page, "Apply")
        see(page.get_by_role("button", name="Pay ₺90.00")).to_be_enabled()
        page.get_by_label(courier).check()
        press(page, "Pay ₺95.00")
        order_id = paid_order(page)
    finally:
        shop.admin.delete(method)
    assert captured(shop, order_id) == [9500]
    see(page.locator("#cart-count")).to_be_hidden()

    press(page, "Cancel the order")
    press(page, "Yes, cancel it")
    see(page.locator(".badge")).to_have_text("Cancelled")
    eventually(lambda: shop.ledger(order_id)["payments"][0]["refunded"] == 9500)


def test_a_decline_a_failed_challenge_and_a_passed_one(page, shop):
    sku = shop.new_sku(price=2500, stock=1)
    start_with_cart(page, shop, sku)
    fill_in_checkout(page)
    page.get_by_label("A card that is declined").check()
    press(page, "Pay ₺25.00")
    see(page.get_by_role("alert")).to_contain_text("Your card was declined")

    page.get_by_label("3-D Secure").check()
    press(page, "Pay ₺25.00")
    press(page, "Fail")
    see(page.get_by_role("alert")).to_contain_text("nothing was charged")
    eventually(lambda: shop.stock(sku)["available"] == 1)
    page.get_by_role("link", name="Try again").click()

    see(page.get_by_label("Full name")).to_have_value("Işıl Kaya")
    page.get_by_label("3-D Secure").check()
    press(page, "Pay ₺25.00")
    press(page, "Pass")
    assert captured(shop, paid_order(page)) == [2500]


def test_a_changed_price_is_shown_and_must_be_accepted(page, shop):
    sku = shop.new_sku(price=7000)
    start_with_cart(page, shop, sku)
    fill_in_checkout(page)
    assert shop.admin.put(f"/admin/v1/prices/{sku}", json={"price": 10000}).ok
    shop.wait_until_orderable(sku, 10000)

    press(page, "Pay ₺70.00")
    see(page.get_by_role("alert")).to_contain_text("The total has changed to ₺100.00")
    assert shop.stock(sku)["reserved"] == 0
    press(page, "Pay ₺100.00")
    assert captured(shop, paid_order(page)) == [10000]


def test_lost_answers_and_a_reload_make_one_order(page, shop):
    sku = shop.new_sku(price=1000)
    start_with_cart(page, shop, sku)
    fill_in_checkout(page)
    keys, times = [], []

    def misbehave(route):
        keys.append(route.request.headers["idempotency-key"])
        times.append(time.monotonic())
        if len(keys) == 1:
            route.fetch()
            route.abort()
        elif len(keys) <= 3:
            wait = "1" if len(keys) == 2 else "3600"
            route.fulfill(status=503, headers={"Retry-After": wait}, json={"code": "unavailable"})
        else:
            route.continue_()

    page.route("**/v1/orders", misbehave)
    press(page, "Pay ₺10.00")
    see(page.get_by_role("heading", name="We could not confirm your order")).to_be_visible()
    page.reload()
    press(page, "Try again")

    assert captured(shop, paid_order(page)) == [1000]
    assert shop.stock(sku)["reserved"] == 1
    assert keys == [keys[0]] * 4
    assert times[2] - times[1] >= 1, "it did not wait for Retry-After"


def test_an_account_keeps_the_cart_lists_orders_and_resets_its_password(page, shop):
    email = f"{unique('buyer')}@example.com"
    start_with_cart(page, shop, shop.new_sku(price=3000))
    page.goto("/#/sign-up?next=checkout")
    page.get_by_label("E-mail").fill(email)
    page.get_by_label("Password").fill("the first password")
    press(page, "Create an account")
    see(page.get_by_role("button", name="Pay ₺30.00")).to_be_visible()
    fill_in_checkout(page)
    press(page, "Pay ₺30.00")
    order_id = paid_order(page)

    page.get_by_role("link", name="My account").click()
    press(page, "Sign out")
    page.get_by_role("link", name="Sign in").click()
    page.get_by_role("link", name="Forgot your password?").click()
    see(page.get_by_role("heading", name="Reset your password")).to_be_visible()
    page.get_by_label("E-mail").fill(email)
    press(page, "Reset your password")
    see(page.get_by_text("a link is on its way")).to_be_visible()
    [mail] = eventually(lambda: [mail for mail in shop.ledger()["mails"] if mail["to"] == email])
    text = shop.sandbox.get(f"/mails/{mail['message_id']}/text").text
    page.goto(re.search(r"http\S+", text)[0])
    page.get_by_label("Password").fill("the second password")
    press(page, "Set your password")

    page.get_by_label("E-mail").fill(email)
    page.get_by_label("Password").fill("the first password")
    press(page, "Sign in")
    see(page.get_by_role("alert")).to_contain_text("password is wrong")
    page.get_by_label("Password").fill("the second password")
    press(page, "Sign in")
    page.get_by_role("table").get_by_role("link").click()
    assert paid_order(page) == order_id


def test_a_category_is_sorted_filtered_and_paged(page, shop):
    category, cheap, dear = unique("category"), shop.new_sku(price=100), shop.new_sku(price=900)
    new_product(shop, [cheap], title="Apple", category=category, brand="Acme")
    new_product(shop, [dear], title="Pear", category=category, brand="Bolt")
    listing = {"category": category, "in_stock": "true"}
    eventually(lambda: expect(shop.buyer.get("/v1/products", params=listing))["total"] == 2)
    page.route(
        "**/v1/products?*", lambda route: route.continue_(url=f"{route.request.url}&limit=1")
    )
    titles = page.locator(".product h3")

    page.goto(f"/#/?category={category}")
    see(titles).to_have_text(["Apple"])
    press(page, "Show more")
    see(titles).to_have_text(["Apple", "Pear"])
    see(page.get_by_role("button", name="Show more")).to_be_hidden()
    page.get_by_label("Sort").select_option(label="Highest price")
    see(titles).to_have_text(["Pear"])
    page.get_by_text("Brand", exact=True).click()
    page.get_by_label("Acme").check()
    see(titles).to_have_text(["Apple"])


def test_markup_in_product_text_stays_text(page, shop):
    sku = shop.new_sku(title=MARKUP, options={MARKUP: {MARKUP: {}}}, defaults={MARKUP: MARKUP})
    category = f"{unique('category')}{MARKUP}"
    new_product(shop, [sku], title=MARKUP, description=MARKUP, category=category, brand=MARKUP)
    wait_until_cart_sells(shop, sku)
    listing = {"category": category}
    eventually(lambda: expect(shop.buyer.get("/v1/products", params=listing))["items"])

    def shows_markup_as_text(selector):
        see(page.locator(selector)).to_contain_text(MARKUP)
        assert page.locator("main img, main script").count() == 0

    answer = page.goto(f"/#/?{urlencode(listing)}")
    assert "script-src 'self';" in answer.headers["content-security-policy"]
    shows_markup_as_text(".product h3")
    page.locator(".product").click()
    shows_markup_as_text(".description")
    press(page, "Add to cart")
    page.get_by_role("link", name="View the cart").click()
    shows_markup_as_text(".line h3")
    assert page.evaluate("window.ran") is None


def test_turkish_on_a_phone(page, shop):
    handle = new_product(shop, [shop.new_sku(price=123450)])
    page.set_viewport_size({"width": 360, "height": 740})
    turkish_shop = expect(shop.buyer.get("/v1/shop")) | {"language": "tr"}
    page.route("**/v1/shop", lambda route: route.fulfill(json=turkish_shop))

    page.goto(f"/#/products/{handle}")
    see(page.locator("output .price")).to_have_text("₺1.234,50")
    see(page.get_by_role("button", name="Sepete ekle")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    press(page, "English")
    see(page.get_by_role("button", name="Add to cart")).to_be_visible()


def test_the_api_reference_can_be_browsed(page):
    page.goto("/#/api")
    page.get_by_label("Filter the routes").fill("post /v1/orders")
    page.get_by_text("/v1/orders", exact=True).click()
    page.get_by_text("shipping_address", exact=True).click()
    see(page.get_by_text("postal_code", exact=True)).to_be_visible()
    see(page.get_by_text("Idempotency-Key (header)")).to_be_visible()
