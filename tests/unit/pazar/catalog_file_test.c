#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <string.h>

#include "common/codec/codec.h"
#include "common/service/shop.h"
#include "tools/pazar/catalog/goods.h"
#include "tools/pazar/catalog/html.h"

#define HEADER "sku;title;price;stock\n"
#define SHOPIFY                                                                                    \
    "Handle,Title,Body (HTML),Status,Option1 Name,Option1 Value,Variant SKU,Variant Price,"        \
    "Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Image Src\n"

static Goods read_with(const char *file, FileOptions options)
{
    Goods goods = {0};
    const Problem *problem = goods_read(bytes_of(file), options, &goods);
    assert_string_equal(problem ? problem->detail : "", "");
    return goods;
}

static Goods read_text(const char *file)
{
    return read_with(file, (FileOptions){0});
}

static void assert_refused(const char *file, const char *cause)
{
    const Problem *problem = goods_read(bytes_of(file), (FileOptions){0}, &(Goods){0});
    const char *said = problem ? problem->detail : "nothing";
    if (!strstr(said, cause))
        fail_msg("%s\nsaid %s, not %s", file, said, cause);
}

static const char *priced(const char *price)
{
    return text_format(HEADER "A;Mug;%s;1\n", price);
}

static const char *json_of(const void *message)
{
    return g_strdelimit(text_from(codec_to_json(message)), "\"", '\'');
}

