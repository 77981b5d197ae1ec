#include "tools/pazar/audit/audit.h"
#include "tools/pazar/calls.h"
#include "tools/pazar/print.h"
#include "tools/pazar/stack/probe.h"

enum {
    MAX_LETTER_PAGES = 20
};

/* Work on an order never waits for the other services. */
static const char *const order_handlers[] = {"order", "stock", "payment", "shipping", "customer"};

static void blame_letter(Findings *findings, const json_t *letter)
{
    const char *key = json_text(letter, "key");
    for (Finding *finding = findings->items; finding < findings->items + findings->n_items;
         finding++)
        if (finding->awaits && !finding->why && text_equal(finding->id, key))
            finding->why =
                text_format("%s parked it as dead letter %s: %s", json_text(letter, "service"),
                            json_text(letter, "id"), json_text(letter, "error"));
}

static void blame_letters_of(const char *service, Findings *findings)
{
    const char *path = "/internal/dead-letters?limit=1000";
    const char *next = path;
    for (int pages = 0; pages < MAX_LETTER_PAGES; pages++) {
        json_t *page = NULL;
        if (service_call(service, "GET", next, NULL, &page))
            return;

        const json_t *letters = json_object_get(page, "items");
        for (size_t i = 0; i < json_array_size(letters); i++)
            blame_letter(findings, json_array_get(letters, i));
        if (text_is_empty(json_text(page, "next_cursor")))
            return;
        next = text_format("%s&cursor=%s", path, text_for_url(json_text(page, "next_cursor")));
    }
}

/* NULL if some replica works, or the stack has none. */
static const char *trouble_of(const char *name)
{
    const char *trouble = NULL;
    for (const Process **replica = processes_named(name); *replica; replica++) {
        Health health = process_health(*replica);
        if (health.ready && (health.consuming || !(*replica)->service))
            return NULL;
        trouble = text_format("%s is %s.", name,
                              health.ready ? "not consuming events" : "stopped or not ready");
    }
    return trouble;
}

/* With `awaited` NULL, its trouble holds up everything. */
static void blame_process(const char *name, const char *awaited, Findings *findings)
{
    const char *trouble = trouble_of(name);
    for (Finding *finding = findings->items; finding < findings->items + findings->n_items;
         finding++)
        if (finding->awaits && !finding->why && (!awaited || text_equal(finding->awaits, awaited)))
            finding->why = trouble;
}

void audit_explain(Findings *findings)
{
    if (!findings->n_unsettled)
        return;

    for (size_t i = 0; i < COUNT_OF(order_handlers); i++)
        blame_letters_of(order_handlers[i], findings);
    blame_process("kafka", NULL, findings);
    for (size_t i = 0; i < COUNT_OF(order_handlers); i++)
        blame_process(order_handlers[i], order_handlers[i], findings);
    blame_process("sandbox", "payment", findings);
    blame_process("sandbox", "shipping", findings);
}
