#include "tools/pazar/catalog/admin.h"

#include <stdio.h>
#include <unistd.h>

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
