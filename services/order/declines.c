#include "services/order/declines.h"

#include <glib.h>

#include "common/http/attempts.h"

/* Outlasts a few refreshes. */
#define SUSPICION (5 * SECONDS)

constexpr int MAX_SUSPECTS = 50000;

static const Aggregate declines = {"declines", &declines__descriptor,
                                   COLUMNS("lapses_at", "is_used_up")};

static AttemptLimits limits;

const Setting decline_settings[] = {
    {"decline-attempts", "How many declined cards a buyer may have in decline-window.", "10",
     .number = &limits.per_account, .min = 1},
    {"decline-attempts-per-address", "The same for all the buyers at one network address.", "100",
     .number = &limits.per_network, .min = 1},
    {"decline-window", "How long declined cards are counted for.", "15m",
     .duration = &limits.window_ms, .min = 1 * SECONDS, .max = 30 * DAYS},
    {0},
};

/* From a row's key to the Deadline at which its suspicion ends. */
static GHashTable *suspects;

static void count_decline(Declines *row, int64_t limit, Time now)
{
    if (row->lapses_at <= now) {
        row->count = 0;
        row->lapses_at = now + limits.window_ms;
    }
    /* Cards tried side by side all pass the check, so those past the limit are paid for in time. */
    if (++row->count > limit)
        row->lapses_at += limits.window_ms / limit;
    row->is_used_up = row->count >= limit;
}

bool declines_count(Change *change, const char *buyer, const char *network)
{
    bool is_used_up = false;
    for (Culprit culprit = 0; culprit < CULPRITS; culprit++) {
        const char *key = culprit_key(culprit, buyer, network);
        if (!key)
            continue;
        int64_t limit = culprit == CULPRIT_NETWORK ? limits.per_network : limits.per_account;
        Declines *row = change_open(change, &declines, key);
        count_decline(row, limit, change_now(change));
        is_used_up |= row->is_used_up;
    }
    return is_used_up;
}

const Problem *declines_check(Change *change, const char *buyer, const char *network)
{
    Failures failures[CULPRITS] = {0};
    for (Culprit culprit = 0; culprit < CULPRITS; culprit++) {
        const char *key = culprit_key(culprit, buyer, network);
        const Declines *row = key ? change_peek(change, &declines, key) : NULL;
        if (row)
            failures[culprit] = (Failures){row->count, row->lapses_at - change_now(change)};
    }
    return attempts_check(&limits, failures);
}

static void suspect(const char *key)
{
    if (!suspects)
        suspects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Deadline until = deadline_in(SUSPICION);
    if (key)
        g_hash_table_insert(suspects, g_strdup(key), g_memdup2(&until, sizeof until));
}

static bool is_suspect(const char *key)
{
    return key && g_hash_table_contains(suspects, key);
}

bool declines_suspect(const char *buyer, const char *network)
{
    return suspects && g_hash_table_size(suspects) > 0 &&
           (is_suspect(culprit_key(CULPRIT_ACCOUNT, buyer, network)) ||
            is_suspect(culprit_key(CULPRIT_NETWORK, buyer, network)));
}

void declines_notice(const char *buyer, const char *network)
{
    suspect(culprit_key(CULPRIT_ACCOUNT, buyer, network));
    suspect(culprit_key(CULPRIT_NETWORK, buyer, network));
}

static gboolean has_ended(void *, void *until, void *)
{
    return deadline_left(*(const Deadline *)until) == 0;
}

const Problem *refresh_suspects(void)
{
    Rows *rows;
    const Problem *problem = sql_run(SQL("SELECT key FROM declines"
                                         " WHERE is_used_up AND lapses_at > $1"
                                         " ORDER BY lapses_at DESC LIMIT $2",
                                         sql_time(time_now()), sql_integer(MAX_SUSPECTS)),
                                     &rows);
    if (problem)
        return problem;

    for (size_t i = 0; i < rows_count(rows); i++)
        suspect(rows_text(rows, i, 0));
    if (suspects)
        g_hash_table_foreach_remove(suspects, has_ended, NULL);
    return NULL;
}

const Problem *prune_declines(void)
{
    return sql_prune(SQL("DELETE FROM declines WHERE key = ANY(ARRAY("
                         "    SELECT key FROM declines WHERE lapses_at < $1"
                         "    LIMIT 5000 FOR UPDATE SKIP LOCKED))",
                         sql_time(time_now())));
}
