/* The store without a database, for testing decisions. It lives in the current scope. */
#pragma once

#include "common/events/event.h"
#include "common/store/change.h"

typedef struct Scene Scene;

Scene *scene_new(Time now);
void scene_set_time(Scene *scene, Time now);

void scene_put(Scene *scene, const Aggregate *aggregate, const char *key, void *state);

/* A copy of the state, or NULL. */
void *scene_get(Scene *scene, const Aggregate *aggregate, const char *key);

/* Runs the decision as the store does, rehearsals included. */
const Problem *scene_run(Scene *scene, Decision *decide, void *input);

/* Gives `message` to a subscription's handler. */
const Problem *scene_deliver(Scene *scene, EventHandler *handle, const char *key, void *message);

/* Runs the oldest job that was scheduled and has not been run. False if there is none. */
bool scene_run_job(Scene *scene);

/* How many events of the type were published so far, and the last of them or NULL. */
size_t scene_count(const Scene *scene, const MessageType *type);
void *scene_last(const Scene *scene, const MessageType *type);

bool scene_scheduled(const Scene *scene, const struct JobKind *kind, const char *key);
