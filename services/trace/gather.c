/*
 * An event moves from an outbox through Kafka into the archive. It is looked for in that order,
 * after a short wait for the archive to catch up, so that one on its way is not missed.
 */
#include <glib.h>

#include "common/runtime/task.h"
#include "common/service/manifest.h"
#include "services/trace/archive.h"
#include "services/trace/dossier.h"
#include "services/trace/lag.h"

enum {
    MAX_ROUNDS = 3,
    MAX_IDS = 100,
    MAX_ORDERS = 10,
    CATCH_UP_MS = 1 * SECONDS,
    POLL_MS = 20,
};

typedef struct Ids {
    const char *items[MAX_IDS];
    size_t count;
} Ids;

typedef struct Search {
    const char *id;
    Dossier *dossier;
    /* The ids of the events in the dossier. */
    GHashTable *seen;
    Ids orders;
    Ids correlations;
    /* The id is the key of some event. */
    bool is_key;
} Search;

static void ids_add(Ids *ids, const char *id)
{
    if (!text_is_empty(id) && ids->count < MAX_IDS && !texts_have(ids->items, ids->count, id))
        ids->items[ids->count++] = id;
}

static bool is_keyed_by_order(const StoredEvent *event)
{
    static const char *const topics[] = {"order.events", "payment.events", "shipping.events",
                                         "notification.events"};
    return texts_have(topics, COUNT_OF(topics), event->topic);
}

static void add(Search *search, const StoredEvent *event, const char *unsent_in)
{
    Dossier *dossier = search->dossier;
    if (dossier->n_entries == MAX_FOUND)
        dossier->is_cut = true;
    if (dossier->is_cut || !g_hash_table_add(search->seen, (void *)event->event_id))
        return;

    APPEND(dossier, entries, ((Entry){.event = event, .unsent_in = unsent_in}));
    ids_add(&search->correlations, event->correlation_id);
    search->is_key |= text_equal(event->key, search->id);
    if (is_keyed_by_order(event) && search->orders.count < MAX_ORDERS)
        ids_add(&search->orders, event->key);
}

static bool is_named(const Search *search, const StoredEvent *event)
{
    return text_equal(event->event_id, search->id) || text_equal(event->key, search->id) ||
           text_equal(event->correlation_id, search->id);
}

/* A customer's events, say, come from many orders, and none of those is the one asked about. */
static bool is_about_other_key(const Search *search)
{
    return search->is_key && !search->orders.count;
}

/* Callers choose their correlation ids, so one may span orders. The other orders stay out. */
static bool belongs(const Search *search, const StoredEvent *event)
{
    if (is_about_other_key(search))
        return is_named(search, event);
    if (is_named(search, event) ||
        texts_have(search->orders.items, search->orders.count, event->key) ||
        g_hash_table_contains(search->seen, event->causation_id))
        return true;
    return !search->orders.count && texts_have(search->correlations.items,
                                               search->correlations.count, event->correlation_id);
}

static void add_related(Search *search, StoredEvent *const *events, size_t count,
                        const char *unsent_in)
{
    for (size_t before = SIZE_MAX; before != search->dossier->n_entries;) {
        before = search->dossier->n_entries;
        for (size_t i = 0; i < count; i++) {
            if (belongs(search, events[i]))
                add(search, events[i], unsent_in);
        }
    }
}

static const Problem *add_found(Search *search, const char *id)
{
    Found found = {0};
    const Problem *problem = archive_find(id, &found);
    for (size_t i = 0; i < found.n_events; i++)
        add(search, found.events[i], NULL);
    search->dossier->is_cut |= found.n_events == MAX_FOUND;
    return problem;
}

static const Problem *add_correlated(Search *search)
{
    Found found = {0};
    const Ids *ids = &search->correlations;
    const Problem *problem =
        ids->count ? archive_find_correlated(ids->items, ids->count, &found) : NULL;
    add_related(search, found.events, found.n_events, NULL);
    return problem;
}

static const Problem *search_archive(Search *search)
{
    const Problem *problem = add_found(search, search->id);
    /* An event that is not keyed by an order may share its correlation id with one that is. */
    if (!problem && !search->orders.count)
        problem = add_correlated(search);
    for (size_t i = 0; i < search->orders.count && !problem; i++) {
        if (!text_equal(search->orders.items[i], search->id))
            problem = add_found(search, search->orders.items[i]);
    }
    return problem ? problem : add_correlated(search);
}

