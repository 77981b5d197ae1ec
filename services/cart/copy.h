/* Keeps cart's copy of the price rules and stock levels, which assets/copy.lua lays out. */
#pragma once

#include "common/base/problem.h"

#define COPY_KEY "cart:copy"

const char *rule_field(const char *rule_key);

/*
 * Kafka remembers how far a group has read, even when Redis has forgotten what it read. So Redis
 * names the group, and names a new one after a loss or a restart, which reads the compacted topics
 * from their beginning. Call it again and again: it moves this replica to the current group.
 */
const Problem *follow_copied_topics(void);
