#include "common/redis/address.h"

#include <glib.h>
#include <string.h>

#include "common/redis/tls.h"

enum {
    SERVER_PORT = 6379,
    SENTINEL_PORT = 26379,
};

typedef struct Options {
    TlsFiles files;
    const char *sentinel;
    const char *sentinel_user;
    const char *sentinel_password;
} Options;

static const Problem *refuse(const Redis *redis, const char *complaint)
{
    return problem_new(400, "bad_setting", "%s %s.", redis->name, complaint);
}

static const Problem *malformed(const Redis *redis)
{
    return refuse(redis, "must look like redis://user:password@host:port");
}

static const char *copy_or_null(const char *text)
{
    return text_is_empty(text) ? NULL : text_copy(text);
}

static bool read_options(const char *query, Options *options)
{
    g_autoptr(GHashTable) given = g_uri_parse_params(query, -1, "&", G_URI_PARAMS_NONE, NULL);
    if (!given)
        return false;

    const struct {
        const char *name;
        const char **value;
    } known[] = {
        {"ca-file", &options->files.authorities},
        {"cert-file", &options->files.certificate},
        {"key-file", &options->files.key},
        {"sentinel", &options->sentinel},
        {"sentinel-user", &options->sentinel_user},
        {"sentinel-password", &options->sentinel_password},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        const char *value = g_hash_table_lookup(given, known[i].name);
        *known[i].value = value ? text_copy(value) : NULL;
        g_hash_table_remove(given, known[i].name);
    }
    return g_hash_table_size(given) == 0;
}

static bool read_host(const char *host_and_port, int usual_port, RedisAddress *address)
{
    g_autofree char *host = NULL;
    if (!g_uri_split_network(text_format("redis://%s", host_and_port), G_URI_FLAGS_NONE, NULL,
                             &host, &address->port, NULL))
        return false;
    address->host = copy_or_null(host);
    if (address->port < 0)
        address->port = usual_port;
    return address->host != NULL;
}

static bool read_sentinels(const char *hosts, const Options *options, RedisUrl *url)
{
    RedisAddress sentinel = url->server;
    sentinel.database = 0;
    if (options->sentinel_password) {
        sentinel.user = "default";
        sentinel.password = copy_or_null(options->sentinel_password);
    }
    sentinel.user = text_or(options->sentinel_user, sentinel.user);

    url->primary_name = options->sentinel;
    g_auto(GStrv) list = g_strsplit(hosts, ",", -1);
    for (char **host = list; *host; host++) {
        if (!read_host(*host, SENTINEL_PORT, &sentinel))
            return false;
        APPEND(url, sentinels, sentinel);
    }
    return true;
}

/* NULL for a part that is absent or wrongly escaped. */
static const char *unescaped(const char *part)
{
    return part ? scope_own(g_uri_unescape_string(part, NULL), g_free) : NULL;
}

const Problem *redis_parse_url(const Redis *redis, RedisUrl *url)
{
    enum {
        TLS = 1,
        USER,
        PASSWORD,
        HOSTS,
        DATABASE,
        QUERY,
        PART_COUNT
    };
    /* GUri cannot take a list of hosts. */
    g_auto(GStrv) parts = g_regex_split_simple(
        "^redis(s?)://(?:([^:@/?]*):?([^@/?]*)@)?([^@/?]+)/?([0-9]{0,9})(?:[?]|$)(.*)$",
        text_or(redis->url, ""), 0, 0);
    if (g_strv_length(parts) < PART_COUNT || !unescaped(parts[USER]) || !unescaped(parts[PASSWORD]))
        return malformed(redis);

    Options options = {0};
    if (!read_options(parts[QUERY], &options))
        return refuse(redis, "takes only the options ca-file, cert-file, key-file, sentinel, "
                             "sentinel-user and sentinel-password");

    *url = (RedisUrl){.server = {.user = text_or(unescaped(parts[USER]), "default"),
                                 .password = copy_or_null(unescaped(parts[PASSWORD])),
                                 .database = g_ascii_strtoll(parts[DATABASE], NULL, 10)}};
    TlsFiles files = options.files;
    if (*parts[TLS]) {
        const Problem *problem = tls_prepare(files, &url->server.tls);
        if (problem)
            return refuse(redis, problem->detail);
    } else if (files.authorities || files.certificate || files.key) {
        return refuse(redis, "names a certificate, so it must begin with rediss://");
    }

    if (options.sentinel)
        return read_sentinels(parts[HOSTS], &options, url) ? NULL : malformed(redis);
    if (strchr(parts[HOSTS], ','))
        return refuse(redis, "may list several hosts only as Sentinels, with ?sentinel=NAME");
    return read_host(parts[HOSTS], SERVER_PORT, &url->server) ? NULL : malformed(redis);
}
