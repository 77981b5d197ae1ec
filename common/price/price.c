#include "common/price/price.h"

#include <inttypes.h>

#include "common/price/line.h"
#include "common/price/money.h"
#include "common/price/shipping.h"
#include "common/service/shop.h"

enum {
    MOST_LINES_NAMED = 20
};

static void note_applied(Quote *quote, AppliedKind kind, const char *id, int64_t amount)
{
    for (size_t i = 0; i < quote->n_applied; i++) {
        if (quote->applied[i]->kind == kind && text_equal(quote->applied[i]->id, id)) {
            quote->applied[i]->amount += amount;
            return;
        }
    }
    AppliedRule *applied = applied_rule_new();
    applied->kind = kind;
    applied->id = id;
    applied->amount = amount;
    APPEND(quote, applied, applied);
}

static const Problem *add_line(const PriceContext *context, const QuoteRequest *request,
                               size_t position, Priced *priced)
{
    Quote *quote = priced->quote;
    QuoteLine *line = quote_line_new();
    line->line = request->lines[position];
    const Problem *problem =
        price_line(context, MAX_AMOUNT - quote->subtotal, line, &priced->valid_until);
    if (problem)
        return problem_in_field(text_format("/lines/%zu%s", position, problem->errors->pointer),
                                "%s", problem->errors->detail);

    APPEND(quote, lines, line);
    quote->subtotal += line->subtotal;
    quote->discount += line->discount;
    if (!text_is_empty(line->price_list))
        note_applied(quote, APPLIED_KIND_PRICE_LIST, line->price_list, 0);
    if (!text_is_empty(line->campaign))
        note_applied(quote, APPLIED_KIND_CAMPAIGN, line->campaign, line->discount);
    return NULL;
}

static const Problem *refuse_coupon(const char *reason)
{
    Problem *problem = problem_new(409, "coupon_unavailable", "%s", reason);
    problem_add_field(problem, "/coupon", reason);
    return problem;
}

static const Problem *check_coupon(const Coupon *coupon, Time now, int64_t goods)
{
    if (now < coupon->starts_at)
        return refuse_coupon("The coupon is not valid yet.");
    if (coupon->ends_at && now >= coupon->ends_at)
        return refuse_coupon("The coupon has expired.");
    if (goods < coupon->min_spend)
        return refuse_coupon(text_format("The coupon needs goods of %s %s or more.",
                                         shop_format_amount(coupon->min_spend), shop.currency));
    return NULL;
}

static void share_discount(Quote *quote, int64_t discount)
{
    int64_t *weights = NEW_ARRAY(int64_t, quote->n_lines);
    for (size_t i = 0; i < quote->n_lines; i++)
        weights[i] = quote->lines[i]->subtotal - quote->lines[i]->discount;

    const int64_t *shares = money_share(discount, weights, quote->n_lines);
    for (size_t i = 0; i < quote->n_lines; i++)
        quote->lines[i]->discount += shares[i];
    quote->discount += discount;
}

static const Problem *apply_coupon(const PriceContext *context, const char *typed, Priced *priced)
{
    const char *code = text_is_empty(typed) ? "" : text_fold(typed);
    if (text_is_empty(code))
        return NULL;

    const PriceRule *rule = context->lookup(context->source, coupon_key(typed));
    if (!rule || rule->body_case != PRICE_RULE__BODY_COUPON)
        return refuse_coupon("There is no such coupon.");

    const Coupon *coupon = rule->coupon;
    Time boundary = context->now < coupon->starts_at ? coupon->starts_at : coupon->ends_at;
    if (boundary > context->now && boundary < priced->valid_until)
        priced->valid_until = boundary;

    Quote *quote = priced->quote;
    int64_t goods = quote->subtotal - quote->discount;
    const Problem *problem = check_coupon(coupon, context->now, goods);
    if (problem)
        return problem;

    int64_t discount = coupon->has_percent ? money_percent(goods, coupon->percent) : coupon->amount;
    if (discount > goods)
        discount = goods;
    share_discount(quote, discount);
    note_applied(quote, APPLIED_KIND_COUPON, code, discount);
    quote->coupon = code;
    priced->coupon = coupon;
    return NULL;
}

