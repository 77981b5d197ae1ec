#include "common/service/service.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/events/consumer.h"
#include "common/events/dead_letters.h"
#include "common/events/feed.h"
#include "common/events/kafka.h"
#include "common/events/outbox.h"
#include "common/jobs/runner.h"
#include "common/observe/log.h"
#include "common/observe/otlp.h"
#include "common/service/describe.h"
#include "common/service/health.h"
#include "common/service/manifest.h"
#include "common/service/on_call.h"
#include "common/service/shop.h"
#include "common/service/staff.h"
#include "common/service/standby.h"
#include "common/sql/connection.h"
#include "common/sql/migrate.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

static ServerOptions server;

static const Setting server_settings[] = {
    {"listen", "Where it takes HTTP requests, as host:port.", NULL, .text = &server.listen},
    {"socket-file", "A Unix socket where it also takes them, from a gateway on its machine.", "",
     .text = &server.socket_file},
    {"admin-token", "The bearer token of the /admin routes.", NULL, .text = &server.admin_token,
     .min = MIN_SECRET_LENGTH},
    {"service-token", "The bearer token of the /internal routes.", NULL,
     .text = &server.service_token, .min = MIN_SECRET_LENGTH},
    {"cors-origins", "The other origins whose pages may call the API, with commas between, or *.",
     "", .text = &server.cors_origins},
    {"max-requests", "Past this many requests in flight, the answer is 503 at once.", "2048",
     .number = &server.max_requests, .min = 1, .max = 20000},
    {"request-timeout", "The longest that a request may take.", "30s",
     .duration = &server.request_timeout_ms, .min = 1},
    {0},
};

const char *admin_token(void)
{
    return server.admin_token;
}

const char *service_token(void)
{
    return server.service_token;
}

static const Setting *const *all_settings(const Service *service)
{
    const Setting **tables = NULL;
    size_t count = 0;
    for (const Setting *const *own = service->settings; own && *own; own++)
        PUSH(tables, count, *own);
    const Setting *shared[] = {server_settings, shop_settings,  kafka_settings,  feed_settings,
                               otlp_settings,   staff_settings, standby_settings};
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        PUSH(tables, count, shared[i]);
    if (manifest_has_database()) {
        PUSH(tables, count, database_settings);
        PUSH(tables, count, migration_settings);
        PUSH(tables, count, consumer_settings);
    }
    PUSH(tables, count, NULL);
    return tables;
}

static const Problem *migrate_when_reachable(void)
{
    for (int64_t failures = 1;; failures++) {
        const Problem *problem = sql_migrate(manifest_version());
        if (!problem_is_transient(problem))
            return problem;
        task_sleep(backoff_ms(failures, 100, 1 * SECONDS));
    }
}

static void start_relay(void *topics)
{
    relay_start(topics);
}

static const Problem *start(const Service *service)
{
    standby_begin_if_asked();
    bool has_database = manifest_has_database();
    const Problem *problem = otlp_start(manifest_name(), manifest_version());
    if (!problem && has_database)
        problem = migrate_when_reachable();
    if (!problem && service->start)
        problem = service->start();
    if (problem)
        return problem;

    if (has_database)
        worker_start(start_relay, (void *)manifest_list("publishes"));
    if (service->subscriptions)
        consumer_start(service->subscriptions, service->starts_now);
    if (service->jobs)
        jobs_start(service->jobs);
    chores_start(service->chores);

    static const Route *tables[5];
    size_t count = 0;
    if (service->routes)
        tables[count++] = standby_guard(service->routes);
    tables[count++] = health_routes;
    tables[count++] = standby_guard(on_call_routes);
    tables[count] = has_database ? standby_guard(dead_letter_routes) : NULL;
    server.tables = tables;
    server.may_be_staff = staff_token_is_signed;
    server.name_staff = staff_token_owner;
    return server_start(&server);
}

static void drain(void)
{
    log_info("Draining");
    server_drain(deadline_in(15 * SECONDS));
    if (!workers_stop(deadline_in(5 * SECONDS)))
        log_warning("Some background work is unfinished, and will be taken up again");
    if (manifest_has_database() && !is_standing_by())
        relay_drain(deadline_in(1 * SECONDS));
    otlp_flush();
}

static void serve(void *service)
{
    const Problem *problem = start(service);
    if (problem) {
        log_error("Cannot start: %s", problem->detail);
        _exit(EXIT_FAILURE);
    }
    log_info("Version %s listens on %s", manifest_version(), server.listen);
    task_wait_for_stop_signal();
    drain();
#ifdef __SANITIZE_ADDRESS__
    __lsan_do_leak_check();
#endif
    /* Kafka's threads still run, so the libraries' exit handlers must not. */
    _exit(EXIT_SUCCESS);
}

int service_main(const Service *service, int argc, char **argv)
{
    const char *option = argc == 2 ? argv[1] : "";
    if (text_equal(option, "--help")) {
        printf("pazar-%s takes its settings from options or from the environment:\n\n",
               manifest_name());
        settings_describe(all_settings(service), stdout);
    } else if (text_equal(option, "--version")) {
        printf("pazar-%s %s\n", manifest_name(), manifest_version());
    } else if (text_equal(option, "--routes")) {
        describe_routes(service->routes);
    } else if (text_equal(option, "--describe")) {
        describe_release(service->routes);
    } else {
        log_set_service(manifest_name());
        const Problem *problem = settings_load(all_settings(service), argc, argv);
        if (!problem)
            problem = shop_check();
        if (!problem)
            problem = kafka_check_settings();
        if (problem) {
            log_error("Cannot start: %s", problem->detail);
            return EXIT_FAILURE;
        }
        runtime_run(serve, (void *)service);
    }
    return EXIT_SUCCESS;
}
