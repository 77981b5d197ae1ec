#include "common/price/keys.h"

#include <glib.h>

#include "common/base/buffer.h"

static const char *joined(const char *prefix, const char *name)
{
    Buffer key = {0};
    buffer_add_text(&key, prefix);
    buffer_add_text(&key, name);
    return buffer_text(&key);
}

const char *sku_key(const char *sku)
{
    return joined(SKU_KEY_PREFIX, sku);
}

/* The list's id is escaped, so that no colon in it can make one list's key another's. */
const char *account_price_key(const char *price_list, const char *sku)
{
    return text_format(ACCOUNT_PRICE_KEY_PREFIX "%s:%s", text_for_url(price_list), sku);
}

const char *coupon_key(const char *code_as_typed)
{
    return joined(COUPON_KEY_PREFIX, text_fold(code_as_typed));
}

const char *campaign_key(const char *id)
{
    return joined(CAMPAIGN_KEY_PREFIX, id);
}

const char *price_list_key(const char *id)
{
    return joined(PRICE_LIST_KEY_PREFIX, id);
}

RuleKeys price_keys(const QuoteRequest *request, const char *price_list)
{
    RuleKeys needed = {0};
    PUSH(needed.keys, needed.count, SHIPPING_KEY);
    if (!text_is_empty(request->coupon))
        PUSH(needed.keys, needed.count, coupon_key(request->coupon));

    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < request->n_lines; i++) {
        const char *sku = request->lines[i]->sku;
        if (!g_hash_table_add(seen, (char *)sku))
            continue;
        PUSH(needed.keys, needed.count, sku_key(sku));
        if (!text_is_empty(price_list))
            PUSH(needed.keys, needed.count, account_price_key(price_list, sku));
    }
    return needed;
}
