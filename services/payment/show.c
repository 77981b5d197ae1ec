/* What storefronts and staff can read. */
#include "common/service/shop.h"
#include "common/store/store.h"
#include "services/payment/payment.h"

const Problem *show_shop(Request *request)
{
    ShopProfile *profile = shop_profile_new();
    profile->name = shop.name;
    profile->currency = shop.currency;
    profile->currency_digits = shop_currency_digits();
    profile->time_zone = shop.time_zone;
    profile->language = shop.language;
    profile->prices_include_tax = shop.prices_include_tax;
    profile->payment_provider = processor->name;
    profile->public_key = processor->public_key();
    return reply(request, profile);
}

const Problem *show_payment(Request *request)
{
    Payment *payment;
    const Problem *problem =
        store_read(&payments, request_parameter(request, "order"), &payment, NULL);
    if (problem)
        return problem;
    /* A row without a kind only remembers a void. */
    if (!payment || payment->kind == PAYMENT_KIND_UNSPECIFIED)
        return problem_not_found("payment");

    PaymentView *view = payment_view_new();
    view->order_id = payment->order_id;
    view->status = payment->status;
    view->kind = payment->kind;
    view->currency = payment->currency;
    view->amount = payment->amount;
    view->captured = payment->status == PAYMENT_STATUS_CAPTURED ? payment->amount : 0;
    view->refunded = payment->refunded;
    view->reason = payment->reason;
    view->provider_id = payment->intent_id;
    view->refunds = payment->refunds;
    view->n_refunds = payment->n_refunds;
    return reply(request, view);
}
