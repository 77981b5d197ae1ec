#include "tools/pazar/stack/release.h"

#include "common/base/scope.h"

const char *release_group(const char *service)
{
    return text_format("release %s", service);
}

const char *release_id(const char *service)
{
    return keys_text(home.state, release_group(service), "binary");
}

const char *release_program(const char *service, const char *id)
{
    return id ? home_file("releases/%s/%s/pazar-%s", service, id, service)
              : text_format("%s/pazar-%s", home.programs, service);
}

const char *release_libraries(void)
{
    return text_format("%s/env/lib", home.dependencies);
}

static const Manifest *manifest_in_force(const Manifest *built)
{
    g_autofree char *text =
        g_key_file_get_string(home.state, release_group(built->name), "manifest", NULL);
    if (!text)
        return built;

    Manifest *deployed = NEW(Manifest);
    const Problem *problem = manifest_parse(text, "state.ini", built->name, deployed);
    if (problem)
        g_error("%s", problem->detail);
    return deployed;
}

const Manifest **services_all(void)
{
    const Manifest **all = NULL;
    size_t count = 0;
    for (const Manifest **built = home.manifests; *built; built++)
        if (!home.in_containers || !(*built)->is_draft)
            PUSH(all, count, manifest_in_force(*built));
    PUSH(all, count, NULL);
    return all;
}

bool service_gets_store(const Manifest *service, const char *store)
{
    return list_has(service->stores, store) ||
           list_has(home_manifest(service->name)->stores, store);
}
