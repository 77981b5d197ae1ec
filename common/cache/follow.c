#include "common/cache/remote.h"
#include "common/events/feed.h"

static CacheTagger *tag_event;

static CacheTags tags_of(const Event *events, size_t count)
{
    CacheTags old = {0};
    for (size_t i = 0; i < count; i++)
        tag_event(&events[i], &old);
    return old;
}

static const Problem *drop_everywhere(Event *events, size_t count)
{
    CacheTags old = tags_of(events, count);
    cache_drop(old.tags, old.n_tags);
    return NULL;
}

/* Its problem keeps the group's offsets where they are, so the drops outlive this process. */
static const Problem *drop_in_redis(Event *events, size_t count)
{
    CacheTags old = tags_of(events, count);
    return remote_drop(old.tags, old.n_tags);
}

void cache_follow(const char *const *topics, CacheTagger *tagger)
{
    static Feed own = {.apply = drop_everywhere};
    static Feed shared = {.apply = drop_in_redis};

    tag_event = tagger;
    own.topics = shared.topics = topics;
    feed_start(&own);
    if (remote_service()) {
        shared.group = text_format("%s-cache", remote_service());
        feed_start(&shared);
    }
}
