/*
 * A tag's key holds a stamp, and a value is stored with the stamps that its tags had. It is good
 * for as long as they all still match. So a drop is one write, and a tag that Redis evicts takes
 * its values with it instead of bringing them back.
 */
#include "common/cache/remote.h"

#include <glib.h>

#include "common/base/secret.h"

enum {
    /* Redis answers nobody while a script runs, and one that is long silent counts as down. */
    VALUES_PER_SCRIPT = 500,
    MAX_OWED_TAGS = 2000,
    LONGEST_PLAIN_KEY = 128,
    BINARY_ID_LENGTH = 12,
};

Redis cache_redis = {.name = "cache-url"};
static int64_t lifetime_ms;
static const char *service_name;
/* The beginning of this binary's hash. */
static const char *binary_id;
/* The tags that Redis has yet to be told to drop. */
static GHashTable *owed;

const Setting cache_settings[] = {
    {"cache-url", "The Redis that holds caches. It should evict, and save nothing to disk.",
     "redis://127.0.0.1:6380", .text = &cache_redis.url},
    {"cache-timeout", "How long that Redis may be silent before it is passed over.", "500ms",
     .duration = &cache_redis.timeout_ms, .min = 10, .max = MINUTES},
    {"cache-lifetime", "How long a value stays in that Redis, less up to a fifth.", "6h",
     .duration = &lifetime_ms, .min = SECONDS, .max = 7 * DAYS},
    {0},
};

#define NOW_IN_MICROSECONDS                                                                        \
    "local time = redis.call('TIME')\n"                                                            \
    "local now = time[1] .. string.format('%06d', time[2])\n"

/* KEYS: the values. ARGV: the prefix of tags. */
static Script read_values = {
    .source = NOW_IN_MICROSECONDS
    "local function read(key)\n"
    "    local stored = redis.call('GET', key)\n"
    "    if not stored then return false end\n"
    "    local value, expires_at, stamps = cmsgpack.unpack(stored)\n"
    "    local answer = {value, expires_at}\n"
    "    for tag, stamp in pairs(stamps) do\n"
    "        if redis.call('GET', ARGV[1] .. tag) ~= stamp then return false end\n"
    "        table.insert(answer, tag)\n"
    "    end\n"
    "    return answer\n"
    "end\n"
    "local answers = {now}\n"
    "for i, key in ipairs(KEYS) do answers[i + 1] = read(key) end\n"
    "return answers\n"};

/*
 * ARGV: the prefix of tags, when the loads began, the tags' lifetime, and for each value its key,
 * lifetime, whether it was found, bytes, expiry, number of tags and tags. A tag that was never
 * dropped gets a negative stamp, which no load can have begun before.
 */
static Script write_values = {
    .source = NOW_IN_MICROSECONDS
    "local prefix, began = ARGV[1], ARGV[2]\n"
    "if now - began > 30e6 then return end\n"
    "local function stamps_of(first, last)\n"
    "    local stamps = {}\n"
    "    for i = first, last do\n"
    "        local stamp = redis.call('GET', prefix .. ARGV[i]) or '-' .. now\n"
    "        if tonumber(stamp) >= tonumber(began) then return nil end\n"
    "        redis.call('SET', prefix .. ARGV[i], stamp, 'PX', ARGV[3])\n"
    "        stamps[ARGV[i]] = stamp\n"
    "    end\n"
    "    return stamps\n"
    "end\n"
    "local at = 4\n"
    "while ARGV[at] do\n"
    "    local key, lifetime, found, value, expires_at, tag_count = unpack(ARGV, at, at + 5)\n"
    "    local stamps = stamps_of(at + 6, at + 5 + tag_count)\n"
    "    if stamps then\n"
    "        local stored = cmsgpack.pack(found == '1' and value, expires_at, stamps)\n"
    "        redis.call('SET', key, stored, 'PX', lifetime)\n"
    "    end\n"
    "    at = at + 6 + tag_count\n"
    "end\n"};

/* KEYS: the tags. A drop is remembered for longer than a load may take to be written. */
static Script drop_tags = {.source =
                               NOW_IN_MICROSECONDS "for _, tag in ipairs(KEYS) do\n"
                                                   "    redis.call('SET', tag, now, 'EX', 60)\n"
                                                   "end\n"};

static const Problem *identify_binary(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new("/proc/self/exe", false, &error);
    if (!file)
        return problem_new(500, "internal_error", "The cache cannot identify this binary: %s",
                           error->message);

    Bytes content = {g_mapped_file_get_contents(file), g_mapped_file_get_length(file)};
    binary_id = g_intern_string(text_from((Bytes){digest_of(content), BINARY_ID_LENGTH}));
    return NULL;
}

const Problem *cache_start(const char *service)
{
    const Problem *problem = identify_binary();
    if (problem)
        return problem;

    service_name = g_intern_string(service);
    owed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return redis_open(&cache_redis);
}

const char *remote_service(void)
{
    return service_name;
}

