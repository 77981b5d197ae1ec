#include "tools/pazar/audit/sources.h"

#include <string.h>

#include "common/http/peer.h"
#include "common/runtime/task.h"
#include "proto/shop.pb-c.h"
#include "tools/pazar/command.h"
#include "tools/pazar/stack/process.h"

#define CALL_TIMEOUT_MS (10 * MINUTES)
#define RETRY_PAUSE_MS 200

typedef struct Source {
    const char *name;
    /* Where its part is in AuditFacts. */
    size_t part;
    /* Of its replicas, ending with NULL. */
    const char **urls;
    /* Why it was left out. */
    char failure[256];
} Source;

enum {
    ORDER,
    STOCK,
    PAYMENT,
    SHIPPING,
    CUSTOMER,
    SANDBOX,
    SOURCE_COUNT,
};

/* Order comes first: the others have then had at least as long to act on what it says. */
static Source sources[SOURCE_COUNT] = {
    [ORDER] = {.name = "order", .part = offsetof(AuditFacts, order)},
    [STOCK] = {.name = "stock", .part = offsetof(AuditFacts, reservation)},
    [PAYMENT] = {.name = "payment", .part = offsetof(AuditFacts, payment)},
    [SHIPPING] = {.name = "shipping", .part = offsetof(AuditFacts, parcel)},
    [CUSTOMER] = {.name = "customer", .part = offsetof(AuditFacts, purchase)},
    [SANDBOX] = {.name = "sandbox", .part = offsetof(AuditFacts, ledger)},
};

static int64_t patience;
static const char *service_token;
static bool sandbox_takes_payments;
static bool sandbox_sells_labels;

static bool points_at_sandbox(const char *service, const char *setting)
{
    const char *url = home_sandbox_url();
    for (const Pair *override = home_overrides(service); override->name; override++)
        if (text_equal(override->name, setting))
            url = override->value;
    return text_equal(url, home_sandbox_url());
}

static const char **urls_in_home(const char *name)
{
    const char **urls = NULL;
    size_t count = 0;
    for (const Process **replica = processes_named(name); *replica; replica++)
        PUSH(urls, count, process_url(*replica));
    PUSH(urls, count, NULL);
    return urls;
}

static const Problem *find_in_home(void)
{
    const Problem *problem = home_open(false);
    if (problem)
        return problem;

    service_token = home_secret("service-token");
    for (Source *source = sources; source < sources + SOURCE_COUNT; source++)
        source->urls = urls_in_home(source->name);
    sandbox_takes_payments = points_at_sandbox("payment", "stripe-url");
    sandbox_sells_labels = points_at_sandbox("shipping", "easypost-url");
    if (!sandbox_takes_payments && !sandbox_sells_labels)
        sources[SANDBOX].urls[0] = NULL;
    return NULL;
}

static const Problem *find_among(const char *peers)
{
    service_token = g_getenv("PAZAR_SERVICE_TOKEN");
    if (text_is_empty(service_token))
        return problem_in_usage("--peers needs the services' token in PAZAR_SERVICE_TOKEN.");

    g_autoptr(GHashTable) urls = g_uri_parse_params(peers, -1, ",", G_URI_PARAMS_NONE, NULL);
    if (!urls || !g_hash_table_contains(urls, "order"))
        return problem_in_usage("--peers takes name=url,name=url, and order must be among them.");

    for (Source *source = sources; source < sources + SOURCE_COUNT; source++) {
        const char *url = g_hash_table_lookup(urls, source->name);
        source->urls = NEW_ARRAY(const char *, 2);
        source->urls[0] = url ? text_copy(url) : NULL;
    }
    sandbox_takes_payments = sandbox_sells_labels = true;
    return NULL;
}

const Problem *sources_open(const char *peers, int64_t patience_ms)
{
    patience = patience_ms;
    return peers ? find_among(peers) : find_in_home();
}

static bool is_heard(const Source *source)
{
    return source->urls[0] && !*source->failure;
}

