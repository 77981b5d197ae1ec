/* Shipping methods. They are few, and share one rule. */
#include "common/price/shipping.h"
#include "common/store/store.h"
#include "services/pricing/admin.h"
#include "services/pricing/checks.h"

enum {
    MAX_METHODS = 50
};

/* Replaces the method in place, adds it, or removes it if `method` is NULL. */
static ShippingMethods *with_method(const ShippingMethods *before, const char *id,
                                    ShippingMethod *method)
{
    ShippingMethods__MethodsEntry *entry =
        message_new(&shipping_methods__methods_entry__descriptor);
    entry->key = id;
    entry->value = method;

    ShippingMethods *after = shipping_methods_new();
    for (size_t i = 0; i < before->n_methods; i++) {
        if (!text_equal(before->methods[i]->key, id))
            APPEND(after, methods, before->methods[i]);
        else if (method)
            APPEND(after, methods, entry);
    }
    if (!shipping_method_named(before, id))
        APPEND(after, methods, entry);
    return after;
}

const Problem *write_shipping_method(Change *change, void *input)
{
    Edit *edit = input;
    edit_begin(edit);
    PriceRule *draft = rule_draft(change, SHIPPING_KEY);
    const ShippingMethods *before = shipping_methods_of(draft);
    if (!edit->body && !shipping_method_named(before, edit->id))
        return problem_not_found("shipping method");
    if (!edit->body && text_equal(edit->id, STANDARD_SHIPPING))
        return problem_new(409, "default_method",
                           "The default method cannot be deleted, only changed.");

    ShippingMethods *after = with_method(before, edit->id, edit->body);
    if (after->n_methods > MAX_METHODS)
        return problem_in_field("/id", "A shop has at most %d shipping methods.", MAX_METHODS);

    price_rule_set_shipping(draft, after);
    rule_save(change, edit, draft);
    return NULL;
}

static ShippingMethodView *view_of(const char *id, ShippingMethod *method, RuleStamp *stamp)
{
    ShippingMethodView *view = shipping_method_view_new();
    view->id = id;
    view->method = method;
    view->stamp = stamp;
    return view;
}

ShippingMethodPage *shipping_page(const PriceRule *rule, RuleStamp *stamp)
{
    const ShippingMethods *all = shipping_methods_of(rule);
    ShippingMethodPage *page = shipping_method_page_new();
    for (size_t i = 0; i < all->n_methods; i++)
        APPEND(page, items, view_of(all->methods[i]->key, all->methods[i]->value, stamp));
    return page;
}

const Problem *put_shipping_method(Request *request)
{
    ShippingMethod *method = request->input;
    Edit edit = {.body = method};
    const Problem *problem = read_id(request, "id", MAX_ID_LENGTH, &edit.id);
    method->title = text_or(method->title, edit.id);
    if (!problem)
        problem = check_shipping_method(method);
    if (!problem)
        problem = edit_run(write_shipping_method, &edit);
    return problem ? problem : reply(request, view_of(edit.id, method, stamp_of(edit.rule)));
}

const Problem *get_shipping_method(Request *request)
{
    PriceRule *rule;
    const Problem *problem = store_read(&price_rules, SHIPPING_KEY, (void *)&rule, NULL);
    if (problem)
        return problem;

    const char *id = request_parameter(request, "id");
    ShippingMethod *method = shipping_method_named(shipping_methods_of(rule), id);
    if (!method)
        return problem_not_found("shipping method");
    return reply(request, view_of(id, method, rule ? stamp_of(rule) : NULL));
}

const Problem *list_shipping_methods(Request *request)
{
    PriceRule *rule;
    const Problem *problem = store_read(&price_rules, SHIPPING_KEY, (void *)&rule, NULL);
    return problem ? problem : reply(request, shipping_page(rule, rule ? stamp_of(rule) : NULL));
}

const Problem *delete_shipping_method(Request *request)
{
    Edit edit = {.id = request_parameter(request, "id")};
    return edit_and_reply(request, write_shipping_method, &edit);
}
