#include "services/cart/appraise.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

QuoteRequest *quote_request_of(const Cart *cart)
{
    QuoteRequest *request = quote_request_new();
    request->coupon = cart->coupon;
    request->shipping_method = cart->shipping_method;
    request->country = cart->country;
    for (size_t i = 0; i < cart->n_lines; i++)
        APPEND(request, lines, cart->lines[i]->line);
    return request;
}

static CartFlag *flag(const char *code, const char *detail)
{
    CartFlag *result = cart_flag_new();
    result->code = code;
    result->detail = detail;
    return result;
}

/* "/lines/3/sku" is "/sku". */
static const char *field_of_line(const Problem *refusal)
{
    const char *pointer = refusal->errors->pointer;
    return g_str_has_prefix(pointer, "/lines/") ? strchr(pointer + strlen("/lines/"), '/')
                                                : pointer;
}

bool is_about_quantity(const Problem *refusal)
{
    return refusal && refusal->n_errors && text_equal(field_of_line(refusal), "/quantity");
}

static CartFlag *flag_unpriced(const Problem *refusal)
{
    const char *detail = refusal->errors->detail;
    if (text_equal(field_of_line(refusal), "/sku"))
        return flag("not_for_sale", detail);
    return flag(is_about_quantity(refusal) ? "invalid_quantity" : "invalid_options", detail);
}

/* Lines of one SKU draw on the same stock, whatever their options. */
static void flag_shortages(const StoredCart *stored)
{
    const Cart *cart = stored->cart;
    g_autoptr(GHashTable) demand = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < cart->n_lines; i++) {
        const Line *line = cart->lines[i]->line;
        size_t so_far = GPOINTER_TO_SIZE(g_hash_table_lookup(demand, line->sku));
        g_hash_table_insert(demand, (void *)line->sku, GSIZE_TO_POINTER(so_far + line->quantity));
    }
    for (size_t i = 0; i < cart->n_lines; i++) {
        CartLine *line = cart->lines[i];
        int64_t available = MAX(stored->stock[i], 0);
        int64_t wanted = (int64_t)GPOINTER_TO_SIZE(g_hash_table_lookup(demand, line->line->sku));
        if (line->flag || wanted <= available)
            continue;
        line->flag = flag("out_of_stock", text_format("The stock is %" PRId64 ".", available));
        cart_flag_set_available(line->flag, available);
    }
}

static bool can_be_ordered(const Cart *cart)
{
    for (size_t i = 0; i < cart->n_lines; i++) {
        if (cart->lines[i]->flag)
            return false;
    }
    return cart->n_lines > 0 && cart->n_flags == 0;
}

PriceRefusals appraise(const StoredCart *stored, const PriceContext *context)
{
    Cart *cart = stored->cart;
    Priced priced;
    PriceRefusals refusals = price_available(context, quote_request_of(cart), &priced);
    cart->quote = priced.quote;

    int64_t quoted = 0;
    for (size_t i = 0; i < cart->n_lines; i++) {
        if (refusals.lines[i])
            cart->lines[i]->flag = flag_unpriced(refusals.lines[i]);
        else
            cart_line_set_quote_line(cart->lines[i], quoted++);
    }
    flag_shortages(stored);
    if (refusals.coupon)
        APPEND(cart, flags, flag("coupon_unavailable", refusals.coupon->errors->detail));
    if (refusals.shipping)
        APPEND(cart, flags, flag("shipping_unavailable", refusals.shipping->errors->detail));
    cart->can_be_ordered = can_be_ordered(cart);
    return refusals;
}

const Problem *refusal_of_line(const QuoteRequest *request, const PriceContext *context)
{
    Priced priced;
    const Problem *refusal = price_available(context, request, &priced).lines[0];
    if (!refusal)
        return NULL;
    return problem_in_field(field_of_line(refusal), "%s", refusal->errors->detail);
}
