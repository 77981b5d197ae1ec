#include "services/catalog/opensearch.h"

#include <glib.h>
#include <inttypes.h>

#include "common/base/embedded.h"
#include "common/base/secret.h"
#include "common/http/breaker.h"
#include "common/http/client.h"
#include "common/observe/log.h"
#include "common/observe/metrics.h"

static const char *url;
static const char *ca_file;
static const char *alias;
static int64_t shards;
static int64_t replicas;
static int64_t search_timeout_ms;

const Setting opensearch_settings[] = {
    {"opensearch-url", "OpenSearch's address, with user:password@ if it needs them.", NULL,
     .text = &url},
    {"opensearch-ca-file", "The PEM file of the authorities to trust, in place of the system's.",
     "", .text = &ca_file},
    {"index-name", "The alias that is searched. Indices named NAME-v... are the catalog's own.",
     "pazar-products", .text = &alias},
    {"index-shards", "Primary shards, from the next rebuild on.", "1", .number = &shards, .min = 1,
     .max = 1024},
    {"index-replicas", "Copies of each shard, from the next rebuild on.", "1", .number = &replicas,
     .max = 32},
    {"search-timeout", "How long a buyer waits for OpenSearch.", "5s",
     .duration = &search_timeout_ms, .min = 1, .max = 10 * SECONDS},
    {0},
};

static Metric searches = {.name = "pazar_search_seconds",
                          .help = "The time that OpenSearch takes to answer a buyer's search."};

const Problem *opensearch_check_settings(void)
{
    /* An @ or / in a password would make its rest the host, which is looked up and logged. */
    const char *pattern =
        "^https?://([^@/?#]*@)?([^@/?#:]+|\\[[^@/?#]+\\])(:[0-9]{1,5})?(/[^@?#]*)?$";
    if (!g_regex_match_simple(pattern, url, 0, 0))
        return problem_new(422, "bad_setting",
                           "opensearch-url must look like https://user:password@host:port, "
                           "with the password percent-encoded.");
    if (*ca_file && !g_str_has_prefix(url, "https:"))
        return problem_new(422, "bad_setting",
                           "With an opensearch-ca-file, opensearch-url must begin with https://.");
    return setting_check_file("opensearch-ca-file", ca_file);
}

json_t *json_at(json_t *value, const char *const *names)
{
    for (; *names; names++)
        value = json_object_get(value, *names);
    return value;
}

static const char *next_alias(void)
{
    return text_format("%s-next", alias);
}

/* The cause is for the operator, and not for buyers. */
static const Problem *out_of_reach(const char *cause)
{
    static Deadline quiet_until;
    if (!deadline_left(quiet_until)) {
        log_warning("OpenSearch: %s", cause);
        quiet_until = deadline_in(5 * SECONDS);
    }
    return problem_new(503, "search_unavailable", "The search index cannot be reached.");
}

/* The call's `url` is a path. `timing` may be NULL. */
static const Problem *send_call(HttpCall call, Metric *timing, json_t **answer)
{
    call.url = text_format("%s/%s", url, call.url);
    call.content_type = text_or(call.content_type, "application/json");
    call.direct = true;
    call.ca_file = ca_file;
    call.max_reply = 128 << 20;
    HttpReply reply;
    double started_at = stopwatch();
    const Problem *problem = http_send(&call, &reply);
    if (problem)
        return out_of_reach(problem->detail);
    if (reply.status == 401)
        return out_of_reach("It refuses the user and password in opensearch-url.");
    if (timing)
        metric_observe(timing, NO_LABELS, stopwatch() - started_at);

    json_t *body = json_loadb(reply.body.data, reply.body.length, 0, NULL);
    if (reply.status / 100 != 2 || !body)
        return problem_unavailable("The search index answered %d %s.", reply.status,
                                   text_or(json_string_value(JSON_AT(body, "error", "type")), ""));
    if (answer)
        *answer = body;
    return NULL;
}

static const Problem *send_json(const char *method, const char *path, json_t *body, json_t **answer)
{
    HttpCall call = {.method = method, .url = path};
    if (body)
        call.body = bytes_of(json_dumps(body, JSON_COMPACT));
    return send_call(call, NULL, answer);
}

const Problem *opensearch_search(const json_t *body, json_t **answer)
{
    static Breaker breaker = {.name = "opensearch"};
    const Problem *problem = breaker_admit(&breaker);
    if (problem)
        return problem;

    HttpCall call = {
        .method = "POST",
        .url = text_format("%s/_search?allow_partial_search_results=false", alias),
        .body = bytes_of(json_dumps(body, JSON_COMPACT)),
        .timeout_ms = search_timeout_ms,
    };
    problem = send_call(call, &searches, answer);
    breaker_record(&breaker, !problem_is(problem, "search_unavailable"));
    return problem;
}

