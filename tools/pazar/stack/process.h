/* The processes that make up a home's stack. Lists end with NULL. */
#pragma once

#include "tools/pazar/home.h"

typedef struct Process {
    /* "order" and "order-2". A server's are the same. */
    const char *name;
    const char *instance;
    /* The first of its ports, counted from the home's, and how many it has. */
    int port;
    int n_ports;
    /* NULL for a server. */
    const Manifest *service;
    /* The signal that ends it in good order, if not TERM. */
    const char *stop_signal;
} Process;

/* The servers that the chosen services need, and then those services' replicas. */
const Process **processes_all(void);

/* By a name, which gives all its replicas, or by an instance. It may be empty. */
const Process **processes_named(const char *name);

/* The same for a name that the user typed, where none is a problem. */
const Problem *processes_find(const char *name, const Process ***found);

bool processes_have(const Process **processes, const char *name);

/* The services that this home runs. */
const Manifest **services_chosen(void);

/* These change the home's state, without saving it. With no names, all services are chosen. */
const Problem *services_choose(char **names);
const Problem *service_set_replicas(const char *service, int count);

const char *process_url(const Process *process);
const char *process_log(const Process *process);

/* The path of the pazar-NAME binary, or NULL for a server from the dependencies. */
const char *process_program(const Process *process);
