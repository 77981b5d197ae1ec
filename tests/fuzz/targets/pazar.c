/* The files that the pazar tool reads. */
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/codec/decimal.h"
#include "tests/fuzz/rig/target.h"
#include "tools/pazar/catalog/goods.h"
#include "tools/pazar/catalog/html.h"
#include "tools/pazar/catalog/numbers.h"
#include "tools/pazar/manifest.h"
#include "tools/pazar/rehearse/script.h"

FUZZ(catalog_file,
     "sku;title;price;stock;handle;tax_rate;weight;tags;published;image\n"
     "A;Mug;1.234,50 TL;3;mug;%20;250;\"a, b\";yes;https://shop.example/a.png\n"
     "B;Mug;12,5;unlimited;mug;;;;;\n",
     "Handle,Title,Body (HTML),Status,Option1 Name,Option1 Value,Variant SKU,Variant Price,"
     "Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Image Src\n"
     "mug,Mug,<p>Big</p>,active,Size,L,A,12.50,shopify,3,deny,https://shop.example/a.png\n"
     "mug,,,,,M,,9,,,continue,\n",
     "\xef\xbb\xbfsku\ttitle\tprice\tstock\r\nA\tKupa\t5\t1\r\n", "\xff\xfes")
{
    Goods goods = {0};
    if (goods_read(input, (FileOptions){0}, &goods))
        return;
    for (size_t i = 0; i < goods.n_skus; i++)
        REQUIRE(*goods.prices[i]->sku && goods.prices[i]->price >= 0);
}

FUZZ(number, "12,50|1.250 TL", "|$1,234.50", "|%20", "1.5|1 234.5")
{
    NumberStyle style = {0};
    number_observe(&style, as_utf8(take_until(&input, "|")));
    const char *text = as_utf8(input);
    number_observe(&style, text);

    Number number;
    Number again;
    if (number_read(&style, text, 2, &number))
        return;
    const char *exported = decimal_format(number.scaled, 2);
    REQUIRE(!number_read(&(NumberStyle){.given_mark = '.'}, exported, 2, &again));
    REQUIRE(again.scaled == number.scaled);
}

FUZZ(html, "<p class='a>'>A&amp;B&#x131;&#305;&nbsp;<br/><!-- c --><script>d</script><li>e</p>")
{
    REQUIRE(g_utf8_validate(html_to_text(as_utf8(input)), -1, NULL));
}

FUZZ(manifest, "[service]\nname=order\nversion=1.0.0\nstores=postgres;redis\nroutes=/v1/orders\n")
{
    Manifest manifest;
    if (manifest_parse(as_utf8(input), "manifest.ini", "order", &manifest))
        return;
    /* Routes are written into the gateway's configuration. */
    for (char **route = manifest.routes; *route; route++)
        REQUIRE(**route == '/' && !strpbrk(*route, " \n;{}"));
}

FUZZ(access_log, "{\"time\": \"2027-01-31T20:59:59+03:00\", \"method\": \"GET\","
                 " \"path\": \"/v1/quote?sku=A\", \"status\": 200}\n"
                 "{\"time\": \"2027-01-31T20:59:58+03:00\", \"method\": \"POST\","
                 " \"path\": \"/v1/orders\", \"status\": 201}\n")
{
    int file = memfd_create("log", 0);
    REQUIRE(write(file, input.data, input.length) == (ssize_t)input.length);
    Script script;
    const Problem *problem = script_from_log(text_format("/proc/self/fd/%d", file), &script);
    close(file);

    /* A log must not make a rehearsal send anything but reads. */
    for (size_t i = 0; !problem && i < script.n_cues; i++) {
        const char *request = script.cues[i].request;
        REQUIRE(!request ||
                (g_str_has_prefix(request, "GET /") && !strstr(request, "\r\n\r\n")[4]));
        REQUIRE(script.cues[i].at >= 0 && script.cues[i].at < script.seconds);
    }
}
