#include "common/runtime/worker.h"
#include "tools/pazar/audit/audit.h"
#include "tools/pazar/audit/sources.h"
#include "tools/pazar/command.h"
#include "tools/pazar/print.h"

enum {
    IDS_PER_CALL = 500,
    /* A wait that has taken this many looks is long enough to be announced. */
    QUIET_LOOKS = 5,
};

/* One look at the orders. Only the ids of the suspects outlast a page. */
typedef struct Look {
    Scope *scope;
    GPtrArray *suspects;
    Findings *findings;
    int64_t orders;
    /* Of the latest page. */
    char *next_cursor;
} Look;

static void free_array(void *array)
{
    g_ptr_array_unref(array);
}

static Look look_new(void)
{
    return (Look){
        .scope = scope_current(),
        .suspects = scope_own(g_ptr_array_new(), free_array),
        .findings = findings_new(),
    };
}

static void judge_page(Look *look, const AuditPage *page)
{
    Heard heard = sources_heard();
    Time now = time_now();
    for (size_t i = 0; i < page->n_items; i++) {
        const AuditFacts *facts = page->items[i];
        size_t before = findings_count(look->findings);
        judge_order(facts, heard, now, look->findings);
        look->orders += facts->order != NULL;
        if (findings_count(look->findings) == before)
            continue;

        Scope *turn = scope_switch(look->scope);
        g_ptr_array_add(look->suspects, text_copy(facts->order_id));
        scope_switch(turn);
    }
}

static const Problem *look_at_page(Look *look, const AuditQuery *query)
{
    Scope turn;
    scope_enter(&turn);
    AuditPage *page = NULL;
    const Problem *problem = sources_read(query, &page);
    if (!problem)
        judge_page(look, page);

    scope_switch(look->scope);
    look->next_cursor = text_copy(problem ? "" : page->next_cursor);
    scope_switch(&turn);
    return scope_leave_with(&turn, problem);
}

static const Problem *look_at_range(Look *look, AuditQuery range)
{
    const Problem *problem = NULL;
    do {
        problem = look_at_page(look, &range);
        range.after = look->next_cursor;
    } while (*range.after);
    return problem;
}

static const Problem *look_at_listed(Look *look, const char **ids, size_t count)
{
    const Problem *problem = NULL;
    for (size_t done = 0; done < count && !problem; done += IDS_PER_CALL) {
        AuditQuery query = AUDIT_QUERY__INIT;
        query.order_ids = ids + done;
        query.n_order_ids = MIN(count - done, IDS_PER_CALL);
        problem = look_at_page(look, &query);
    }
    return problem;
}

/* An order that is once seen at rest is cleared, so new traffic cannot keep this going. */
static const Problem *settle(Look *look, int64_t wait_ms)
{
    Deadline deadline = deadline_in(wait_ms);
    for (int64_t looks = 1; look->findings->n_unsettled && deadline_left(deadline); looks++) {
        if (looks == QUIET_LOOKS)
            print_progress("Waiting for orders in flight: %u.", look->suspects->len);
        int64_t pause = backoff_ms(looks, 100, 2 * SECONDS);
        task_sleep(MIN(pause, deadline_left(deadline)));

        const GPtrArray *suspects = look->suspects;
        *look = look_new();
        const Problem *problem =
            look_at_listed(look, (const char **)suspects->pdata, suspects->len);
        if (problem)
            return problem;
    }
    return NULL;
}

const Problem *audit_orders(Audit *audit)
{
    const AuditQuery *scope = audit->scope;
    Look look = look_new();
    const Problem *problem = scope->n_order_ids
                                 ? look_at_listed(&look, scope->order_ids, scope->n_order_ids)
                                 : look_at_range(&look, *scope);
    audit->orders = look.orders;
    if (!problem)
        problem = settle(&look, audit->wait_ms);
    audit->findings = look.findings;
    return problem;
}
