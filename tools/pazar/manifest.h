/* What each service declares in services/NAME/manifest.ini. Lists end with NULL. */
#pragma once

#include "tools/pazar/files.h"

typedef struct Manifest {
    const char *name;
    const char *version;
    /* Not in compose.yaml or the Kubernetes manifests yet. */
    bool is_draft;
    char **stores;
    char **calls;
    char **routes;
    char **publishes;
    char **consumes;
    char **secrets;
    /* The whole file, for its groups of settings. */
    GKeyFile *keys;
} Manifest;

/* Of the service that `folder` names. `path` is for the problem's words. */
const Problem *manifest_parse(const char *text, const char *path, const char *folder,
                              Manifest *manifest);

/* In order of name, ending with NULL. */
const Problem *manifests_read(const char *checkout, const Manifest ***manifests);
