#include "services/catalog/indexer.h"

#include "common/cache/cache.h"
#include "common/observe/log.h"
#include "common/store/store.h"
#include "services/catalog/batch.h"
#include "services/catalog/document.h"
#include "services/catalog/opensearch.h"
#include "services/catalog/pages.h"

const Aggregate search_indices = {"search_indices", &search_index__descriptor, NULL};

void indexer_wake(Change *change)
{
    change_schedule(change, &index_job, THE_INDEX, NULL, 0);
}

static const Problem *index_changes(const SearchIndex *index)
{
    IndexBatch batch;
    const Problem *problem = batch_of_unindexed(&batch);
    if (problem || batch.count == 0)
        return problem;

    problem = bulk_send_to_live(&batch.bulk);
    if (!problem && *index->building)
        problem = bulk_send_to_next(&batch.bulk);
    if (problem)
        return problem;

    /* The events would do this too, but a moment later, and only while Kafka is up. */
    pages_drop(batch.handles, batch.listings, batch.count);
    return store_run(decide_indexed, &batch);
}

static const Problem *decide_begun(Change *change, void *name)
{
    SearchIndex *index = change_open(change, &search_indices, THE_INDEX);
    index->wants_rebuild = false;
    index->building = name;
    index->copied_up_to = "";
    index->copied = 0;
    indexer_wake(change);
    return NULL;
}

static const Problem *begin_rebuild(Indices *actual)
{
    const Problem *problem = indices_begin_next(actual);
    if (problem)
        return problem;

    log_info("Building the search index %s", actual->next);
    return store_run(decide_begun, (void *)actual->next);
}

typedef struct Copied {
    const SearchIndex *before;
    const IndexBatch *batch;
} Copied;

static const Problem *decide_copied(Change *change, void *input)
{
    const Copied *copied = input;
    SearchIndex *index = change_open(change, &search_indices, THE_INDEX);
    if (text_equal(index->building, copied->before->building)) {
        index->copied_up_to = copied->batch->handles[copied->batch->count - 1];
        index->copied = copied->before->copied + (int64_t)copied->batch->count;
    }
    indexer_wake(change);
    return NULL;
}

static const Problem *decide_finished(Change *change, void *name)
{
    SearchIndex *index = change_open(change, &search_indices, THE_INDEX);
    if (text_equal(index->building, name)) {
        index->live = name;
        index->layout = INDEX_LAYOUT;
        index->building = "";
    }
    indexer_wake(change);
    return NULL;
}

static const Problem *finish_rebuild(const SearchIndex *index)
{
    cache_drop((const char *const[]){CACHE_EVERYTHING}, 1);
    log_info("Buyers now search %s", index->building);
    return store_run(decide_finished, (void *)index->building);
}

static const Problem *continue_rebuild(const SearchIndex *index, const Indices *actual)
{
    IndexBatch batch;
    const Problem *problem = batch_after(index->copied_up_to, &batch);
    if (problem)
        return problem;

    if (batch.count == 0) {
        problem = indices_promote_next(actual);
        return problem ? problem : finish_rebuild(index);
    }
    problem = bulk_send_to_next(&batch.bulk);
    return problem ? problem : store_run(decide_copied, &(Copied){index, &batch});
}

static bool is_there(const char *wanted, const char *actual)
{
    return *wanted && text_equal(wanted, actual);
}

static bool needs_new_index(const SearchIndex *index, const Indices *actual)
{
    if (index->wants_rebuild)
        return true;
    if (*index->building)
        return !is_there(index->building, actual->next);
    return !is_there(index->live, actual->live) || index->layout < INDEX_LAYOUT;
}

static const Problem *take_step(void)
{
    Indices actual;
    SearchIndex *index = NULL;
    const Problem *problem = indices_read(&actual);
    if (!problem)
        problem = store_read(&search_indices, THE_INDEX, (void *)&index, NULL);
    if (problem)
        return problem;

    index = index ? index : search_index_new();
    if (is_there(index->building, actual.live))
        return finish_rebuild(index);
    if (needs_new_index(index, &actual))
        return begin_rebuild(&actual);

    problem = is_there(index->live, actual.live) ? index_changes(index) : NULL;
    return problem || !*index->building ? problem : continue_rebuild(index, &actual);
}

/* It is never parked, and never pauses for long: all of browsing depends on it. */
static const Problem *keep_index(const Job *job)
{
    const Problem *problem = take_step();
    if (!problem)
        return NULL;

    if (job->failures % 60 == 0)
        log_warning("The search index is falling behind: %s", problem->detail);
    Problem *pause = problem_unavailable("%s", problem->detail);
    pause->retry_after_ms = 500;
    return pause;
}

const JobKind index_job = {.name = "index", .run = keep_index, .concurrency = 1};

static const Problem *decide_wake(Change *change, void *)
{
    indexer_wake(change);
    return NULL;
}

const Problem *indexer_watch(void)
{
    static char last_seen[256];
    static Deadline old_searches_end;

    Indices actual;
    if (indices_read(&actual))
        return NULL;
    if (is_there(last_seen, actual.live))
        return deadline_left(old_searches_end) ? NULL : indices_delete_others(&actual);

    /* Deleting an index fails the searches that still run on it. */
    old_searches_end = deadline_in(10 * SECONDS);
    const Problem *problem = store_run(decide_wake, NULL);
    if (!problem)
        g_strlcpy(last_seen, actual.live, sizeof last_seen);
    return problem;
}
