/* Which of the database's hosts takes writes. Private to common/sql. */
#pragma once

#include "common/sql/hosts.h"

/* The first call waits until every host has been asked. */
const Problem *primary_find(Host **host);

bool primary_is(const Host *host);
