#include "common/cache/shelf.h"

#include <sodium.h>
#include <string.h>

#include "common/observe/metrics.h"

enum {
    FRESH_FOR_MS = 5000,
    DEFAULT_MAX_BYTES = 32 * 1024 * 1024,
    /* Estimates of what the allocator, the tables and an unpacked message add. */
    ENTRY_OVERHEAD = 256,
    TAG_OVERHEAD = 96,
    UNPACKED_FACTOR = 6,
};

/* Entries share their tags, so that a drop is one write however many entries it ends. */
typedef struct Tag {
    char *name;
    bool is_dropped;
} Tag;

/* Name → the Tag that new entries get. A dropped one is no longer here. */
static GHashTable *live_tags;

static Metric bytes_held = {.name = "pazar_cache_bytes",
                            .help = "The estimated size of the values that this replica holds.",
                            .labels = {"cache"}};

/* Buyers choose the keys, so they must not be able to choose ones that collide. */
static guint hash_key(const void *key)
{
    static uint8_t secret[crypto_shorthash_KEYBYTES];
    static bool has_secret;
    if (!has_secret)
        crypto_shorthash_keygen(secret);
    has_secret = true;

    uint64_t hash = 0;
    crypto_shorthash((uint8_t *)&hash, key, strlen(key), secret);
    return (guint)hash;
}

static Tag *tag_acquire(const char *name)
{
    if (!live_tags)
        live_tags = g_hash_table_new(hash_key, g_str_equal);
    Tag *tag = g_hash_table_lookup(live_tags, name);
    if (tag)
        return g_rc_box_acquire(tag);

    tag = g_rc_box_new0(Tag);
    tag->name = g_strdup(name);
    g_hash_table_insert(live_tags, tag->name, tag);
    return tag;
}

static void tag_clear(void *argument)
{
    Tag *tag = argument;
    if (!tag->is_dropped)
        g_hash_table_remove(live_tags, tag->name);
    g_free(tag->name);
}

void shelves_drop(const char *tag)
{
    Tag *live = live_tags ? g_hash_table_lookup(live_tags, tag) : NULL;
    if (live) {
        live->is_dropped = true;
        g_hash_table_remove(live_tags, tag);
    }
}

static void entry_clear(void *argument)
{
    Entry *entry = argument;
    for (size_t i = 0; i < entry->n_tags; i++)
        g_rc_box_release_full(entry->tags[i], tag_clear);
    if (entry->message)
        protobuf_c_message_free_unpacked(entry->message, NULL);
    g_free(entry->tags);
    g_free((void *)entry->value.data);
    g_free(entry->key);
}

static void entry_release(void *entry)
{
    g_rc_box_release_full(entry, entry_clear);
}

void entry_hold(Entry *entry)
{
    scope_own(g_rc_box_acquire(entry), entry_release);
}

Entry *entry_new(const Cache *cache, const CacheLoad *load)
{
    Entry *entry = scope_own(g_rc_box_new0(Entry), entry_release);
    size_t length = load->value.length;
    *entry = (Entry){.key = g_strdup(load->key),
                     .expires_at = load->expires_at,
                     .fresh_until = deadline_in(FRESH_FOR_MS),
                     .tags = g_new(Tag *, load->n_tags),
                     .n_tags = load->n_tags,
                     .size = ENTRY_OVERHEAD + strlen(load->key) + load->n_tags * TAG_OVERHEAD +
                             length * (cache->type ? UNPACKED_FACTOR : 1),
                     .place = {.data = entry}};
    for (size_t i = 0; i < load->n_tags; i++)
        entry->tags[i] = tag_acquire(load->tags[i]);
    if (!load->value.data)
        return entry;

    entry->value = (Bytes){memcpy(g_malloc0(length + 1), load->value.data, length), length};
    if (cache->type)
        entry->message = protobuf_c_message_unpack(cache->type, NULL, length, entry->value.data);
    return cache->type && !entry->message ? NULL : entry;
}

bool entry_is_fresh(const Entry *entry)
{
    for (size_t i = 0; i < entry->n_tags; i++) {
        if (entry->tags[i]->is_dropped)
            return false;
    }
    return deadline_left(entry->fresh_until) > 0 &&
           (!entry->expires_at || time_now() < entry->expires_at);
}

Shelf *shelf_of(Cache *cache)
{
    if (!cache->shelf) {
        cache->shelf = g_new0(Shelf, 1);
        cache->shelf->entries = g_hash_table_new(hash_key, g_str_equal);
        cache->shelf->seats = g_hash_table_new(hash_key, g_str_equal);
    }
    return cache->shelf;
}

Entry *shelf_find(Cache *cache, const char *key)
{
    Shelf *shelf = shelf_of(cache);
    Entry *entry = g_hash_table_lookup(shelf->entries, key);
    if (entry) {
        g_queue_unlink(&shelf->by_use, &entry->place);
        g_queue_push_head_link(&shelf->by_use, &entry->place);
    }
    return entry;
}

static void shelf_remove(Shelf *shelf, Entry *entry)
{
    g_hash_table_remove(shelf->entries, entry->key);
    g_queue_unlink(&shelf->by_use, &entry->place);
    shelf->size -= entry->size;
    entry_release(entry);
}

void shelf_put(Cache *cache, Entry *entry)
{
    Shelf *shelf = shelf_of(cache);
    Entry *older = g_hash_table_lookup(shelf->entries, entry->key);
    if (older)
        shelf_remove(shelf, older);

    g_hash_table_insert(shelf->entries, entry->key, g_rc_box_acquire(entry));
    g_queue_push_head_link(&shelf->by_use, &entry->place);
    shelf->size += entry->size;
    while (shelf->size > (cache->max_bytes ? cache->max_bytes : DEFAULT_MAX_BYTES))
        shelf_remove(shelf, g_queue_peek_tail(&shelf->by_use));
    metric_set(&bytes_held, LABELS(cache->name), (double)shelf->size);
}
