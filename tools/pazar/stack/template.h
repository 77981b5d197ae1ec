/* Fills in the @name@ marks of deploy/local's files and of the manifests' [local] settings. */
#pragma once

#include "tools/pazar/home.h"

#define VALUES(...) ((const Pair[]){__VA_ARGS__, {0}})

/* The home's addresses and ports are always known. An unknown mark stays. `values` may be NULL. */
const char *template_fill(const char *text, const Pair *values);

/* The same for a file of deploy/local. */
const Problem *template_read(const char *name, const Pair *values, const char **filled);

/* Fills deploy/local/`name` into `target`, a path in the home. See file_write for `changed`. */
const Problem *template_write(const char *name, const Pair *values, const char *target,
                              bool *changed);

/* "127.0.0.1", or every address inside a container. */
const char *listen_host(void);