static int64_t tax_on(int64_t amount, int64_t rate)
{
    return shop.prices_include_tax ? money_tax_within(amount, rate) : money_percent(amount, rate);
}

static const Problem *add_shipping(const PriceContext *context, const QuoteRequest *request,
                                   Priced *priced)
{
    Quote *quote = priced->quote;
    const char *id = text_or(request->shipping_method, STANDARD_SHIPPING);
    const ShippingMethods *methods =
        shipping_methods_of(context->lookup(context->source, SHIPPING_KEY));
    const ShippingMethod *method = shipping_method_named(methods, id);
    if (!method)
        return problem_in_field("/shipping_method", "There is no shipping method \"%s\".", id);

    int64_t grams = 0;
    int64_t highest_rate = 0;
    for (size_t i = 0; i < quote->n_lines; i++) {
        grams += quote->lines[i]->weight_grams;
        if (quote->lines[i]->tax_rate > highest_rate)
            highest_rate = quote->lines[i]->tax_rate;
    }

    int64_t price = 0;
    if (quote->n_lines > 0 && !shipping_price(method, request->country, grams, &price))
        return problem_in_field("/shipping_method", "\"%s\" does not take %" PRId64 " g to %s.", id,
                                grams, text_or(request->country, "any country"));

    quote->shipping_method = id;
    if (price == 0)
        return NULL;

    if (method->has_free_from && quote->subtotal - quote->discount >= method->free_from) {
        note_applied(quote, APPLIED_KIND_FREE_SHIPPING, id, price);
    } else if (priced->coupon && priced->coupon->free_shipping) {
        note_applied(quote, APPLIED_KIND_COUPON, quote->coupon, price);
    } else {
        quote->shipping = price;
        quote->shipping_tax = tax_on(price, method->has_tax_rate ? method->tax_rate : highest_rate);
    }
    return NULL;
}

static void add_up(Quote *quote)
{
    bool adds_tax = !shop.prices_include_tax;
    quote->tax = quote->shipping_tax;
    quote->total = quote->shipping + (adds_tax ? quote->shipping_tax : 0);
    for (size_t i = 0; i < quote->n_lines; i++) {
        QuoteLine *line = quote->lines[i];
        int64_t discounted = line->subtotal - line->discount;
        line->tax = tax_on(discounted, line->tax_rate);
        line->total = discounted + (adds_tax ? line->tax : 0);
        quote->tax += line->tax;
        quote->total += line->total;
    }
}

PriceRefusals price_available(const PriceContext *context, const QuoteRequest *request,
                              Priced *priced)
{
    *priced = (Priced){.quote = quote_new(), .valid_until = FOR_EVER};
    priced->quote->currency = text_or(shop.currency, "");

    PriceRefusals refusals = {.lines = NEW_ARRAY(const Problem *, request->n_lines)};
    for (size_t i = 0; i < request->n_lines; i++)
        refusals.lines[i] = add_line(context, request, i, priced);
    refusals.coupon = apply_coupon(context, request->coupon, priced);
    refusals.shipping = add_shipping(context, request, priced);
    add_up(priced->quote);
    return refusals;
}

static const Problem *refuse_lines(const Problem *const *refusals, size_t count)
{
    Problem *all = NULL;
    for (size_t i = 0; i < count; i++) {
        if (!refusals[i])
            continue;
        if (!all)
            all = problem_copy(refusals[i]);
        else if (all->n_errors < MOST_LINES_NAMED)
            problem_add_field(all, refusals[i]->errors->pointer, refusals[i]->errors->detail);
    }
    return all;
}

const Problem *price_quote(const PriceContext *context, const QuoteRequest *request, Priced *priced)
{
    PriceRefusals refusals = price_available(context, request, priced);
    const Problem *problem = refuse_lines(refusals.lines, request->n_lines);
    if (problem)
        return problem;
    return refusals.shipping ? refusals.shipping : refusals.coupon;
}
