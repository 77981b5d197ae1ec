/* A home whose processes each run in a container, under Docker Compose or Kubernetes. */
#pragma once

#include "common/base/problem.h"

/*
 * Writes every process's script and configuration. The gateway finds a service by asking
 * `resolver`, or else the system's name server, for its name in `domain`. Either may be NULL.
 */
const Problem *containers_configure(const char *resolver, const char *domain);

/* The lines of an nginx upstream that follows the addresses of a service's replicas. */
const char *containers_upstream(const char *service);