static const char *tag_key(const char *tag)
{
    return text_format("%s:tag:%s", service_name, tag);
}

/* Blue must not serve what green has rendered, before the switch or after a rollback. */
static const char *value_key(const Cache *cache, const char *key)
{
    const char *name =
        cache->outlasts_deploys ? cache->name : text_format("%s@%s", cache->name, binary_id);
    Bytes plain = bytes_of(key);
    if (plain.length > LONGEST_PLAIN_KEY)
        return text_format("%s:cache:%s#%s", service_name, name, digest_of(plain));
    return text_format("%s:cache:%s:%s", service_name, name, key);
}

static void owe(const char *const *tags, size_t count)
{
    for (size_t i = 0; i < count; i++)
        g_hash_table_add(owed, g_strdup(tags[i]));
    if (g_hash_table_size(owed) > MAX_OWED_TAGS) {
        g_hash_table_remove_all(owed);
        g_hash_table_add(owed, g_strdup(CACHE_EVERYTHING));
    }
}

/* A read that starts meanwhile follows this on the connection, so it too sees the drops. */
static const Problem *make_owed_drops(void)
{
    guint count = 0;
    g_auto(GStrv) tags = (char **)g_hash_table_get_keys_as_array(owed, &count);
    g_hash_table_steal_all(owed);

    Words keys = {0};
    for (size_t i = 0; i < count; i++)
        words_add_text(&keys, tag_key(tags[i]));
    const Problem *problem = redis_eval(&cache_redis, &drop_tags, count, keys, NULL);
    if (problem)
        owe((const char *const *)tags, count);
    return problem;
}

const Problem *remote_drop(const char *const *tags, size_t count)
{
    if (!service_name || count == 0)
        return NULL;
    owe(tags, count);
    return make_owed_drops();
}

static void fill_load(CacheLoad *load, const RedisReply *stored)
{
    if (stored->is_nil || (stored->items[1].integer && stored->items[1].integer <= time_now()))
        return;
    if (!stored->items[0].is_nil)
        load->value = redis_bytes(&stored->items[0]);
    load->expires_at = stored->items[1].integer;
    for (size_t i = 2; i < stored->count; i++)
        APPEND(load, tags, stored->items[i].text);
}

static int64_t read_some(const Cache *cache, CacheLoad *loads, size_t count)
{
    if (!service_name || cache->in_process_only || !redis_is_up(&cache_redis) ||
        (g_hash_table_size(owed) && make_owed_drops()))
        return 0;

    Words arguments = {0};
    for (size_t i = 0; i < count; i++)
        words_add_text(&arguments, value_key(cache, loads[i].key));
    words_add_text(&arguments, tag_key(""));
    const RedisReply *reply = NULL;
    if (redis_eval(&cache_redis, &read_values, count, arguments, &reply))
        return 0;

    for (size_t i = 0; i < count; i++)
        fill_load(&loads[i], &reply->items[i + 1]);
    return reply->items[0].integer;
}

int64_t remote_read(const Cache *cache, CacheLoad *loads, size_t count)
{
    int64_t began_at = read_some(cache, loads, MIN(count, VALUES_PER_SCRIPT));
    for (size_t at = VALUES_PER_SCRIPT; began_at && at < count; at += VALUES_PER_SCRIPT) {
        if (!read_some(cache, loads + at, MIN(count - at, VALUES_PER_SCRIPT)))
            return 0;
    }
    return began_at;
}

/* Values that were loaded together would otherwise all be loaded together again. */
static int64_t lifetime_of(const CacheLoad *load)
{
    int64_t lifetime = (int64_t)((double)lifetime_ms * g_random_double_range(0.8, 1));
    int64_t left = load->expires_at ? load->expires_at - time_now() : lifetime;
    return CLAMP(left, 1, lifetime);
}

static void write_some(const Cache *cache, const CacheLoad *loads, size_t count, int64_t read_at)
{
    Words arguments = WORDS(tag_key(""));
    words_add_integer(&arguments, read_at);
    words_add_integer(&arguments, lifetime_ms + MINUTES);
    for (const CacheLoad *load = loads; load < loads + count; load++) {
        words_add_text(&arguments, value_key(cache, load->key));
        words_add_integer(&arguments, lifetime_of(load));
        words_add_integer(&arguments, load->value.data != NULL);
        words_add(&arguments, load->value);
        words_add_integer(&arguments, load->expires_at);
        words_add_integer(&arguments, (int64_t)load->n_tags);
        for (size_t i = 0; i < load->n_tags; i++)
            words_add_text(&arguments, load->tags[i]);
    }
    redis_eval(&cache_redis, &write_values, 0, arguments, NULL);
}

void remote_write(const Cache *cache, const CacheLoad *loads, size_t count, int64_t read_at)
{
    for (size_t at = 0; read_at && at < count; at += VALUES_PER_SCRIPT)
        write_some(cache, loads + at, MIN(count - at, VALUES_PER_SCRIPT), read_at);
}
