#include "common/service/manifest.h"

#include <glib.h>

#include "common/base/embedded.h"
#include "common/base/scope.h"

static GKeyFile *manifest(void)
{
    static GKeyFile *parsed;
    if (!parsed) {
        const EmbeddedFile *file = embedded_file("manifest.ini");
        parsed = g_key_file_new();
        if (!file || !g_key_file_load_from_data(parsed, file->content, file->length, 0, NULL))
            g_error("the service's manifest.ini is missing or malformed");
    }
    return parsed;
}

const char *manifest_name(void)
{
    static const char *name;
    if (!name)
        name = g_key_file_get_string(manifest(), "service", "name", NULL);
    return name;
}

const char *manifest_version(void)
{
    return scope_own(g_key_file_get_string(manifest(), "service", "version", NULL), g_free);
}

static void free_list(void *list)
{
    g_strfreev(list);
}

const char *const *manifest_list(const char *key)
{
    char **list = g_key_file_get_string_list(manifest(), "service", key, NULL, NULL);
    return scope_own(list ? list : g_new0(char *, 1), free_list);
}

bool manifest_has_database(void)
{
    return g_strv_contains(manifest_list("stores"), "postgres");
}
