#include "tests/unit/cache/server.h"

#include <arpa/inet.h>
#include <glib.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/runtime/task.h"

static GPid process;

static int port(void)
{
    static struct sockaddr_in address;
    if (!address.sin_port) {
        address.sin_family = AF_INET;
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        socklen_t length = sizeof address;
        int probe = socket(AF_INET, SOCK_STREAM, 0);
        if (probe < 0 || bind(probe, &address, length) || getsockname(probe, &address, &length))
            g_error("no port is free");
        close(probe);
    }
    return ntohs(address.sin_port);
}

const char *server_url(void)
{
    return text_format("redis://test:p%%40ss@127.0.0.1:%d/1", port());
}

static void die_with_the_test(void *)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void server_start_redis(void)
{
    const char *command =
        text_format("build/deps/env/bin/redis-server --bind 127.0.0.1 --port %d --save ''"
                    " --user default off --user test on >p@ss ~test:* +@all",
                    port());
    g_auto(GStrv) words = NULL;
    GError *error = NULL;
    if (!g_shell_parse_argv(command, NULL, &words, &error) ||
        !g_spawn_async(NULL, words, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL,
                       die_with_the_test, NULL, &process, &error))
        g_error("cannot start Redis: %s", error->message);
}

void server_signal(int number)
{
    kill(process, number);
}

void server_stop_redis(void)
{
    server_signal(SIGKILL);
    waitpid(process, NULL, 0);
}

void wait_until_up(const Redis *redis)
{
    for (Deadline limit = deadline_in(30 * SECONDS); !redis_is_up(redis); task_sleep(5)) {
        if (deadline_left(limit) == 0)
            g_error("Redis did not come up");
    }
}

static int (*chosen_tests)(void);
static int failures;

static void run_tests(void *)
{
    failures = chosen_tests();
    server_stop_redis();
}

int run_with_server(int (*tests)(void))
{
    chosen_tests = tests;
    server_start_redis();
    runtime_run(run_tests, NULL);
    return failures;
}
