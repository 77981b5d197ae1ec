"""`pazar catalog import` and `export`."""

import csv
import io
import os
import subprocess

import pytest
from harness import CHECKOUT, expect, unique
from harness.paths import PAZAR

SHOPIFY_SAMPLE = CHECKOUT.parent / "shared/data/shopify-apparel.csv"
CHANGES = ("products_created", "products_updated", "prices_changed", "stock_created", "stock_set")


def saved(tmp_path, text):
    path = tmp_path / f"{unique()}.csv"
    path.write_bytes(text.encode())
    return path


def changes(shop, path, *options):
    report = shop.cli_json("catalog", "import", path, *options)
    return {name: report[name] for name in CHANGES if report[name]}


def test_imported_goods_can_be_found_and_bought_at_once(shop, tmp_path):
    sku = unique("TABELA")
    rows = ["\ufeffFiyat listesi", "", "SKU;Title;Price;Stock", f"{sku};Işıklı;1.234,56;3", ";;;"]
    path = saved(tmp_path, "\r\n".join(rows))
    first = {"products_created": 1, "prices_changed": 1, "stock_created": 1}
    assert changes(shop, path, "--dry-run") == first
    assert changes(shop, path) == first

    [found] = expect(shop.buyer.get("/v1/products", params={"q": sku}))["items"]
    assert (found["handle"], found["price"], found["in_stock"]) == (sku.lower(), 123456, True)
    order = shop.place_order(sku, quantity=2, expected_total=246912)
    assert order["lines"][0]["title"] == "Işıklı"

    assert changes(shop, path) == {}
    assert shop.stock(sku)["available"] == 1
    assert changes(shop, saved(tmp_path, f"sku,title,price,stock\n{sku},Işıklı,1234.56,9")) == {}


def test_a_terminal_gets_a_progress_bar(shop, tmp_path):
    path = saved(tmp_path, f"sku,title,price,stock\n{unique('SKU')},Mug,5,1\n")
    screen, terminal = os.openpty()
    try:
        command = [PAZAR, "catalog", "import", path, "--home", shop.home]
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
        os.set_blocking(screen, False)
        shown = os.read(screen, 65536).decode()
    finally:
        os.close(screen)
        os.close(terminal)
    assert "\rPrices" in shown.replace("\x1b[K", "")


def test_a_bad_file_names_its_row_and_changes_nothing(shop, tmp_path):
    new, sold = unique("SKU"), shop.new_sku(stock=5)
    shop.place_order(sold, quantity=4)
    start = f"sku,title,price,stock,handle\n{new},Mug,5,1\n"
    for row, cause in [
        ("B,Cup,1.234,1", 'price "1.234" is ambiguous'),
        (f"{unique()},Cup,1,1,a/b", "handle: Must be one part of an address"),
        (f"{sold},Cup,1,3", "on_hand"),
    ]:
        result = shop.cli(
            "catalog", "import", saved(tmp_path, start + row), "--set-stock", check=False
        )
        assert result.returncode == 1
        assert f"row 3: {cause}" in result.stderr
    expect(shop.admin.get(f"/admin/v1/prices/{new}"), 404)
    assert expect(shop.admin.get(f"/admin/v1/prices/{sold}"))["price"] == 1000

    changes(shop, saved(tmp_path, f"{start}{sold},Cup,1,8"), "--set-stock")
    assert shop.stock(sold)["on_hand"] == 8


def test_an_export_is_safe_and_imports_back_to_the_same_catalog(shop, tmp_path):
    old, new = unique("old"), unique("new")
    skus = [f"-{old}-s", f"{old}-l"]
    for sku, level in zip(skus, [{"on_hand": 4}, {"tracked": False}], strict=True):
        sheet = {"price": 123450, "title": f"@{sku}", "tax_rate": 12.5, "weight_grams": 1250}
        expect(shop.admin.put(f"/admin/v1/prices/{sku}", json=sheet))
        expect(shop.admin.put(f"/admin/v1/stock/{sku}", json=level))
    product = {
        "title": '=HYPERLINK("x")',
        "skus": skus,
        "description": '\'+one;\n"two", üç',
        "category": "Tops",
        "brand": "Acme",
        "tags": ["a b", "c"],
        "images": ["https://example.com/1.jpg", "https://example.com/2,3.jpg"],
        "attributes": {sku: {"Size": sku[-1], "Colour": "Red"} for sku in skus},
        "hidden": True,
    }
    expect(shop.admin.put(f"/admin/v1/products/{old}", json=product))

    header, *rows = csv.reader(io.StringIO(shop.cli("catalog", "export").stdout))
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    ours = io.StringIO()
    csv.writer(ours).writerows([header, *(row for row in rows if old in row[0])])
    assert changes(shop, saved(tmp_path, ours.getvalue())) == {}

    changes(shop, saved(tmp_path, ours.getvalue().replace(old, new)))
    for path in (f"products/{old}", *(f"stock/{sku}" for sku in skus)):
        original = shop.admin.get(f"/admin/v1/{path}").text
        assert shop.admin.get(f"/admin/v1/{path}".replace(old, new)).text == original.replace(
            old, new
        )
    copy = expect(shop.buyer.get(f"/v1/prices/{new}-l"))
    assert (copy["price"], copy["tax_rate"], copy["weight_grams"]) == (123450, 12.5, 1250)


@pytest.mark.skipif(not SHOPIFY_SAMPLE.exists(), reason="Shopify's sample export is not here")
def test_shopifys_sample_export_can_be_found_and_bought(shop):
    report = shop.cli_json("catalog", "import", SHOPIFY_SAMPLE)
    assert (report["products"], report["skus"]) == (20, 22)
    assert changes(shop, SHOPIFY_SAMPLE) == {}

    with SHOPIFY_SAMPLE.open(newline="") as file:
        rows = list(csv.DictReader(file))
    lines = []
    for row in (row for row in rows if row["Title"]):
        found = expect(shop.buyer.get("/v1/products", params={"q": row["Title"]}))["items"]
        assert row["Handle"] in [item["handle"] for item in found]
        variants = expect(shop.buyer.get(f"/v1/products/{row['Handle']}"))["variants"]
        lines += [{"sku": variant["sku"], "quantity": 1} for variant in variants]
    assert len(lines) == 22

    total = sum(int(row["Variant Price"]) * 100 for row in rows)
    shop.wait_for_status(shop.place_order(lines, expected_total=total), "paid")
