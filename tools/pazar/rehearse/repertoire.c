#include "tools/pazar/rehearse/repertoire.h"

#include "common/base/buffer.h"
#include "common/base/secret.h"
#include "tools/pazar/calls.h"
#include "tools/pazar/catalog/admin.h"
#include "tools/pazar/print.h"
#include "tools/pazar/rehearse/wares.h"

enum {
    CARTS = 100,
    ONE_COLD_IN = 20,
};

static void offer(Repertoire *repertoire, Errand errand, bool is_hot, const char *text)
{
    Texts *texts = is_hot ? &repertoire->of[errand].hot : &repertoire->of[errand].cold;
    if (!texts_have(texts->items, texts->n_items, text))
        APPEND(texts, items, text);
}

static void offer_read(Repertoire *repertoire, Errand errand, bool is_hot, const char *path)
{
    offer(repertoire, errand, is_hot, request_text("GET", path, NULL, NULL));
}

static const char *body_of(const json_t *value)
{
    return text_from(json_bytes(value));
}

static void add_quotes(Repertoire *repertoire, const Wares *wares)
{
    for (const Ware *ware = wares->items; ware < wares->items + wares->n_items; ware++) {
        for (size_t i = 0; i < ware->n_quotes; i++)
            offer_read(repertoire, ERRAND_QUOTE, ware->is_hot, ware->quotes[i]);
        if (ware->is_hot)
            APPEND(&repertoire->hot_skus, items, ware->sku);
    }
}

static bool sells_any(const json_t *product, const Texts *skus)
{
    const json_t *own = json_object_get(product, "skus");
    for (size_t i = 0; i < json_array_size(own); i++)
        if (texts_have(skus->items, skus->n_items, json_string_value(json_array_get(own, i))))
            return true;
    return false;
}

static const Problem *add_catalog(Repertoire *repertoire)
{
    json_t *page;
    const Problem *problem = gateway_call("GET", "/admin/v1/products?limit=1000", NULL, &page);
    const json_t *products = problem ? NULL : json_object_get(page, "items");
    for (size_t i = 0; i < json_array_size(products); i++) {
        const json_t *product = json_array_get(products, i);
        if (json_is_true(json_object_get(product, "hidden")))
            continue;
        bool is_hot = sells_any(product, &repertoire->hot_skus);
        const char *category = text_for_url(json_text(product, "category"));
        offer_read(repertoire, ERRAND_PRODUCT, is_hot,
                   text_format("/v1/products/%s", text_for_url(json_text(product, "handle"))));
        offer_read(repertoire, ERRAND_LISTING, is_hot,
                   *category ? text_format("/v1/products?category=%s", category) : "/v1/products");
    }
    return problem;
}

/* A SKU that no product lists is browsed by its price sheet. */
static const Problem *add_browsing(Repertoire *repertoire)
{
    const Problem *problem = stack_runs("catalog") ? add_catalog(repertoire) : NULL;
    const Texts *skus = &repertoire->hot_skus;
    if (repertoire->of[ERRAND_PRODUCT].hot.n_items == 0) {
        for (size_t i = 0; i < skus->n_items; i++)
            offer_read(repertoire, ERRAND_PRODUCT, true,
                       text_format("/v1/prices/%s", text_for_url(skus->items[i])));
    }
    offer_read(repertoire, ERRAND_SHOP, true, "/v1/shipping-methods");
    if (stack_runs("payment"))
        offer_read(repertoire, ERRAND_SHOP, true, "/v1/shop");
    return problem;
}

/* Cart refuses a line that is sold out, and such a cart is left out. */
static const Problem *add_cart(Repertoire *repertoire, const Ware *ware)
{
    json_t *cart;
    const Problem *problem = gateway_call("POST", "/v1/carts", json_object(), &cart);
    if (problem)
        return problem;
    const char *path = text_format("/v1/carts/%s", json_text(cart, "id"));
    problem = gateway_call("POST", text_format("%s/lines", path), ware->line, &cart);
    if (problem)
        return problem_is_transient(problem) ? problem : NULL;

    offer_read(repertoire, ERRAND_READ_CART, true, path);
    const json_t *line = json_array_get(json_object_get(cart, "lines"), 0);
    const char *line_path = text_format("%s/lines/%s", path, json_text(line, "id"));
    json_int_t quantities[] = {json_integer_value(json_object_get(line, "quantity")),
                               ware->other_quantity};
    for (size_t i = 0; i < COUNT_OF(quantities); i++) {
        const char *body = body_of(json_pack("{s:I}", "quantity", quantities[i]));
        offer(repertoire, ERRAND_EDIT_CART, true, request_text("PATCH", line_path, NULL, body));
    }
    return NULL;
}

