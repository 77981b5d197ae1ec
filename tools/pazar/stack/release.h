/*
 * Which binary each service runs: the build's own, or one that was deployed into the home. The
 * home's state has a group [release SERVICE] for each service that has had a deploy.
 */
#pragma once

#include "tools/pazar/home.h"

/* The name of the service's group in the state. */
const char *release_group(const char *service);

/* The id of the deployed binary, or NULL while the service runs the build's own. */
const char *release_id(const char *service);

/* The path of a binary in the home, or with a NULL id that of the build's own. */
const char *release_program(const char *service, const char *id);

/* A deployed binary has left the folder from which it would find its libraries. */
const char *release_libraries(void);

/*
 * As home.manifests, but a deployed binary's own manifest stands in for the checkout's, and a home
 * in containers has no drafts.
 */
const Manifest **services_all(void);

/* Whether the stack sets the store up for it, as it does if either manifest asks. */
bool service_gets_store(const Manifest *service, const char *store);
