#include "common/store/scene.h"

#include "common/base/secret.h"
#include "common/store/batch.h"

struct Scene {
    /* One batch stands for the database: what a command leaves in it is taken as committed. */
    Batch *committed;
    guint jobs_run;
};

Scene *scene_new(Time now)
{
    Scene *scene = NEW(Scene);
    scene->committed = batch_new(now);
    return scene;
}

void scene_set_time(Scene *scene, Time now)
{
    scene->committed->now = now;
}

void scene_put(Scene *scene, const Aggregate *aggregate, const char *key, void *state)
{
    Content *stored = &batch_row(scene->committed, aggregate, key)->stored;
    *stored = (Content){true, false, stored->version + 1, message_pack(state), NULL};
}

void *scene_get(Scene *scene, const Aggregate *aggregate, const char *key)
{
    const Content *stored = &batch_row(scene->committed, aggregate, key)->stored;
    return stored->exists ? message_unpack(aggregate->type, stored->packed) : NULL;
}

const Problem *scene_run(Scene *scene, Decision *decide, void *input)
{
    Batch *batch = batch_new(scene->committed->now);
    Command command = {decide, input, scope_current()->trace, NULL};
    GPtrArray *rows = NULL;
    for (int round = 0; round == 0 || batch->is_rehearsal; round++) {
        g_assert(round < 32);
        batch_rewind(batch);
        rows = batch_sorted_rows(batch);
        for (guint i = 0; i < rows->len; i++) {
            Row *row = rows->pdata[i];
            row->current = batch_row(scene->committed, row->aggregate, row->key)->stored;
            row->loaded = row->wanted;
        }
        batch_decide(batch, &command);
    }

    for (guint i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        batch_row(scene->committed, row->aggregate, row->key)->stored = row->current;
    }
    g_ptr_array_extend(scene->committed->publications, batch->publications, NULL, NULL);
    g_ptr_array_extend(scene->committed->job_requests, batch->job_requests, NULL, NULL);
    return command.problem;
}

typedef struct Delivery {
    EventHandler *handle;
    Event event;
} Delivery;

static const Problem *deliver(Change *change, void *input)
{
    const Delivery *delivery = input;
    return delivery->handle(change, &delivery->event);
}

const Problem *scene_deliver(Scene *scene, EventHandler *handle, const char *key, void *message)
{
    Event event = {.topic = "",
                   .key = key,
                   .id = id_new(),
                   .type = message_type(message)->name,
                   .correlation_id = "",
                   .causation_id = "",
                   .traceparent = "",
                   .occurred_at = scene->committed->now,
                   .payload = message_pack(message),
                   .message = message};
    return scene_run(scene, deliver, &(Delivery){handle, event});
}

bool scene_run_job(Scene *scene)
{
    const GPtrArray *requests = scene->committed->job_requests;
    if (scene->jobs_run == requests->len)
        return false;

    const JobRequest *request = requests->pdata[scene->jobs_run++];
    const JobKind *kind = request->kind;
    void *input = kind->input ? message_unpack(kind->input, request->input) : NULL;
    kind->run(&(Job){.key = request->key, .input = input});
    return true;
}

size_t scene_count(const Scene *scene, const MessageType *type)
{
    const GPtrArray *publications = scene->committed->publications;
    size_t count = 0;
    for (guint i = 0; i < publications->len; i++)
        count += ((const Publication *)publications->pdata[i])->type == type;
    return count;
}

void *scene_last(const Scene *scene, const MessageType *type)
{
    const GPtrArray *publications = scene->committed->publications;
    for (guint i = publications->len; i > 0; i--) {
        const Publication *publication = publications->pdata[i - 1];
        if (publication->type == type)
            return message_unpack(type, publication->payload);
    }
    return NULL;
}

bool scene_scheduled(const Scene *scene, const JobKind *kind, const char *key)
{
    const GPtrArray *requests = scene->committed->job_requests;
    for (guint i = 0; i < requests->len; i++) {
        const JobRequest *request = requests->pdata[i];
        if (request->kind == kind && text_equal(request->key, key))
            return true;
    }
    return false;
}
