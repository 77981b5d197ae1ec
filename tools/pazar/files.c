#include "tools/pazar/files.h"

#include <string.h>

#include "tools/pazar/command.h"

bool file_exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

const Problem *file_read(const char *path, const char **content)
{
    g_autoptr(GError) error = NULL;
    char *text;
    if (!g_file_get_contents(path, &text, NULL, &error))
        return problem_failed("%s", error->message);
    *content = scope_own(text, g_free);
    return NULL;
}

const Problem *file_write(const char *path, const char *content, bool *changed)
{
    const char *before = NULL;
    if (!file_read(path, &before) && text_equal(before, content))
        return NULL;

    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents_full(path, content, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error))
        return problem_failed("%s", error->message);
    if (changed)
        *changed = true;
    return NULL;
}

const char *file_tail(const char *path, int count)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    if (!file || !g_mapped_file_get_length(file))
        return "";

    const char *content = g_mapped_file_get_contents(file);
    size_t end = g_mapped_file_get_length(file);
    size_t start = end - 1;
    while (start > 0 && (content[start - 1] != '\n' || --count > 0))
        start--;
    return text_from((Bytes){content + start, end - start});
}

static void release_keys(void *keys)
{
    g_key_file_unref(keys);
}

const Problem *keys_read(const char *path, GKeyFile **keys)
{
    *keys = scope_own(g_key_file_new(), release_keys);
    g_autoptr(GError) error = NULL;
    if (file_exists(path) && !g_key_file_load_from_file(*keys, path, G_KEY_FILE_NONE, &error))
        return problem_failed("%s: %s", path, error->message);
    return NULL;
}

const Problem *keys_write(const char *path, GKeyFile *keys)
{
    g_autofree char *content = g_key_file_to_data(keys, NULL, NULL);
    return file_write(path, content, NULL);
}

const char *keys_text(GKeyFile *keys, const char *group, const char *key)
{
    g_autofree char *value = g_key_file_get_value(keys, group, key, NULL);
    return value ? text_copy(g_strstrip(value)) : NULL;
}

static char **without_blanks(char **parts)
{
    char **list = NULL;
    size_t count = 0;
    for (; parts && *parts; parts++)
        if (*g_strstrip(*parts))
            PUSH(list, count, text_copy(*parts));
    PUSH(list, count, NULL);
    return list;
}

char **list_from(const char *text, const char *separators)
{
    g_auto(GStrv) parts = g_strsplit_set(text_or(text, ""), separators, -1);
    return without_blanks(parts);
}

char **keys_list(GKeyFile *keys, const char *group, const char *key)
{
    return list_from(keys_text(keys, group, key), ";");
}

char **keys_in(GKeyFile *keys, const char *group)
{
    g_auto(GStrv) names = g_key_file_get_keys(keys, group, NULL, NULL);
    return without_blanks(names);
}

bool list_has(char *const *list, const char *item)
{
    return g_strv_contains((const char *const *)list, item);
}

const Problem *program_run(const char *folder, const char *const *words)
{
    g_auto(GStrv) names = g_listenv();
    g_auto(GStrv) environment = g_get_environ();
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "PAZAR_"))
            environment = g_environ_unsetenv(environment, *name);

    g_autoptr(GError) error = NULL;
    g_autofree char *complaint = NULL;
    int status;
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL;
    if (!g_spawn_sync(folder, (char **)words, environment, flags, NULL, NULL, NULL, &complaint,
                      &status, &error))
        return problem_failed("%s", error->message);
    if (status != 0)
        return problem_failed("%s failed: %s", words[0], g_strstrip(complaint));
    return NULL;
}