static void prices_are_read_as_merchants_write_them(void **state)
{
    (void)state;
    static const char *const spellings[] = {
        "1234.5",   "1234,50",   "1.234,50",  "1,234.50", "1 234,5",   "1\u00A0234,50",
        "1'234.50", "₺1.234,50", "1234,5 TL", "$1,234.5", "01234.500", "1.2345E+03",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        assert_int_equal(read_text(priced(spellings[i])).prices[0]->price, 123450);
    assert_int_equal(read_text(priced("1.234.567")).prices[0]->price, 123456700);
    assert_int_equal(read_text(priced("0,500")).prices[0]->price, 50);
}

static void doubtful_prices_are_refused(void **state)
{
    (void)state;
    assert_refused(priced("1.234"), "row 2: price \"1.234\" is ambiguous");
    assert_refused(priced("1,250"), "is ambiguous");
    assert_refused(priced("12.3456"), "has more than 2 decimals");
    assert_refused(priced("-5"), "is negative");
    assert_refused(priced("99999999999999999999"), "is too large");
    assert_refused(priced(""), "price is empty");
    static const char *const nonsense[] = {"12.34.5", "1 2", "10-20", "5k", "(5)", "5%", "n/a"};
    for (size_t i = 0; i < COUNT_OF(nonsense); i++)
        assert_refused(priced(nonsense[i]), "is not a number");
    assert_refused(HEADER "A;Mug;$5;1\nB;Cup;€5;1\n", "row 3: price \"€5\" is in another currency");
}

static void the_rest_of_the_file_or_an_option_settles_a_mark(void **state)
{
    (void)state;
    Goods goods = read_text(HEADER "A;Mug;1.250;2.000\nB;Cup;12,50;1\n");
    assert_int_equal(goods.prices[0]->price, 125000);
    assert_int_equal(goods.levels[0]->setting->on_hand, 2000);
    assert_refused(HEADER "A;Mug;12.50;2.000\n", "stock \"2.000\" is ambiguous");
    goods = read_with(priced("1.250"), (FileOptions){.decimal_mark = '.'});
    assert_int_equal(goods.prices[0]->price, 125);
}

static void the_currency_sets_the_decimals(void **state)
{
    (void)state;
    shop.currency = "JPY";
    assert_int_equal(read_text(priced("1200")).prices[0]->price, 1200);
    assert_refused(priced("12.5"), "is not a whole number");
    shop.currency = "TRY";
}

static void the_layout_may_be_a_spreadsheets(void **state)
{
    (void)state;
    Goods goods = read_text("\uFEFF\"Fiyatlar\" 2027\r\n\r\n STOCK \tTİTLE\tNote\tSku\tPrice\r\n"
                            "\t\t\t\t\r\n3\t\"Big\nmug\"\tx\t007 \t2,5\r\n");
    assert_int_equal(goods.n_skus, 1);
    assert_int_equal(goods.sku_rows[0]->number, 5);
    assert_string_equal(json_of(goods.prices[0]), "{'sku':'007','price':250,'title':'Big mug'}");
    assert_string_equal(goods.notes[0], "The column \"Note\" is ignored.");
}

static void another_encoding_must_be_named(void **state)
{
    (void)state;
    const char *file = HEADER "A;Mug;1;1\nB;I\xFE\xFDk;1;1\n";
    assert_refused(file, "row 3: The text has a byte that does not belong in the encoding UTF-8");
    Goods goods = read_with(file, (FileOptions){.encoding = "windows-1254"});
    assert_string_equal(goods.prices[1]->title, "Işık");
    goods = read_with(HEADER "B;Işık;1;1\n", (FileOptions){.encoding = "windows-1254"});
    assert_string_equal(goods.prices[0]->title, "Işık");
}

static void a_bad_byte_is_named_by_its_row_and_not_its_line(void **state)
{
    (void)state;
    assert_refused(HEADER "A;\"Big\nblue\nmug\";1;1\n\xFE;Cup;1;1\n", "row 3: The text has a byte");
    assert_refused(HEADER "A;\"Big\nmug \xFE\";1;1\n", "row 2: The text has a byte");
    assert_refused("sku;title;price;stock\rA;Mug;1;1\rB;\xFE;1;1\r", "row 3: The text has a byte");
    assert_refused("Liste\n\xFEubat\n" HEADER, "row 2: The text has a byte");
}

static void a_price_split_at_its_comma_is_not_taken_for_the_stock(void **state)
{
    (void)state;
    assert_refused("sku,title,price,stock,description\nA,Mug,12,50,3,\nB,Cup,4,2,\n",
                   "row 2: It has one cell more than the header");
    assert_refused("sku,title,price,stock,description\nA,Mug,12,50,3,\nB,Cup,4,25,2,\n,,,,,\n",
                   "row 2: It has one cell more than the header");
    Goods goods = read_text("sku,title,price,stock,tax_rate\nA,Mug,12,50,20,\nB,Cup,4.5,2,20,\n");
    assert_int_equal(goods.levels[0]->setting->on_hand, 50);
    assert_int_equal(read_text("sku,title,price,stock\nA,Mug,12,50,\nB,Cup,4,2\n").n_skus, 2);
}

static void every_bad_row_is_named(void **state)
{
    (void)state;
    assert_refused(HEADER "A;Mug;1;1\nA;Cup;1;1\nB;;1;1\nC;Jug;1;1,5\n",
                   "row 3: sku \"A\" is a duplicate of row 2.\nrow 4: title is empty.\n"
                   "row 5: stock \"1,5\" is not a whole number.");
    assert_refused("sku,title,price,stock\nA,Mug,12,50,3\n", "row 2: It has 5 cells");
    assert_refused(HEADER "8,69E+12;Mug;1;1\n", "was rounded by a spreadsheet");
    assert_refused("sku,title,price\n", "row 1: The header has no column \"stock\"");
}

static void shopify_variants_and_images_make_one_product(void **state)
{
    (void)state;
    Goods goods =
        read_text(SHOPIFY "top,Top,<p>Soft &amp; warm</p>,active,Size,Küçük,,5,shopify,"
                          "-2,deny,https://a.example/1.jpg\n"
                          "hat,Hat,,draft,Title,Default Title,'007,9,shopify,0,continue,\n"
                          "top,,,,,Large,TOP-L,6,shopify,4,deny,\n"
                          "top,,,,,,,,,,,https://a.example/2.jpg\n");
    assert_int_equal(goods.n_products, 2);
    assert_string_equal(
        json_of(goods.products[0]->product),
        "{'title':'Top','skus':['top-kucuk','TOP-L'],'description':'Soft & warm','tags':[],"
        "'images':['https://a.example/1.jpg','https://a.example/2.jpg'],"
        "'attributes':{'top-kucuk':{'Size':'Küçük'},'TOP-L':{'Size':'Large'}}}");
    assert_true(goods.products[1]->product->hidden);
    assert_string_equal(goods.prices[1]->title, "Top - Large");
    assert_string_equal(json_of(goods.levels[0]), "{'sku':'top-kucuk','on_hand':0}");
    assert_string_equal(json_of(goods.levels[2]), "{'sku':'007','tracked':false}");
}

static void html_becomes_text(void **state)
{
    (void)state;
    assert_string_equal(html_to_text("<ul><li>a <b>b</b></li>\n<LI>1 < 2&#33; &x;</ul><!-- c -->"
                                     "<script>alert(1)</script><p>&lt;i&gt;<br"),
                        "a b\n1 < 2! &x;\n<i>");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prices_are_read_as_merchants_write_them),
        cmocka_unit_test(doubtful_prices_are_refused),
        cmocka_unit_test(the_rest_of_the_file_or_an_option_settles_a_mark),
        cmocka_unit_test(the_currency_sets_the_decimals),
        cmocka_unit_test(the_layout_may_be_a_spreadsheets),
        cmocka_unit_test(another_encoding_must_be_named),
        cmocka_unit_test(a_bad_byte_is_named_by_its_row_and_not_its_line),
        cmocka_unit_test(a_price_split_at_its_comma_is_not_taken_for_the_stock),
        cmocka_unit_test(every_bad_row_is_named),
        cmocka_unit_test(shopify_variants_and_images_make_one_product),
        cmocka_unit_test(html_becomes_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
