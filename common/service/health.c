#include "common/service/health.h"

#include "common/events/feed.h"
#include "common/observe/metrics.h"
#include "common/redis/redis.h"
#include "common/service/manifest.h"
#include "common/service/standby.h"

static Metric outbox_events = {.name = "pazar_outbox_events",
                               .help = "Events that Kafka has not acknowledged."};
static Metric outbox_age = {.name = "pazar_outbox_age_seconds",
                            .help = "The age of the oldest of them."};
static Metric waiting_jobs = {.name = "pazar_jobs", .help = "Jobs that wait or run."};
static Metric failing_jobs = {.name = "pazar_jobs_failing",
                              .help = "Jobs whose last run failed, and that will run again."};
static Metric parked = {.name = "pazar_dead_letters", .help = "Parked events and jobs."};
static Metric database_up = {.name = "pazar_database_up",
                             .help = "1 if PostgreSQL answered this scrape."};

static const Problem *show_health(Request *request)
{
    return reply_bytes(request, "application/json", bytes_of("{\"alive\":true}"));
}

/* Only a standby asks: a deploy must know that the new replica can reach what the old one can. */
static bool lacks_redis(void)
{
    return is_standing_by() && durable_redis.url &&
           (!redis_is_up(&durable_redis) || redis_run(&durable_redis, WORDS("PING"), NULL));
}

/* Orders are taken while Kafka and Redis are away, so being ready needs neither. */
static const Problem *show_readiness(Request *request)
{
    const Problem *problem = manifest_has_database() ? sql_run(SQL("SELECT 1"), NULL) : NULL;
    if (problem)
        return problem;
    const char *answer =
        text_format("{\"ready\":true,\"consuming\":%s,\"standby\":%s,\"version\":\"%s\"%s}",
                    feeds_are_reading() ? "true" : "false", is_standing_by() ? "true" : "false",
                    manifest_version(), lacks_redis() ? ",\"lacks_redis\":true" : "");
    return reply_bytes(request, "application/json", bytes_of(answer));
}

static void measure_queues(void)
{
    Metric *columns[] = {&outbox_events, &outbox_age, &waiting_jobs, &failing_jobs, &parked};
    Rows *rows = NULL;
    const Problem *problem =
        sql_run(SQL("SELECT * FROM"
                    "    (SELECT count(*), extract(epoch FROM now() - min(occurred_at))::bigint"
                    "     FROM outbox) AS events,"
                    "    (SELECT count(*), count(*) FILTER (WHERE failures > 0) FROM jobs) AS jobs,"
                    "    (SELECT count(*) FROM dead_letters) AS letters"),
                &rows);
    metric_set(&database_up, NO_LABELS, !problem);
    for (size_t i = 0; i < COUNT_OF(columns) && !problem; i++)
        metric_set(columns[i], NO_LABELS, (double)rows_integer(rows, 0, (int)i));
}

const char *health_metrics(void)
{
    if (manifest_has_database())
        measure_queues();
    Buffer text = {0};
    metrics_write(&text);
    return buffer_text(&text);
}

static const Problem *show_metrics(Request *request)
{
    return reply_bytes(request, "text/plain; version=0.0.4", bytes_of(health_metrics()));
}

const Route health_routes[] = {
    {"GET", "/healthz", ACCESS_PUBLIC, show_health, .summary = "The process runs."},
    {"GET", "/readyz", ACCESS_PUBLIC, show_readiness, .summary = "It can take requests."},
    {"GET", "/metrics", ACCESS_PUBLIC, show_metrics, .summary = "Prometheus metrics."},
    {0},
};
