#include "tools/pazar/catalog/admin.h"

#include <stdio.h>
#include <unistd.h>

#include "common/runtime/task.h"
#include "proto/catalog_api.pb-c.h"
#include "tools/pazar/calls.h"
#include "tools/pazar/print.h"

const Problem *admin_call(const char *method, const char *path, const void *body,
                          const MessageType *answer_type, void *answer)
{
    HttpCall call = {.method = method, .url = path, .max_reply = 256 << 20};
    if (body) {
        call.content_type = "application/json";
        call.body = codec_to_json(body);
    }
    HttpReply reply;
    const Problem *problem = gateway_send(call, &reply);
    return problem ? problem : codec_from_foreign_json(answer_type, reply.body, answer);
}

bool stack_runs(const char *service)
{
    return *processes_named(service) != NULL;
}

static bool can_browse(void)
{
    SearchIndexStatus *status;
    return !admin_call("GET", "/admin/v1/search-index", NULL, &search_index_status__descriptor,
                       &status) &&
           status->pending == 0 && !gateway_call("GET", "/v1/categories", NULL, NULL);
}

void catalog_wait_for_index(void)
{
    Deadline deadline = deadline_in(30 * SECONDS);
    while (stack_runs("catalog") && !can_browse()) {
        if (!deadline_left(deadline)) {
            print_progress("The search index is still catching up.");
            return;
        }
        task_sleep(100);
    }
}

void progress_show(const char *activity, size_t done, size_t total)
{
    static const char bar[] = "##############################";
    static Deadline next_line;

    if (isatty(STDERR_FILENO)) {
        size_t width = sizeof bar - 1;
        fprintf(stderr, "\r\033[K%-22s [%-*.*s] %zu/%zu", activity, (int)width,
                (int)(width * done / MAX(total, 1)), bar, done, total);
    } else if (!deadline_left(next_line)) {
        if (next_line)
            print_progress("%s: %zu/%zu", activity, done, total);
        next_line = deadline_in(3 * SECONDS);
    }
}

void progress_clear(void)
{
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}