/* Of several orders it takes the newest, as after a declined card. Their ids sort by time. */
static void read_order(Search *search)
{
    Dossier *dossier = search->dossier;
    for (size_t i = 0; i < search->orders.count; i++) {
        if (g_strcmp0(search->orders.items[i], dossier->order_id) > 0)
            dossier->order_id = search->orders.items[i];
    }

    const Member *member = fleet_find("order");
    OrderReference *reference = order_reference_new();
    reference->order_id = text_or(dossier->order_id, search->id);
    StaffOrderView *view = NULL;
    if (!member ||
        member_ask(member, "/internal/order", reference, &staff_order_view__descriptor, &view))
        return;

    dossier->order = view;
    dossier->order_id = view->order->id;
    ids_add(&search->orders, view->order->id);
    ids_add(&search->correlations, view->correlation_id);
}

static const Problem *search_all(Search *search)
{
    Dossier *dossier = search->dossier;
    dossier->n_entries = 0;
    dossier->is_cut = false;
    g_hash_table_remove_all(search->seen);

    const Problem *problem = search_archive(search);
    for (size_t i = 0; i < dossier->n_witnesses; i++) {
        const Witness *witness = &dossier->witnesses[i];
        if (witness->unfinished)
            add_related(search, witness->unfinished->unsent, witness->unfinished->n_unsent,
                        witness->service);
    }
    read_order(search);
    return problem;
}

static Inquiry *inquiry_for(const Search *search)
{
    Ids *ids = NEW(Ids);
    ids_add(ids, search->id);
    for (size_t i = 0; i < search->orders.count; i++)
        ids_add(ids, search->orders.items[i]);
    for (size_t i = 0; i < search->correlations.count; i++)
        ids_add(ids, search->correlations.items[i]);

    Inquiry *inquiry = inquiry_new();
    for (size_t i = 0; i < search->dossier->n_entries; i++) {
        const StoredEvent *event = search->dossier->entries[i].event;
        APPEND(inquiry, event_ids, event->event_id);
        ids_add(ids, event->key);
    }
    inquiry->ids = ids->items;
    inquiry->n_ids = ids->count;
    return inquiry;
}

static void question_services(Dossier *dossier, const Inquiry *inquiry)
{
    Answers answers = fleet_ask("/internal/unfinished", inquiry, &unfinished__descriptor);
    dossier->n_witnesses = 0;
    for (const Answer *answer = answers.items; answer < answers.items + answers.count; answer++)
        APPEND(dossier, witnesses,
               ((Witness){answer->member->name, fleet_profile(answer->member), answer->message}));
}

/* Offsets are committed only now and then, so it goes by what this replica knows as well. */
static bool has_caught_up(Positions *positions)
{
    bool has = true;
    for (size_t i = 0; i < positions->count; i++) {
        Position *own = &positions->items[i];
        if (!text_equal(own->reading->group, manifest_name()))
            continue;
        own->next =
            CLAMP(archive_reached(own->reading->topic, own->partition), own->next, own->end);
        has &= own->next == own->end;
    }
    return has;
}

/* Other replicas' progress shows only in their commits. */
static void take_later_commits(Positions *positions)
{
    Positions later;
    if (lag_read_positions(&later) || later.count != positions->count)
        return;
    for (size_t i = 0; i < later.count; i++) {
        Position *position = &positions->items[i];
        if (text_equal(position->reading->group, manifest_name()))
            position->next = CLAMP(later.items[i].next, position->next, position->end);
    }
}

/* Waits for the events that Kafka has now. Gives what is left of them, or NULL without Kafka. */
static ConsumerLag *catch_up(void)
{
    Positions positions;
    if (lag_read_positions(&positions))
        return NULL;

    Deadline deadline = deadline_in(CATCH_UP_MS);
    while (!has_caught_up(&positions) && deadline_left(deadline))
        task_sleep(POLL_MS);
    if (!has_caught_up(&positions))
        take_later_commits(&positions);
    return lag_of(&positions, manifest_name(), NULL);
}

const Problem *dossier_gather(const char *id, Dossier *dossier)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    Search search = {.id = id, .dossier = dossier, .seen = seen};
    fleet_call_roll(false);
    /* Read first: what an offset shows as handled, its service then shows the effects of. */
    bool may_wait = !lag_read_positions(&dossier->positions);
    const Problem *problem = search_all(&search);

    dossier->is_moving = true;
    for (int round = 0; round < MAX_ROUNDS && dossier->is_moving && !problem; round++) {
        const Inquiry *asked = inquiry_for(&search);
        question_services(dossier, asked);
        if (may_wait)
            dossier->own_lag = catch_up();
        may_wait = dossier->own_lag && dossier->own_lag->events == 0;
        problem = search_all(&search);
        dossier->is_moving = !bytes_equal(message_pack(asked), message_pack(inquiry_for(&search)));
    }
    return problem;
}