static const Problem *add_carts(Repertoire *repertoire, const Wares *wares)
{
    offer(repertoire, ERRAND_NEW_CART, true, request_text("POST", "/v1/carts", NULL, "{}"));
    const Problem *problem = NULL;
    for (size_t i = 0; !problem && i < CARTS; i++)
        problem = add_cart(repertoire, &wares->items[i % wares->n_hot]);
    return problem;
}

static const Problem *add_session(Repertoire *repertoire, const Wares *wares)
{
    json_t *credentials =
        json_pack("{s:s, s:s}", "email", text_format("rehearsal-%s@example.com", id_new()),
                  "password", scope_own(g_uuid_string_random(), g_free));
    json_t *session = NULL;
    const Problem *problem = gateway_call("POST", "/v1/customers", credentials, NULL);
    if (!problem)
        problem = gateway_call("POST", "/v1/sessions", credentials, &session);
    for (size_t i = 0; !problem && i < wares->n_hot; i++)
        offer(repertoire, ERRAND_SESSION, true,
              request_text("GET", wares->items[i].quotes[0], json_text(session, "token"), NULL));
    return problem;
}

static const Problem *add_checkout(Repertoire *repertoire, const Casting *casting, const Ware *ware)
{
    json_t *level;
    const Problem *problem = gateway_call(
        "GET", text_format("/admin/v1/stock/%s", text_for_url(ware->sku)), NULL, &level);
    if (problem)
        return problem_is_transient(problem) ? problem : NULL;
    bool is_stocked = json_is_true(json_object_get(level, "tracked"));
    json_int_t available = json_integer_value(json_object_get(level, "available"));
    if (is_stocked && (!casting->uses_stock || available < 1))
        return NULL;

    json_t *quote;
    json_t *wanted = json_pack("{s:[O], s:s}", "lines", ware->line, "country", casting->country);
    problem = gateway_call("POST", "/v1/quotes", wanted, &quote);
    if (problem)
        return problem_failed("%s cannot be ordered to %s; see --country. %s", ware->sku,
                              casting->country, problem->detail);

    json_t *checkout = json_pack("{s:[O], s:s, s:O, s:{s:s, s:s, s:s, s:s, s:s}}", "lines",
                                 ware->line, "payment_method", "pm_card_visa", "expected_total",
                                 json_object_get(quote, "total"), "shipping_address", "name",
                                 "Rehearsal", "line1", "Do not ship", "city", "Rehearsal",
                                 "postal_code", "34000", "country", casting->country);
    offer(repertoire, ERRAND_CHECKOUT, true, body_of(checkout) + 1);
    if (is_stocked)
        APPEND(&repertoire->stocked_skus, items, ware->sku);
    return NULL;
}

static const Problem *add_checkouts(Repertoire *repertoire, const Casting *casting,
                                    const Wares *wares)
{
    const Problem *problem = NULL;
    for (size_t i = 0; !problem && i < wares->n_hot; i++)
        problem = add_checkout(repertoire, casting, &wares->items[i]);
    if (problem || repertoire->of[ERRAND_CHECKOUT].hot.n_items > 0)
        return problem;
    if (casting->uses_stock)
        return problem_failed("None of the rehearsal's SKUs is in stock.");
    return problem_failed("Orders would use up stock, as none of the rehearsal's SKUs is made to "
                          "order. Allow that with --use-stock, or give --no-orders.");
}

const Problem *repertoire_prepare(const Casting *casting, Repertoire *repertoire)
{
    *repertoire = (Repertoire){0};
    Wares wares;
    const Problem *problem = wares_find(casting->skus, &wares);
    if (problem)
        return problem;

    add_quotes(repertoire, &wares);
    problem = add_browsing(repertoire);
    if (!problem && casting->places_orders)
        problem = add_checkouts(repertoire, casting, &wares);
    if (!problem && stack_runs("cart"))
        problem = add_carts(repertoire, &wares);
    if (!problem && casting->signs_in && stack_runs("customer"))
        problem = add_session(repertoire, &wares);
    return problem;
}

const char *repertoire_pick(const Repertoire *repertoire, Errand errand, int64_t number)
{
    /* Fibonacci hashing, so that the choice does not fall in step with the script's cycle. */
    uint64_t dice = ((uint64_t)number * UINT64_C(0x9E3779B97F4A7C15)) >> 32;
    const Choices *choices = &repertoire->of[errand];
    bool is_cold = choices->cold.n_items && (!choices->hot.n_items || dice % ONE_COLD_IN == 0);
    const Texts *texts = is_cold ? &choices->cold : &choices->hot;
    return texts->n_items ? texts->items[dice / ONE_COLD_IN % texts->n_items] : NULL;
}

const char *texts_joined(const Texts *texts)
{
    Buffer joined = {0};
    for (size_t i = 0; i < texts->n_items; i++)
        buffer_add_format(&joined, "%s%s", i ? ", " : "", texts->items[i]);
    return buffer_text(&joined);
}
