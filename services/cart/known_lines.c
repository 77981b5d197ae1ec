#include "services/cart/known_lines.h"

#include "common/cache/cache.h"

static const Problem *keep_inputs(CacheLoad *loads, size_t count)
{
    for (size_t i = 0; i < count; i++)
        loads[i].value = message_pack(loads[i].input);
    return NULL;
}

static Cache lines = {
    .name = "lines", .load = keep_inputs, .type = &line__descriptor, .in_process_only = true};

void remember_line(const char *id, const Line *line)
{
    cache_get(&lines, &(CacheItem){.key = id, .input = line}, 1);
}

const Line *recall_line(const char *id)
{
    CacheItem item = {.key = id};
    return cache_peek(&lines, &item) ? item.message : NULL;
}
