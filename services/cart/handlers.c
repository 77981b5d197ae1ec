#include "services/cart/handlers.h"

#include "services/cart/appraise.h"
#include "services/cart/known_lines.h"
#include "services/cart/rules.h"

static const Problem *identify(const Request *request, CartAccess *access)
{
    access->id = request_parameter(request, "id");
    return session_find(request_bearer(request), &access->session);
}

static const Problem *price_cart(CartAccess access, const StoredCart *stored,
                                 PriceRefusals *refusals)
{
    PriceContext context;
    const Problem *problem = rules_for(quote_request_of(stored->cart), access.session, &context);
    if (!problem)
        *refusals = appraise(stored, &context);
    return problem;
}

static const Problem *reply_priced(Request *request, CartAccess access, const StoredCart *stored)
{
    PriceRefusals refusals;
    const Problem *problem = price_cart(access, stored, &refusals);
    if (problem)
        return problem;

    reply_header(request, "Cache-Control", "no-store");
    return reply(request, stored->cart);
}

const Problem *create_cart(Request *request)
{
    CartAccess access = {.id = cart_id_new()};
    StoredCart stored;
    const Problem *problem = session_find(request_bearer(request), &access.session);
    if (!problem)
        problem = carts_create(access, &stored);
    return problem ? problem : reply_priced(request, access, &stored);
}

static const Problem *read_cart(const Request *request, CartAccess *access, StoredCart *stored)
{
    const Problem *problem = identify(request, access);
    return problem ? problem : carts_read(*access, stored);
}

const Problem *show_cart(Request *request)
{
    CartAccess access;
    StoredCart stored;
    const Problem *problem = read_cart(request, &access, &stored);
    return problem ? problem : reply_priced(request, access, &stored);
}

/* Refuses only what is being chosen. An earlier choice that it upsets is flagged instead. */
static const Problem *try_choices(CartAccess access, const StoredCart *stored,
                                  const CartChoices *choices)
{
    if (choices->has_coupon)
        stored->cart->coupon = choices->coupon;
    if (choices->has_shipping_method)
        stored->cart->shipping_method = choices->shipping_method;
    if (choices->has_country)
        stored->cart->country = choices->country;

    PriceRefusals refusals;
    const Problem *problem = price_cart(access, stored, &refusals);
    if (problem)
        return problem;
    if (choices->has_shipping_method && choices->shipping_method[0] && refusals.shipping)
        return refusals.shipping;
    return choices->has_coupon ? refusals.coupon : NULL;
}

const Problem *choose_for_cart(Request *request)
{
    CartAccess access;
    StoredCart stored;
    const Problem *problem = read_cart(request, &access, &stored);
    if (!problem)
        problem = try_choices(access, &stored, request->input);
    if (!problem)
        problem = carts_choose(access, request->input, &stored);
    return problem ? problem : reply_priced(request, access, &stored);
}

static const Problem *try_line(CartAccess access, Line *line)
{
    QuoteRequest *alone = quote_request_new();
    APPEND(alone, lines, line);
    PriceContext context;
    const Problem *problem = rules_for(alone, access.session, &context);
    return problem ? problem : refusal_of_line(alone, &context);
}

/* Only a refusal is worth a trip to check the rules: a line let in by an old rule gets flagged. */
static const Problem *try_new_line(CartAccess access, Line *line)
{
    if (!try_line(access, line))
        return NULL;
    const Problem *problem = rules_refresh();
    return problem ? problem : try_line(access, line);
}

const Problem *add_line(Request *request)
{
    CartAccess access;
    const Problem *problem = identify(request, &access);
    if (problem)
        return problem;

    /* A quantity that is too small for a line may still top one up. */
    const Problem *refusal = try_new_line(access, request->input);
    if (refusal && !is_about_quantity(refusal))
        return refusal;

    StoredCart stored;
    problem = carts_add(access, request->input, refusal, &stored);
    return problem ? problem : reply_priced(request, access, &stored);
}

static const Problem *try_quantity(CartAccess access, const Line *line, int64_t quantity)
{
    Line changed = *line;
    changed.quantity = quantity;
    const Problem *refusal = try_line(access, &changed);
    return is_about_quantity(refusal) ? refusal : NULL;
}

static const Line *line_in(const Cart *cart, const char *line_id)
{
    for (size_t i = 0; i < cart->n_lines; i++) {
        if (text_equal(cart->lines[i]->id, line_id))
            return cart->lines[i]->line;
    }
    return NULL;
}

/* A refusal always comes from the cart's own line, so it says nothing of other carts. */
static const Problem *check_quantity(CartAccess access, const char *line_id, int64_t quantity)
{
    const Line *line = recall_line(line_id);
    if (line && !try_quantity(access, line, quantity))
        return NULL;

    StoredCart stored;
    const Problem *problem = carts_read(access, &stored);
    if (problem)
        return problem;

    line = line_in(stored.cart, line_id);
    if (!line)
        return problem_not_found("line");
    remember_line(line_id, line);
    return try_quantity(access, line, quantity);
}

const Problem *change_quantity(Request *request)
{
    const char *line_id = request_parameter(request, "line");
    const CartQuantity *wanted = request->input;
    CartAccess access;
    StoredCart stored;
    const Problem *problem = identify(request, &access);
    if (!problem)
        problem = check_quantity(access, line_id, wanted->quantity);
    if (!problem)
        problem = carts_set_quantity(access, line_id, wanted->quantity, &stored);
    return problem ? problem : reply_priced(request, access, &stored);
}

const Problem *remove_line(Request *request)
{
    CartAccess access;
    StoredCart stored;
    const Problem *problem = identify(request, &access);
    if (!problem)
        problem = carts_set_quantity(access, request_parameter(request, "line"), 0, &stored);
    return problem ? problem : reply_priced(request, access, &stored);
}

const Problem *merge_cart(Request *request)
{
    CartAccess access = {.id = request_parameter(request, "id")};
    StoredCart stored;
    const Problem *problem = session_require(request_bearer(request), &access.session);
    if (!problem)
        problem = carts_merge(access, &stored);
    return problem ? problem : reply_priced(request, access, &stored);
}
