#include "tools/sandbox/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/uio.h>
#include <unistd.h>

#include "common/observe/log.h"

/* The file is this line, then for each entry its length in four bytes and its protobuf. */
static const char signature[] = "pazar-sandbox journal 1\n";

typedef struct Place {
    off_t offset;
    uint32_t length;
    RecordKind kind;
    struct Place *next_of_order;
} Place;

typedef struct OrderPlaces {
    Place *first;
    Place *last;
} OrderPlaces;

static struct {
    int file;
    off_t end;
    Arena *memory;
    GStringChunk *names;
    GHashTable *by_id;
    GHashTable *by_key;
    GTree *by_order;
    GPtrArray *records;
    SandboxTotals totals;
} journal = {.totals = SANDBOX_TOTALS__INIT};

static Place *place_copy(Place place)
{
    Place *copy = arena_allocate(journal.memory, sizeof *copy);
    *copy = place;
    return copy;
}

static void index_put(GHashTable *index, const char *name, void *value)
{
    g_hash_table_insert(index, g_string_chunk_insert(journal.names, name), value);
}

static void add_to_order(const char *order, Place *place)
{
    OrderPlaces *places = g_tree_lookup(journal.by_order, order);
    if (places) {
        places->last->next_of_order = place;
    } else {
        places = arena_allocate(journal.memory, sizeof *places);
        places->first = place;
        g_tree_insert(journal.by_order, g_string_chunk_insert(journal.names, order), places);
    }
    places->last = place;
}

/* A mail never changes, so it has no `id`. */
static void index_record(RecordKind kind, const char *id, const char *order, Place newest)
{
    Place *place = id ? g_hash_table_lookup(journal.by_id, id) : NULL;
    if (place) {
        place->offset = newest.offset;
        place->length = newest.length;
        return;
    }
    place = place_copy(newest);
    place->kind = kind;
    if (id)
        index_put(journal.by_id, id, place);
    add_to_order(order, place);
    g_ptr_array_add(journal.records, place);
}

static void index_last_entry(const SandboxEntry *entry, uint32_t length)
{
    Place place = {.offset = journal.end + (off_t)sizeof length, .length = length};
    journal.end = place.offset + length;
    if (entry->intent)
        index_record(RECORD_INTENT, entry->intent->id, entry->intent->order, place);
    if (entry->shipment)
        index_record(RECORD_SHIPMENT, entry->shipment->id, entry->shipment->order, place);
    if (entry->mail)
        index_record(RECORD_MAIL, NULL, entry->mail->order, place);
    if (entry->answer)
        index_put(journal.by_key, entry->answer->key, place_copy(place));
}

static SandboxEntry *read_entry(const Place *place)
{
    if (!place)
        return NULL;
    void *bytes = arena_allocate(scope_current()->arena, place->length);
    if (pread(journal.file, bytes, place->length, place->offset) != place->length)
        return NULL;
    return message_unpack(&sandbox_entry__descriptor, (Bytes){bytes, place->length});
}

static bool load_next_entry(off_t file_size)
{
    uint32_t length = 0;
    if (pread(journal.file, &length, sizeof length, journal.end) != sizeof length)
        return false;
    Place place = {.offset = journal.end + (off_t)sizeof length, .length = GUINT32_FROM_LE(length)};
    if (place.offset + place.length > file_size)
        return false;

    Scope scope;
    scope_enter(&scope);
    const SandboxEntry *entry = read_entry(&place);
    bool is_whole = entry && entry->totals;
    if (is_whole) {
        index_last_entry(entry, place.length);
        journal.totals = *entry->totals;
        journal.totals.base =
            (ProtobufCMessage)PROTOBUF_C_MESSAGE_INIT(&sandbox_totals__descriptor);
    }
    scope_leave(&scope);
    return is_whole;
}

static const Problem *file_problem(const char *path, const char *cause)
{
    return problem_new(500, "data_file", "Cannot use the data file %s: %s", path, cause);
}