const Problem *indices_read(Indices *indices)
{
    *indices = (Indices){.live = "", .next = ""};
    HttpCall call = {.method = "GET",
                     .url = text_format("%s-v*/_alias", alias),
                     .timeout_ms = search_timeout_ms};
    json_t *found = NULL;
    const Problem *problem = send_call(call, NULL, &found);
    if (problem)
        return problem;

    for (void *at = json_object_iter(found); at; at = json_object_iter_next(found, at)) {
        const char *name = json_object_iter_key(at);
        if (JSON_AT(found, name, "aliases", alias))
            indices->live = name;
        else if (JSON_AT(found, name, "aliases", next_alias()))
            indices->next = name;
        else if (json_object_size(JSON_AT(found, name, "aliases")) == 0)
            APPEND(indices, others, name);
    }
    return NULL;
}

static json_t *index_definition(void)
{
    json_t *definition = json_loads(embedded_file("assets/index.json")->content, 0, NULL);
    json_object_set_new(JSON_AT(definition, "settings"), "number_of_shards", json_integer(shards));
    json_object_set_new(JSON_AT(definition, "settings"), "number_of_replicas",
                        json_integer(replicas));
    json_object_set_new(definition, "aliases", json_pack("{s:{}}", next_alias()));
    return definition;
}

const Problem *indices_delete_others(const Indices *indices)
{
    const Problem *problem = NULL;
    for (size_t i = 0; !problem && i < indices->n_others; i++)
        problem = send_json("DELETE", text_format("%s?ignore_unavailable=true", indices->others[i]),
                            NULL, NULL);
    return problem;
}

const Problem *indices_begin_next(Indices *indices)
{
    const Problem *problem = *indices->next ? send_json("DELETE", indices->next, NULL, NULL) : NULL;
    indices->next = text_format("%s-v%" PRId64, alias, time_now());
    return problem ? problem : send_json("PUT", indices->next, index_definition(), NULL);
}

static json_t *alias_action(const char *verb, const char *index, const char *name)
{
    return json_pack("{s:{s:s, s:s}}", verb, "index", index, "alias", name);
}

const Problem *indices_promote_next(const Indices *indices)
{
    const Problem *problem =
        send_json("POST", text_format("%s/_refresh", indices->next), NULL, NULL);
    if (problem)
        return problem;

    json_t *actions = json_pack("[o, o]", alias_action("add", indices->next, alias),
                                alias_action("remove", indices->next, next_alias()));
    if (*indices->live)
        json_array_append_new(actions, alias_action("remove", indices->live, alias));
    return send_json("POST", "_aliases", json_pack("{s:o}", "actions", actions), NULL);
}

/* A handle may be longer than an id can be. */
void bulk_add(Buffer *bulk, const SearchDocument *document, int64_t version)
{
    buffer_add_format(bulk,
                      "{\"index\":{\"_id\":\"%s\",\"version\":%" PRId64
                      ",\"version_type\":\"external_gte\"}}\n",
                      digest_of(bytes_of(document->handle)), version);
    codec_write_json(bulk, document);
    buffer_add_char(bulk, '\n');
}

static const Problem *check_item(json_t *error)
{
    const char *type = text_or(json_string_value(JSON_AT(error, "type")), "");
    if (text_equal(type, "version_conflict_engine_exception"))
        return NULL;
    if (!text_equal(type, "mapper_parsing_exception") &&
        !text_equal(type, "illegal_argument_exception"))
        return problem_unavailable("The search index refused a write: %s.", type);

    /* Trying again cannot help, and would hold up every other product. */
    log_error("A product cannot be indexed: %s",
              text_or(json_string_value(JSON_AT(error, "reason")), type));
    return NULL;
}

/* Without require_alias, a write to a lost index would make a new one, with no mapping. */
static const Problem *bulk_send(const Buffer *bulk, const char *target, const char *refresh)
{
    HttpCall call = {
        .method = "POST",
        .url = text_format("%s/_bulk?require_alias=true&refresh=%s&timeout=10s"
                           "&filter_path=error,items.index.error",
                           target, refresh),
        .content_type = "application/x-ndjson",
        .body = buffer_bytes(bulk),
    };
    json_t *answer = NULL;
    const Problem *problem = bulk->length ? send_call(call, NULL, &answer) : NULL;
    json_t *refused = JSON_AT(answer, "items");
    for (size_t i = 0; !problem && i < json_array_size(refused); i++)
        problem = check_item(JSON_AT(json_array_get(refused, i), "index", "error"));
    return problem;
}

const Problem *bulk_send_to_live(const Buffer *bulk)
{
    return bulk_send(bulk, alias, "true");
}

const Problem *bulk_send_to_next(const Buffer *bulk)
{
    return bulk_send(bulk, next_alias(), "false");
}
