#include "tools/pazar/manifest.h"

#include <stdlib.h>
#include <string.h>

#include "tools/pazar/command.h"

/* Names and routes end up in SQL, in scripts and in the gateway's configuration. */
static const Problem *check(const Manifest *manifest, const char *path, const char *folder)
{
    if (!text_equal(manifest->name, folder) ||
        !g_regex_match_simple("^[a-z][a-z0-9_]*$", folder, 0, 0))
        return problem_failed("%s: `name` must be the folder's name, in lower case.", path);

    if (!g_regex_match_simple("^[\\w.+-]*$", manifest->version, 0, 0))
        return problem_failed("%s: `version` may have letters, digits and . + - only.", path);

    for (char **route = manifest->routes; *route; route++)
        if (!g_regex_match_simple("^/(?!internal|metrics)[\\w./-]+$", *route, 0, 0))
            return problem_failed("%s: the gateway cannot serve the route \"%s\".", path, *route);

    char **known = list_from("postgres redis cache opensearch", " ");
    for (char **store = manifest->stores; *store; store++)
        if (!list_has(known, *store))
            return problem_failed("%s: there is no store \"%s\".", path, *store);
    return NULL;
}

static void release_keys(void *keys)
{
    g_key_file_unref(keys);
}

const Problem *manifest_parse(const char *text, const char *path, const char *folder,
                              Manifest *manifest)
{
    GKeyFile *keys = scope_own(g_key_file_new(), release_keys);
    g_autoptr(GError) error = NULL;
    if (!g_key_file_load_from_data(keys, text, strlen(text), G_KEY_FILE_NONE, &error))
        return problem_failed("%s: %s", path, error->message);

    *manifest = (Manifest){
        .name = keys_text(keys, "service", "name"),
        .version = text_or(keys_text(keys, "service", "version"), ""),
        .is_draft = g_key_file_get_boolean(keys, "service", "draft", NULL),
        .stores = keys_list(keys, "service", "stores"),
        .calls = keys_list(keys, "service", "calls"),
        .routes = keys_list(keys, "service", "routes"),
        .publishes = keys_list(keys, "service", "publishes"),
        .consumes = keys_list(keys, "service", "consumes"),
        .secrets = keys_list(keys, "service", "secrets"),
        .keys = keys,
    };
    return check(manifest, path, folder);
}

static int by_name(const void *left, const void *right)
{
    return strcmp((*(const Manifest *const *)left)->name, (*(const Manifest *const *)right)->name);
}

const Problem *manifests_read(const char *checkout, const Manifest ***manifests)
{
    const Manifest **found = NULL;
    size_t count = 0;
    g_autoptr(GDir) services = g_dir_open(text_format("%s/services", checkout), 0, NULL);
    for (const char *folder; services && (folder = g_dir_read_name(services));) {
        const char *path = text_format("%s/services/%s/manifest.ini", checkout, folder);
        if (!file_exists(path))
            continue;

        Manifest *manifest = NEW(Manifest);
        const char *text = NULL;
        const Problem *problem = file_read(path, &text);
        if (!problem)
            problem = manifest_parse(text, path, folder, manifest);
        if (problem)
            return problem;
        PUSH(found, count, manifest);
    }
    PUSH(found, count, NULL);
    qsort((void *)found, count - 1, sizeof(Manifest *), by_name);
    *manifests = found;
    return NULL;
}