static const Problem *load(const char *path)
{
    char start[sizeof signature] = "";
    journal.end = (off_t)strlen(signature);
    off_t size = lseek(journal.file, 0, SEEK_END);
    if (size == 0) {
        bool written = write(journal.file, signature, strlen(signature)) == journal.end;
        return written ? NULL : file_problem(path, strerror(errno));
    }
    if (pread(journal.file, start, strlen(signature), 0) < 0 || !text_equal(start, signature))
        return file_problem(path, "it is not a sandbox journal");

    while (load_next_entry(size))
        ;
    if (journal.end == size)
        return NULL;
    log_warning("Dropping %jd bytes of an unfinished entry.", (intmax_t)(size - journal.end));
    return ftruncate(journal.file, journal.end) ? file_problem(path, strerror(errno)) : NULL;
}

const Problem *journal_open(const char *path)
{
    journal.file = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (journal.file < 0)
        return file_problem(path, strerror(errno));
    if (flock(journal.file, LOCK_EX | LOCK_NB) != 0)
        return file_problem(path, "another sandbox has it open");

    journal.memory = arena_new();
    journal.names = g_string_chunk_new(1 << 16);
    journal.by_id = g_hash_table_new(g_str_hash, g_str_equal);
    journal.by_key = g_hash_table_new(g_str_hash, g_str_equal);
    journal.by_order = g_tree_new((GCompareFunc)strcmp);
    journal.records = g_ptr_array_new();
    return load(path);
}

void journal_write(SandboxEntry *entry)
{
    if (!entry->intent && !entry->answer && !entry->shipment && !entry->mail)
        return;
    entry->totals = &journal.totals;
    Bytes packed = message_pack(entry);
    uint32_t length = GUINT32_TO_LE(packed.length);
    struct iovec parts[] = {{&length, sizeof length}, {(void *)packed.data, packed.length}};
    if (writev(journal.file, parts, COUNT_OF(parts)) != (ssize_t)(sizeof length + packed.length)) {
        /* To answer would be to claim something that the ledger does not show. */
        log_error("Cannot write the journal; is the disk full?");
        _Exit(EXIT_FAILURE);
    }
    index_last_entry(entry, packed.length);
}

SandboxIntent *journal_intent(const char *id)
{
    const SandboxEntry *entry = read_entry(g_hash_table_lookup(journal.by_id, id));
    return entry ? entry->intent : NULL;
}

SandboxShipment *journal_shipment(const char *id)
{
    const SandboxEntry *entry = read_entry(g_hash_table_lookup(journal.by_id, id));
    return entry ? entry->shipment : NULL;
}

SandboxAnswer *journal_answer(const char *key)
{
    const SandboxEntry *entry = read_entry(g_hash_table_lookup(journal.by_key, key));
    return entry ? entry->answer : NULL;
}

SandboxTotals *journal_totals(void)
{
    return &journal.totals;
}

static void visit_place(const Place *place, RecordKind kind, EntryVisitor *visit, void *context)
{
    if (place->kind != kind)
        return;
    Scope scope;
    scope_enter(&scope);
    const SandboxEntry *entry = read_entry(place);
    scope_switch(scope.outer);
    if (entry)
        visit(entry, context);
    scope_switch(&scope);
    scope_leave(&scope);
}

void journal_visit(RecordKind kind, const char *order, EntryVisitor *visit, void *context)
{
    if (!order) {
        for (guint i = 0; i < journal.records->len; i++)
            visit_place(journal.records->pdata[i], kind, visit, context);
        return;
    }
    const OrderPlaces *places = g_tree_lookup(journal.by_order, order);
    for (const Place *place = places ? places->first : NULL; place; place = place->next_of_order)
        visit_place(place, kind, visit, context);
}

const char *journal_order_after(const char *order)
{
    GTreeNode *next = g_tree_upper_bound(journal.by_order, order);
    return next ? g_tree_node_key(next) : NULL;
}
