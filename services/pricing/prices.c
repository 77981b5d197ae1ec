/* A SKU's price sheet, one at a time or in bulk. */
#include <string.h>

#include "services/pricing/admin.h"
#include "services/pricing/checks.h"

PriceRule *sku_draft(Change *change, const char *sku)
{
    PriceRule *draft = rule_draft(change, sku_key(sku));
    if (draft->body_case != PRICE_RULE__BODY_SKU)
        price_rule_set_sku(draft, sku_pricing_new());
    return draft;
}

void sku_save(Change *change, Edit *edit, PriceRule *draft)
{
    if (!draft->sku->sheet && draft->sku->n_campaigns == 0)
        rule_clear(draft);
    rule_save(change, edit, draft);
}

const Problem *write_price(Change *change, void *input)
{
    Edit *edit = input;
    edit_begin(edit);
    PriceRule *draft = sku_draft(change, edit->id);
    if (!edit->body && !rule_exists(draft))
        return problem_not_found("price");

    draft->sku->sheet = edit->body;
    sku_save(change, edit, draft);
    return NULL;
}

static void update_sheet(PriceSheet *sheet, const ImportedPrice *item)
{
    price_sheet_set_price(sheet, item->price);
    sheet->title = text_or(item->title, sheet->title);
    if (item->has_tax_rate)
        sheet->tax_rate = item->tax_rate;
    if (item->has_weight_grams)
        sheet->weight_grams = item->weight_grams;
}

const Problem *write_imported_prices(Change *change, void *input)
{
    Edit *edit = input;
    edit_begin(edit);
    const PriceImport *import = edit->body;
    for (size_t i = 0; i < import->n_items; i++) {
        PriceRule *draft = sku_draft(change, import->items[i]->sku);
        if (!draft->sku->sheet)
            draft->sku->sheet = price_sheet_new();
        update_sheet(draft->sku->sheet, import->items[i]);
        sku_save(change, edit, draft);
    }
    return NULL;
}

static PriceView *view_of(const PriceRule *rule)
{
    PriceView *view = price_view_new();
    view->sku = rule->key + strlen(SKU_KEY_PREFIX);
    view->sheet = rule->sku->sheet;
    view->campaigns = rule->sku->campaigns;
    view->n_campaigns = rule->sku->n_campaigns;
    view->stamp = stamp_of(rule);
    return view;
}

const Problem *put_price(Request *request)
{
    Edit edit = {.body = request->input};
    const Problem *problem = read_id(request, "sku", MAX_SKU_LENGTH, &edit.id);
    if (!problem)
        problem = check_sheet(edit.body);
    if (!problem)
        problem = edit_run(write_price, &edit);
    return problem ? problem : reply(request, view_of(edit.rule));
}

const Problem *import_prices(Request *request)
{
    PriceImport *import = request->input;
    Edit edit = {.body = import, .dry_run = import->dry_run};
    const Problem *problem = check_import(import);
    return problem ? problem : edit_and_reply(request, write_imported_prices, &edit);
}

const Problem *get_price(Request *request)
{
    const PriceRule *rule;
    const Problem *problem = rule_read(sku_key(request_parameter(request, "sku")), "price", &rule);
    return problem ? problem : reply(request, view_of(rule));
}

const Problem *list_prices(Request *request)
{
    RulePage found;
    const Problem *problem = rules_list(SKU_KEY_PREFIX, request->input, &found);
    if (problem)
        return problem;

    PricePage *page = price_page_new();
    for (size_t i = 0; i < found.count; i++)
        APPEND(page, items, view_of(found.rules[i]));
    page->next_cursor = found.next_cursor;
    return reply(request, page);
}

const Problem *delete_price(Request *request)
{
    Edit edit = {.id = request_parameter(request, "sku")};
    return edit_and_reply(request, write_price, &edit);
}
