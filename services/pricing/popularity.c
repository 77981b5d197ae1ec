#include "services/pricing/popularity.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "common/cache/cache.h"
#include "common/redis/redis.h"

enum {
    MAX_UNSAVED_VARIANTS = 10000,
    MAX_KEY_LENGTH = 1024,
};

/* From a variant's key to its count since the last save. */
static GHashTable *unsaved;

static Script add_counts = {
    .source = "for i = 1, #ARGV, 2 do redis.call('ZINCRBY', KEYS[1], ARGV[i], ARGV[i + 1]) end\n"
              "redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -20001)\n"
              "redis.call('EXPIRE', KEYS[1], 2 * 24 * 3600)\n",
};

static const char *ranking_key(Time day)
{
    return text_format("pricing:quoted:%" PRId64, day / DAYS);
}

void popularity_count(const char *variant_key)
{
    if (!unsaved)
        unsaved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    int64_t *count = g_hash_table_lookup(unsaved, variant_key);
    if (!count) {
        if (g_hash_table_size(unsaved) >= MAX_UNSAVED_VARIANTS ||
            strlen(variant_key) > MAX_KEY_LENGTH)
            return;
        count = g_new0(int64_t, 1);
        g_hash_table_insert(unsaved, g_strdup(variant_key), count);
    }
    (*count)++;
}

const Problem *popularity_save(void)
{
    g_autoptr(GHashTable) counts = g_steal_pointer(&unsaved);
    if (!counts)
        return NULL;

    Words arguments = WORDS(ranking_key(time_now()));
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, counts);
    for (void *key, *count; g_hash_table_iter_next(&entries, &key, &count);) {
        words_add_integer(&arguments, *(int64_t *)count);
        words_add_text(&arguments, key);
    }
    return redis_eval(&cache_redis, &add_counts, 1, arguments, NULL);
}

const Problem *popularity_ranking(size_t limit, Ranking *ranking)
{
    Time now = time_now();
    const RedisReply *rising;
    const Problem *problem = redis_run(
        &cache_redis, WORDS("ZUNION", "2", ranking_key(now), ranking_key(now - DAYS)), &rising);
    if (problem)
        return problem;

    *ranking = (Ranking){0};
    for (size_t i = rising->count; i > 0 && ranking->count < limit; i--)
        PUSH(ranking->keys, ranking->count, rising->items[i - 1].text);
    return NULL;
}
