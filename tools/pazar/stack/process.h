/* The processes that make up a home's stack. Lists end with NULL. */
#pragma once

#include "tools/pazar/home.h"

/* The group of the home's state that exists while a deploy has replicas on both sides. */
#define SWITCH_GROUP "switch"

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
    /* Each deploy moves a service's replicas from "order-1" to "order-b1", or back. */
    bool is_on_side_b;
} Process;

/* The servers that the chosen services need, and then those services' replicas. */
const Process **processes_all(void);

/* The replicas that a deploy is bringing up or draining, which are not among the above. */
const Process **processes_other_side(void);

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

/* Gives the service as many replicas on its other side. The second then swaps the two sides. */
const Problem *service_open_other_side(const char *service);
void service_change_sides(void);

const char *process_url(const Process *process);
const char *process_log(const Process *process);

/* The path of the pazar-NAME binary, or NULL for a server from the dependencies. */
const char *process_program(const Process *process);

/* The replicas of its side that start while this file exists stand by until it has gone. */
const char *process_standby_file(const Process *replica);

/* Where the gateway reaches it. The path is from the home, because a socket's must be short. */
const char *process_socket_file(const Process *replica);
