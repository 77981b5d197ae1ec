/* The replicas as Prometheus's targets. A deploy moves them, so they are kept in a file. */
#include <sys/stat.h>

#include "common/base/scope.h"
#include "tools/pazar/print.h"
#include "tools/pazar/stack/configure.h"

json_t *targets_list(void)
{
    json_t *all = json_array();
    for (const Process **process = processes_all(); *process; process++) {
        const Process *replica = *process;
        if (!replica->service)
            continue;
        json_array_append_new(all,
                              json_pack("{s:[s], s:{s:s, s:s}}", "targets",
                                        home_address(replica->name, replica->port), "labels",
                                        "service", replica->name, "instance", replica->instance));
    }
    return all;
}

const Problem *targets_write(void)
{
    const char *path = home_file(TARGETS_FILE);
    const Problem *problem = file_write(path, text_from(json_bytes(targets_list())), NULL);
    /* Prometheus may run as another user. */
    chmod(path, 0644);
    return problem;
}
