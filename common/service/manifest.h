/* The manifest.ini that is embedded in a service. */
#pragma once

const char *manifest_name(void);
const char *manifest_version(void);

/* A list of the [service] group, such as "publishes". It ends with NULL. */
const char *const *manifest_list(const char *key);

bool manifest_has_database(void);
