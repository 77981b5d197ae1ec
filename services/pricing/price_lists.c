/* A price list is kept as staff wrote it, and each of its prices becomes a rule of its own. */
#include <glib.h>
#include <string.h>

#include "services/pricing/admin.h"
#include "services/pricing/checks.h"

static void write_prices(Change *change, Edit *edit, const PriceList *list, GHashTable *done)
{
    bool is_replaced = list != edit->body;
    for (size_t i = 0; list && i < list->n_prices; i++) {
        const char *sku = list->prices[i]->key;
        if (!g_hash_table_add(done, (char *)sku))
            continue;

        PriceRule *draft = rule_draft(change, account_price_key(edit->id, sku));
        if (is_replaced)
            rule_clear(draft);
        else
            price_rule_set_account_price(draft, list->prices[i]->value);
        rule_save(change, edit, draft);
    }
}

const Problem *write_price_list(Change *change, void *input)
{
    Edit *edit = input;
    edit_begin(edit);
    PriceList *list = edit->body;
    PriceRule *draft = rule_draft(change, price_list_key(edit->id));
    if (!list && !rule_exists(draft))
        return problem_not_found("price list");

    g_autoptr(GHashTable) done = g_hash_table_new(g_str_hash, g_str_equal);
    write_prices(change, edit, list, done);
    if (rule_exists(draft))
        write_prices(change, edit, draft->price_list, done);

    if (list)
        price_rule_set_price_list(draft, list);
    else
        rule_clear(draft);
    rule_save(change, edit, draft);
    return NULL;
}

static PriceListView *view_of(const PriceRule *rule)
{
    PriceListView *view = price_list_view_new();
    view->id = rule->key + strlen(PRICE_LIST_KEY_PREFIX);
    view->list = rule->price_list;
    view->stamp = stamp_of(rule);
    return view;
}

const Problem *put_price_list(Request *request)
{
    Edit edit = {.body = request->input};
    const Problem *problem = read_id(request, "id", MAX_ID_LENGTH, &edit.id);
    if (!problem)
        problem = check_price_list(edit.body);
    if (!problem)
        problem = edit_run(write_price_list, &edit);
    if (problem)
        return problem;

    PriceListView *view = view_of(edit.rule);
    view->rules = edit.written->rules;
    view->n_rules = edit.written->n_rules;
    return reply(request, view);
}

const Problem *get_price_list(Request *request)
{
    const PriceRule *rule;
    const Problem *problem =
        rule_read(price_list_key(request_parameter(request, "id")), "price list", &rule);
    return problem ? problem : reply(request, view_of(rule));
}

const Problem *list_price_lists(Request *request)
{
    RulePage found;
    const Problem *problem = rules_list(PRICE_LIST_KEY_PREFIX, request->input, &found);
    if (problem)
        return problem;

    PriceListPage *page = price_list_page_new();
    for (size_t i = 0; i < found.count; i++)
        APPEND(page, items, view_of(found.rules[i]));
    page->next_cursor = found.next_cursor;
    return reply(request, page);
}

const Problem *delete_price_list(Request *request)
{
    Edit edit = {.id = request_parameter(request, "id")};
    return edit_and_reply(request, write_price_list, &edit);
}