Heard sources_heard(void)
{
    return (Heard){
        .stock = is_heard(&sources[STOCK]),
        .payment = is_heard(&sources[PAYMENT]),
        .shipping = is_heard(&sources[SHIPPING]),
        .customer = is_heard(&sources[CUSTOMER]),
        .payment_provider = is_heard(&sources[SANDBOX]) && sandbox_takes_payments,
        .carrier = is_heard(&sources[SANDBOX]) && sandbox_sells_labels,
    };
}

static const Problem *ask_any_replica(const Source *source, const char *path, const void *request,
                                      const MessageType *type, void *answer)
{
    const Problem *problem = NULL;
    for (const char **url = source->urls; *url; url++) {
        Peer peer = {*url, service_token, CALL_TIMEOUT_MS, .breaker = {.name = source->name}};
        problem = peer_call(&peer, path, request, type, answer);
        if (!problem_is_transient(problem))
            break;
    }
    return problem;
}

/* NULL if there is no answer. */
static void *ask(Source *source, const char *path, const void *request, const MessageType *type)
{
    Deadline deadline = deadline_in(patience);
    while (is_heard(source)) {
        void *answer = NULL;
        const Problem *problem = ask_any_replica(source, path, request, type, &answer);
        if (!problem)
            return answer;
        if (problem_is_transient(problem) && deadline_left(deadline))
            task_sleep(RETRY_PAUSE_MS);
        else
            g_strlcpy(source->failure, problem->detail, sizeof source->failure);
    }
    return NULL;
}

static void merge(GTree *by_order, const Source *source, const AuditPage *page)
{
    for (size_t i = 0; i < page->n_items; i++) {
        AuditFacts *told = page->items[i];
        AuditFacts *known = g_tree_lookup(by_order, told->order_id);
        if (known)
            G_STRUCT_MEMBER(void *, known, source->part) =
                G_STRUCT_MEMBER(void *, told, source->part);
        else
            g_tree_insert(by_order, (void *)told->order_id, told);
    }
}

const Problem *sources_read(const AuditQuery *query, AuditPage **merged)
{
    g_autoptr(GTree) by_order = g_tree_new((GCompareFunc)strcmp);
    AuditQuery narrowed = *query;
    AuditPage *whole = *merged = audit_page_new();
    for (Source *source = sources; source < sources + SOURCE_COUNT; source++) {
        const AuditPage *page =
            ask(source, "/internal/audit/facts", &narrowed, &audit_page__descriptor);
        if (!is_heard(&sources[ORDER]))
            return problem_failed("Nothing can be checked without the order service. %s",
                                  text_or(sources[ORDER].failure, "This stack does not run it."));
        if (!page)
            continue;
        merge(by_order, source, page);
        if (*page->next_cursor)
            narrowed.through = whole->next_cursor = page->next_cursor;
    }

    for (GTreeNode *node = g_tree_node_first(by_order); node; node = g_tree_node_next(node))
        if (!*whole->next_cursor || strcmp(g_tree_node_key(node), whole->next_cursor) <= 0)
            APPEND(whole, items, g_tree_node_value(node));
    return NULL;
}

const AuditRecount *sources_recount(const char *service)
{
    for (Source *source = sources; source < sources + SOURCE_COUNT; source++)
        if (text_equal(source->name, service))
            return ask(source, "/internal/audit/recount", empty_new(), &audit_recount__descriptor);
    return NULL;
}

void sources_report_silent(Findings *findings)
{
    for (const Source *source = sources; source < sources + SOURCE_COUNT; source++) {
        const char *detail = text_format("Its records were not checked. %s", source->failure);
        if (*source->failure)
            findings_add(findings, (Finding){"service", source->name, "no_answer", detail,
                                             .awaits = source->name});
    }
}

const char **sources_absent(void)
{
    const char **names = NULL;
    size_t count = 0;
    for (const Source *source = sources; source < sources + SANDBOX; source++)
        if (!source->urls[0])
            PUSH(names, count, source->name);
    if (!sources[SANDBOX].urls[0] || !sandbox_takes_payments)
        PUSH(names, count, "payment provider");
    if (!sources[SANDBOX].urls[0] || !sandbox_sells_labels)
        PUSH(names, count, "carrier");
    PUSH(names, count, NULL);
    return names;
}
