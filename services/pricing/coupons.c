/* A coupon's terms. Order counts its uses. */
#include <string.h>

#include "services/pricing/admin.h"
#include "services/pricing/checks.h"

const Problem *write_coupon(Change *change, void *input)
{
    Edit *edit = input;
    edit_begin(edit);
    PriceRule *draft = rule_draft(change, coupon_key(edit->id));
    if (edit->body)
        price_rule_set_coupon(draft, edit->body);
    else if (rule_exists(draft))
        rule_clear(draft);
    else
        return problem_not_found("coupon");

    rule_save(change, edit, draft);
    return NULL;
}

static CouponView *view_of(const PriceRule *rule)
{
    CouponView *view = coupon_view_new();
    view->code = rule->key + strlen(COUPON_KEY_PREFIX);
    view->coupon = rule->coupon;
    view->stamp = stamp_of(rule);
    return view;
}

const Problem *put_coupon(Request *request)
{
    Edit edit = {.body = request->input};
    const Problem *problem = read_id(request, "code", MAX_ID_LENGTH, &edit.id);
    if (!problem && text_is_empty(text_fold(edit.id)))
        problem = problem_in_field("/code", "The code in the path is blank.");
    if (!problem)
        problem = check_coupon_terms(edit.body);
    if (!problem)
        problem = edit_run(write_coupon, &edit);
    return problem ? problem : reply(request, view_of(edit.rule));
}

const Problem *get_coupon(Request *request)
{
    const PriceRule *rule;
    const Problem *problem =
        rule_read(coupon_key(request_parameter(request, "code")), "coupon", &rule);
    return problem ? problem : reply(request, view_of(rule));
}

const Problem *list_coupons(Request *request)
{
    RulePage found;
    const Problem *problem = rules_list(COUPON_KEY_PREFIX, request->input, &found);
    if (problem)
        return problem;

    CouponPage *page = coupon_page_new();
    for (size_t i = 0; i < found.count; i++)
        APPEND(page, items, view_of(found.rules[i]));
    page->next_cursor = found.next_cursor;
    return reply(request, page);
}

const Problem *delete_coupon(Request *request)
{
    Edit edit = {.id = request_parameter(request, "code")};
    return edit_and_reply(request, write_coupon, &edit);
}
