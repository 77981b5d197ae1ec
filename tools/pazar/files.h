/* Files, key files and child programs, with GLib's errors as problems. */
#pragma once

#include <glib.h>

#include "common/base/problem.h"

bool file_exists(const char *path);
const Problem *file_read(const char *path, const char **content);

/* Replaces the file in one step, with mode 600. Sets `changed`, if given, when it differed. */
const Problem *file_write(const char *path, const char *content, bool *changed);

/* At most the last `count` lines; "" if the file cannot be read. */
const char *file_tail(const char *path, int count);

/* A file that is not there reads as empty. */
const Problem *keys_read(const char *path, GKeyFile **keys);
const Problem *keys_write(const char *path, GKeyFile *keys);

/* NULL when it is absent. */
const char *keys_text(GKeyFile *keys, const char *group, const char *key);

/* These end with NULL, and are empty for what is absent. */
char **keys_list(GKeyFile *keys, const char *group, const char *key);
char **keys_in(GKeyFile *keys, const char *group);

/* Splits at any of the separators, trims each part and drops the empty ones. */
char **list_from(const char *text, const char *separators);
bool list_has(char *const *list, const char *item);

/* Runs it in `folder`, without the PAZAR_ variables. A failure carries its standard error. */
const Problem *program_run(const char *folder, const char *const *words);
