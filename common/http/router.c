#include "common/http/router.h"

#include <glib.h>
#include <string.h>

static GPtrArray *routes;

/* '{' sorts after the characters of a literal segment, which puts the exact routes first. */
static int compare_paths(const void *left, const void *right)
{
    return strcmp(((const Route *)left)->path, ((const Route *)right)->path);
}

void router_load(const Route *const *tables)
{
    g_clear_pointer(&routes, g_ptr_array_unref);
    routes = g_ptr_array_new();
    for (; *tables; tables++) {
        for (const Route *route = *tables; route->method; route++)
            g_ptr_array_add(routes, (void *)route);
    }
    g_ptr_array_sort_values(routes, compare_paths);
}

static bool path_matches(const char *pattern, const char *path)
{
    while (*pattern) {
        if (*pattern == '{') {
            size_t length = strcspn(path, "/");
            if (length == 0)
                return false;
            path += length;
            pattern += strcspn(pattern, "/");
        } else if (*pattern++ != *path++) {
            return false;
        }
    }
    return *path == '\0';
}

const Route *router_find(const char *method, const char *path)
{
    if (strcmp(method, "HEAD") == 0)
        method = "GET";

    for (unsigned i = 0; i < routes->len; i++) {
        const Route *route = routes->pdata[i];
        if (strcmp(route->method, method) == 0 && path_matches(route->path, path))
            return route;
    }
    return NULL;
}

const char *router_methods(const char *path)
{
    static const char *const methods[] = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"};

    Buffer allowed = {0};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (router_find(methods[i], path))
            buffer_add_format(&allowed, "%s, ", methods[i]);
    }
    return allowed.length > 0 ? text_format("%sOPTIONS", buffer_text(&allowed)) : NULL;
}
