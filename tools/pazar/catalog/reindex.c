#include <inttypes.h>
#include <stdio.h>

#include "common/codec/codec.h"
#include "common/runtime/task.h"
#include "tools/pazar/catalog/admin.h"
#include "tools/pazar/catalog/subcommands.h"
#include "tools/pazar/print.h"

const Problem *catalog_reindex(void)
{
    const MessageType *type = &search_index_status__descriptor;
    SearchIndexStatus *status = NULL;
    const Problem *problem =
        admin_call("POST", "/admin/v1/search-index/rebuild", NULL, type, &status);
    while (!problem && status->reachable && status->rebuilding) {
        progress_show("Indexing", (size_t)status->copied, (size_t)status->products);
        task_sleep(200);
        problem = admin_call("GET", "/admin/v1/search-index", NULL, type, &status);
    }
    progress_clear();
    if (problem)
        return problem;
    if (!status->reachable)
        return problem_failed("OpenSearch does not answer. The rebuild will go on when it does.");

    if (json_wanted)
        puts(text_from(codec_to_json(status)));
    else
        printf("Buyers now search %s, with %" PRId64 " products.\n", status->index,
               status->products);
    return NULL;
}
