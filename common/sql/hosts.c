#include "common/sql/hosts.h"

#include <glib.h>
#include <string.h>

#include "common/codec/codec.h"
#include "common/http/address.h"
#include "common/runtime/task.h"
#include "common/sql/connection.h"

static const char *database_url;

const Setting database_settings[] = {
    {"database-url", "The service's own PostgreSQL database, as libpq spells it.", NULL,
     .text = &database_url},
    {0},
};

/* libpq takes an empty value as not given. */
struct Host {
    const char *name;
    const char *address;
    const char *port;
    const char *ssl_mode;
    const char *authorities;
    /* One dial at a time, so that a silent host cannot take all the threads. */
    bool is_dialling;
    Waiters queue;
    int64_t failures;
    char *last_failure;
};

/* From the URL, or else from libpq's environment variable. */
static const char *option_of(const PQconninfoOption *options, const char *keyword)
{
    while (!text_equal(options->keyword, keyword))
        options++;
    return text_or(options->val, text_or(g_getenv(options->envvar), ""));
}

static char **list_of(const PQconninfoOption *options, const char *keyword)
{
    return g_strsplit(option_of(options, keyword), ",", -1);
}

/* A list of one serves every host. */
static const char *item_of(char **list, size_t index)
{
    size_t count = g_strv_length(list);
    if (count == 1)
        index = 0;
    return g_intern_string(index < count ? list[index] : "");
}

static bool is_local(const char *name)
{
    return !*name || *name == '/' || host_is_loopback(name) || text_equal(name, "::1");
}

/* Left to itself, libpq would believe any certificate, and go without TLS if told to. */
static void secure(Host *host, const PQconninfoOption *options)
{
    bool names_authorities = *option_of(options, "sslrootcert");
    bool stays_here = is_local(host->name) && is_local(host->address);
    if (*option_of(options, "sslmode") || (stays_here && !names_authorities))
        return;
    host->ssl_mode = "verify-full";
    host->authorities = names_authorities ? "" : "system";
}

/* An @ or / in a password spills its rest into these, which libpq's messages quote. */
static bool has_spilled(const PQconninfoOption *options)
{
    const char *ports = option_of(options, "port");
    return strchr(option_of(options, "host"), '@') || strchr(option_of(options, "dbname"), '@') ||
           ports[strspn(ports, "0123456789,")];
}

static Host **read_hosts(const PQconninfoOption *options)
{
    g_auto(GStrv) names = list_of(options, "host");
    g_auto(GStrv) addresses = list_of(options, "hostaddr");
    g_auto(GStrv) ports = list_of(options, "port");
    size_t count = MAX(1, MAX(g_strv_length(names), g_strv_length(addresses)));

    Host **hosts = g_new0(Host *, count + 1);
    for (size_t i = 0; i < count; i++) {
        hosts[i] = g_new(Host, 1);
        /* An empty port would leave the URL's whole list, such as ",", in force. */
        *hosts[i] = (Host){.name = item_of(names, i),
                           .address = item_of(addresses, i),
                           .port = text_or(item_of(ports, i), "5432")};
        secure(hosts[i], options);
    }
    return hosts;
}

static const Problem *check_options(const PQconninfoOption *options)
{
    if (!options || has_spilled(options))
        return problem_new(422, "bad_setting",
                           "database-url must look like "
                           "postgresql://user:password@host:port/database, "
                           "with the password percent-encoded and only libpq's options.");
    /* Its hosts cannot be seen from here, so they would be neither verified nor followed. */
    if (*option_of(options, "service"))
        return problem_new(422, "bad_setting",
                           "database-url cannot use a service file, by service or PGSERVICE.");

    const char *authorities = option_of(options, "sslrootcert");
    if (text_equal(authorities, "system"))
        return NULL;
    return setting_check_file("database-url's sslrootcert", authorities);
}

const Problem *hosts_list(Host *const **hosts)
{
    static Host **known;
    const Problem *problem = NULL;
    if (!known) {
        PQconninfoOption *options = PQconninfoParse(database_url, NULL);
        problem = check_options(options);
        if (options && !problem)
            known = read_hosts(options);
        PQconninfoFree(options);
    }
    *hosts = known;
    return problem;
}

const char *host_label(const Host *host)
{
    return text_format("%s:%s", text_or(host->name, host->address), host->port);
}

typedef struct Attempt {
    const Host *host;
    const char *wanted;
    PGconn *server;
} Attempt;

/* Runs off the loop, because looking up a host's name blocks. */
static void connect_and_sign_in(void *argument)
{
    Attempt *attempt = argument;
    const Host *host = attempt->host;
    /* Of two values, the later wins. */
    const Pair options[] = {
        {"connect_timeout", "3"},
        {"client_encoding", "UTF8"},
        {"keepalives_idle", "10"},
        {"keepalives_interval", "5"},
        {"dbname", database_url},
        {"host", host->name},
        {"hostaddr", host->address},
        {"port", host->port},
        {"sslmode", host->ssl_mode},
        {"sslrootcert", host->authorities},
        {"target_session_attrs", attempt->wanted},
        {0},
    };
    const char *names[COUNT_OF(options)];
    const char *values[COUNT_OF(options)];
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        names[i] = options[i].name;
        values[i] = options[i].value;
    }
    attempt->server = PQconnectdbParams(names, values, true);
}

const Problem *host_dial(Host *host, bool must_be_primary, PGconn **server)
{
    int64_t earlier_failures = host->failures;
    while (host->is_dialling)
        task_wait(&host->queue, NO_DEADLINE);
    if (host->failures != earlier_failures)
        return problem_unavailable("%s", host->last_failure);

    Attempt attempt = {host, must_be_primary ? "read-write" : "any", NULL};
    host->is_dialling = true;
    task_offload(connect_and_sign_in, &attempt);
    host->is_dialling = false;
    wake_all(&host->queue);
    if (PQstatus(attempt.server) == CONNECTION_OK) {
        *server = attempt.server;
        return NULL;
    }

    host->failures++;
    g_set_str(&host->last_failure, PQerrorMessage(attempt.server));
    PQfinish(attempt.server);
    return problem_unavailable("%s", host->last_failure);
}
