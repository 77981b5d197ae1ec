/* A home is the folder that holds one stack: its ports, secrets, settings, data and logs. */
#pragma once

#include "common/codec/codec.h"
#include "tools/pazar/manifest.h"

/* A stack's ports, counted from its first. */
typedef enum Port {
    PORT_GATEWAY,
    PORT_INTERNAL_GATEWAY,
    PORT_SUPERVISOR,
    PORT_POSTGRES,
    PORT_REDIS,
    PORT_REDIS_CACHE,
    PORT_KAFKA,
    PORT_KAFKA_CONTROLLER,
    PORT_OPENSEARCH,
    PORT_OPENSEARCH_TRANSPORT,
    PORT_SANDBOX,
    PORT_SMTP,
    PORT_FIRST_REPLICA = 20,
    PORT_COUNT = 100,
} Port;

enum {
    DEFAULT_PORT = 8400
};

typedef struct Home {
    const char *path;
    /* The source tree, the folder of the running `pazar`, and the installed dependencies. */
    const char *checkout;
    const char *programs;
    const char *dependencies;
    /* Every service of the checkout, ending with NULL. */
    const Manifest **manifests;
    int port;
    /* Each process has a host of its own name, as under Docker Compose. */
    bool in_containers;
    /* state.ini, which the commands keep, and settings.ini, which the operator does. */
    GKeyFile *state;
    GKeyFile *settings;
} Home;

extern Home home;

/* Fills in the paths and manifests. `path` may be NULL. */
const Problem *home_locate(const char *path);

/* Reads a home that exists. A lock is held until the program ends. */
const Problem *home_open(bool lock);

/* Opens it with the lock, making it first if need be. A new home's port is 0. */
const Problem *home_create(void);

const Problem *home_save(void);

/* The path of a file inside the home. */
const char *home_file(const char *format, ...) PRINTF_LIKE(1);

/* NULL if the checkout has no such service. */
const Manifest *home_manifest(const char *service);

/* The same for a name every time: "admin-token", "service-token", or one from a manifest. */
const char *home_secret(const char *name);

/* Keeps the caller's PAZAR_ variables as settings, beside those kept before if `adding`. */
void home_keep_environment(bool adding);

/* What the operator set for a service, or for all if NULL. The later wins. Ends with {0}. */
const Pair *home_overrides(const char *service);

/* "127.0.0.1:8083". `server` is the process that listens there. */
const char *home_address(const char *server, int port);

const char *home_gateway_url(void);
const char *home_sandbox_url(void);
const char *home_opensearch_url(void);
const char *home_kafka_brokers(void);

/* For a service, or for the operator if NULL. `server` is "redis" or "redis-cache". */
const char *home_postgres_url(const char *service);
const char *home_redis_url(const char *server, const char *service);
const char *home_password(const char *server, const char *service);
