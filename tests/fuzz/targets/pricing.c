/* The key under which a quote is cached, which is made before the query is decoded. */
#include "services/pricing/variants.h"
#include "tests/fuzz/rig/target.h"

FUZZ(variant_key, "sku=A&quantity=2&size=L&&colour=k%C4%B1rm%C4%B1z%C4%B1+a")
{
    const char *key = variant_key(text_format("/v1/quote?%s", text_from(input)));
    if (!key)
        return;
    REQUIRE_SAME(variant_key(text_format("?%s", key)), key);
    const VariantQuery *variant = variant_from_key(key);
    if (variant)
        REQUIRE(variant_request(variant)->lines[0]->quantity > 0);
}
