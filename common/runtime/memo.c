#include "common/runtime/memo.h"

static void load(Memo *memo)
{
    double began = stopwatch();
    void *message = message_new(memo->type);
    memo->is_loading = true;
    const Problem *problem = memo->load(message);
    memo->is_loading = false;

    Bytes packed = problem ? (Bytes){0} : message_pack(message);
    g_bytes_unref(memo->packed);
    g_free(memo->failure);
    memo->packed = g_bytes_new(packed.data, packed.length);
    memo->failure = problem ? g_strdup(problem->detail) : NULL;
    memo->loaded_from = began;
    wake_all(&memo->waiters);
}

const Problem *memo_get(Memo *memo, int64_t max_age_ms, void *message)
{
    double oldest = stopwatch() - (double)max_age_ms / SECONDS;
    while (!memo->packed || memo->loaded_from < oldest) {
        if (!memo->is_loading)
            load(memo);
        else if (!task_wait(&memo->waiters, scope_current()->deadline))
            return problem_unavailable("The answer did not come in time.");
    }
    if (memo->failure)
        return problem_unavailable("%s", memo->failure);

    Bytes packed = {0};
    packed.data = g_bytes_get_data(memo->packed, &packed.length);
    *(void **)message = message_unpack(memo->type, packed);
    return NULL;
}
