#include "services/order/pause.h"

#include <stdlib.h>
#include <string.h>

#include "common/observe/log.h"
#include "common/store/store.h"
#include "services/order/refusal.h"

/* One row, with its SKUs sorted, so that a batch of checkouts reads it once. */
static const Aggregate pauses = {"pauses", &pauses__descriptor, NULL};
static const char only_row[] = "checkout";

enum {
    MAX_PAUSED_SKUS = 1000
};

static int compare_skus(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static const char **find_sku(const Pauses *paused, const char *sku)
{
    if (paused->n_skus == 0)
        return NULL;
    return (const char **)bsearch((const void *)&sku, (const void *)paused->skus, paused->n_skus,
                                  sizeof(sku), compare_skus);
}

const Pauses *pauses_read(Change *change)
{
    const Pauses *paused = change_peek(change, &pauses, only_row);
    return paused ? paused : pauses_new();
}

const Problem *pauses_check_checkout(const Pauses *paused)
{
    if (!paused->checkout)
        return NULL;
    Problem *problem = problem_new(503, "checkout_paused", "The shop is not taking orders now.");
    problem->retry_after_ms = 30 * SECONDS;
    return problem;
}

const Problem *pauses_check_skus(const Pauses *paused, const Quote *quote)
{
    bool *named = NEW_ARRAY(bool, paused->n_skus);
    const char **skus = NULL;
    size_t count = 0;
    for (size_t i = 0; i < quote->n_lines; i++) {
        const char *sku = quote->lines[i]->line->sku;
        const char **found = find_sku(paused, sku);
        if (found && !named[found - paused->skus]) {
            named[found - paused->skus] = true;
            PUSH(skus, count, sku);
        }
    }
    return count ? refuse_skus("sku_paused", "Not on sale at the moment", quote, skus, count)
                 : NULL;
}

static const Problem *add_sku(Pauses *paused, const char *sku)
{
    if (find_sku(paused, sku))
        return NULL;
    if (paused->n_skus >= MAX_PAUSED_SKUS)
        return problem_new(409, "too_many_pauses",
                           "%d SKUs are paused already. Pause the whole checkout instead.",
                           MAX_PAUSED_SKUS);
    APPEND(paused, skus, sku);
    qsort((void *)paused->skus, paused->n_skus, sizeof(sku), compare_skus);
    return NULL;
}

static void remove_sku(Pauses *paused, const char *sku)
{
    size_t kept = 0;
    for (size_t i = 0; i < paused->n_skus; i++)
        if (!text_equal(paused->skus[i], sku))
            paused->skus[kept++] = paused->skus[i];
    paused->n_skus = kept;
}

const Problem *switch_pause(Change *change, void *pause_switch)
{
    PauseSwitch *wish = pause_switch;
    wish->result = change_open(change, &pauses, only_row);
    if (text_is_empty(wish->sku))
        wish->result->checkout = wish->paused;
    else if (wish->paused)
        return add_sku(wish->result, wish->sku);
    else
        remove_sku(wish->result, wish->sku);
    return NULL;
}

static const Problem *set_paused(Request *request, bool paused)
{
    const PauseRequest *input = request->input;
    PauseSwitch wish = {.sku = input->sku, .paused = paused};
    const Problem *problem = store_run(switch_pause, &wish);
    if (problem)
        return problem;

    log_warning("%s %s", paused ? "paused" : "resumed", text_or(input->sku, "checkout"));
    return reply(request, wish.result);
}

const Problem *pause_checkout(Request *request)
{
    return set_paused(request, true);
}

const Problem *resume_checkout(Request *request)
{
    return set_paused(request, false);
}

const Problem *get_pauses(Request *request)
{
    Pauses *paused;
    const Problem *problem = store_read(&pauses, only_row, &paused, NULL);
    return problem ? problem : reply(request, paused ? paused : pauses_new());
}
