/* The servers that the setting database-url names, and dialling one. Private to common/sql. */
#pragma once

#include <libpq-fe.h>

#include "common/base/problem.h"

typedef struct Host Host;

/* Never empty, ends with NULL and lasts. A problem never quotes the URL, which holds a password. */
const Problem *hosts_list(Host *const **hosts);

/* "name:port" */
const char *host_label(const Host *host);

/* Waits. A problem's detail is libpq's account of the failure. */
const Problem *host_dial(Host *host, bool must_be_primary, PGconn **server);
