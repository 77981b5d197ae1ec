/* The services' binaries that a home keeps, in releases/SERVICE/ID. */
#pragma once

#include "tools/pazar/stack/release.h"

typedef struct Binary {
    /* The beginning of its SHA-256. */
    const char *id;
    /* It is run from the build's folder, so that the service follows `make`. */
    bool is_the_builds;
    const Manifest *manifest;
    const char *manifest_text;
    /* The paths that warm its caches, ending with NULL. */
    const char **warm;
    /* The oldest version that works after its migrations, or "". */
    const char *oldest_version;
} Binary;

/* Copies the file into the home. A file that is not this service is refused. */
const Problem *binary_take(const char *service, const char *path, Binary *binary);

/* What the replicas are running, even if `make` has since replaced the file. */
const Problem *binary_in_service(const char *service, Binary *binary);

/* The one that a rollback returns to. */
const Problem *binary_before(const char *service, Binary *binary);

/* These change the home's state, without saving it. */
void binary_choose(const Binary *binary);
void binary_remember(const Binary *binary);
void binary_forget_latest(const char *service);

/* Deletes the copies that the state does not name. */
void binaries_prune(const char *service);
