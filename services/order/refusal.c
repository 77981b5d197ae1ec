#include "services/order/refusal.h"

#include "common/base/buffer.h"
#include "proto/order_api.pb-c.h"

/* `skus` has them all. The text and the field errors are for people, who read only a few. */
enum {
    MAX_SKUS_SPELT_OUT = 20
};

const Problem *refuse_skus(const char *code, const char *summary, const Quote *quote,
                           const char **skus, size_t count)
{
    size_t spelt_out = count < MAX_SKUS_SPELT_OUT ? count : MAX_SKUS_SPELT_OUT;
    Buffer names = {0};
    for (size_t i = 0; i < spelt_out; i++)
        buffer_add_format(&names, "%s%s", i ? ", " : "", skus[i]);
    if (spelt_out < count)
        buffer_add_format(&names, " and %zu more", count - spelt_out);

    Problem *problem = problem_new(409, code, "%s: %s.", summary, buffer_text(&names));
    for (size_t line = 0; line < quote->n_lines; line++)
        for (size_t i = 0; i < spelt_out; i++)
            if (text_equal(quote->lines[line]->line->sku, skus[i]))
                problem_add_field(problem, text_format("/lines/%zu/sku", line),
                                  text_format("%s.", summary));

    RefusedSkus *refused = refused_skus_new();
    refused->skus = skus;
    refused->n_skus = count;
    problem->extension = refused;
    return problem;
}

const Problem *refuse_reused_key(void)
{
    return problem_new(422, "idempotency_key_reused",
                       "This Idempotency-Key was used with another body. Send a new key.");
}
