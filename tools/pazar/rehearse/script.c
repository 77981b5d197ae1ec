#include "tools/pazar/rehearse/script.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "common/base/buffer.h"
#include "tools/pazar/command.h"
#include "tools/pazar/print.h"

enum {
    WALL_CYCLE = 60,
    /* It shares no factor with the cycle, so it deals each errand's turns out across it. */
    WALL_STRIDE = 23,
};

const char *const errand_names[ERRAND_COUNT] = {
    "quote",    "product",   "listing",   "shop",     "signed-in quote",
    "new cart", "read cart", "edit cart", "checkout",
};

static const int turns_in_wall[ERRAND_COUNT] = {
    [ERRAND_QUOTE] = 36,    [ERRAND_PRODUCT] = 10,  [ERRAND_LISTING] = 4,
    [ERRAND_SHOP] = 1,      [ERRAND_SESSION] = 2,   [ERRAND_NEW_CART] = 1,
    [ERRAND_READ_CART] = 3, [ERRAND_EDIT_CART] = 2, [ERRAND_CHECKOUT] = 1,
};

/* The log has no bodies or credentials, so only public reads can be sent as they were. */
typedef struct Likeness {
    const char *pattern;
    Errand errand;
    bool is_verbatim;
} Likeness;

static const Likeness likenesses[] = {
    {"GET /v1/quote?sku=*", ERRAND_QUOTE, true},  {"GET /v1/quote?*&sku=*", ERRAND_QUOTE, true},
    {"GET /v1/quote", ERRAND_QUOTE, false},       {"POST /v1/quotes", ERRAND_QUOTE, false},
    {"GET /v1/products/*", ERRAND_PRODUCT, true}, {"GET /v1/prices/*", ERRAND_PRODUCT, true},
    {"GET /v1/products*", ERRAND_LISTING, true},  {"GET /v1/categories", ERRAND_LISTING, true},
    {"GET /v1/shop", ERRAND_SHOP, true},          {"GET /v1/shipping-methods", ERRAND_SHOP, true},
    {"POST /v1/carts", ERRAND_NEW_CART, false},   {"GET /v1/carts/*", ERRAND_READ_CART, false},
    {"* /v1/carts/*", ERRAND_EDIT_CART, false},   {"POST /v1/orders", ERRAND_CHECKOUT, false},
};

const char *request_text(const char *method, const char *path, const char *session,
                         const char *body)
{
    Buffer text = {0};
    buffer_add_format(&text, "%s %s HTTP/1.1\r\nHost: rehearsal\r\n", method, path);
    if (session)
        buffer_add_format(&text, "Authorization: Bearer %s\r\n", session);
    if (body)
        buffer_add_format(&text, "Content-Type: application/json\r\nContent-Length: %zu\r\n",
                          strlen(body));
    buffer_add_format(&text, "\r\n%s", text_or(body, ""));
    return buffer_text(&text);
}

Script script_of_wall(void)
{
    Script script = {NEW_ARRAY(Cue, WALL_CYCLE), WALL_CYCLE, .seconds = WALL_CYCLE};
    int place = 0;
    for (Errand errand = 0; errand < ERRAND_COUNT; errand++) {
        for (int turn = 0; turn < turns_in_wall[errand]; turn++) {
            script.cues[place] = (Cue){.at = place, .errand = errand};
            place = (place + WALL_STRIDE) % WALL_CYCLE;
        }
    }
    return script;
}

static const Likeness *likeness_of(const char *method, const char *path)
{
    for (const char *character = path; *character; character++)
        if (!g_ascii_isgraph(*character))
            return NULL;
    if (strstr(path, "/.") || strcasestr(path, "/%2e"))
        return NULL;

    const char *line = text_format("%s %s", method, path);
    for (size_t i = 0; i < COUNT_OF(likenesses); i++)
        if (g_pattern_match_simple(likenesses[i].pattern, line))
            return &likenesses[i];
    return NULL;
}

/* The request is interned, as a log repeats a few of them many times. */
static bool read_cue(const char *line, Cue *cue)
{
    const json_t *entry = json_loads(line, 0, NULL);
    const char *path = json_text(entry, "path");
    const Likeness *likeness = likeness_of(json_text(entry, "method"), path);
    json_int_t status = json_integer_value(json_object_get(entry, "status"));
    Time time;
    if (!likeness || status / 100 == 4 || !time_parse(json_text(entry, "time"), &time))
        return false;

    int64_t second = time / SECONDS;
    *cue = (Cue){.at = (double)second, .errand = likeness->errand};
    if (likeness->is_verbatim)
        cue->request = g_intern_string(request_text("GET", path, NULL, NULL));
    return true;
}

static int by_time(const void *left, const void *right)
{
    double difference = ((const Cue *)left)->at - ((const Cue *)right)->at;
    return (difference > 0) - (difference < 0);
}

/* The gateway's workers write in batches, and note only the second. */
static void spread_in_time(Script *script)
{
    Cue *cues = script->cues;
    qsort(cues, script->n_cues, sizeof *cues, by_time);
    double origin = cues[0].at;
    script->seconds = cues[script->n_cues - 1].at - origin + 1;
    for (size_t first = 0, end = 0; first < script->n_cues; first = end) {
        while (end < script->n_cues && cues[end].at == cues[first].at)
            end++;
        for (size_t i = first; i < end; i++)
            cues[i].at = cues[i].at - origin + (double)(i - first) / (double)(end - first);
    }
}

const Problem *script_from_log(const char *path, Script *script)
{
    FILE *log = fopen(path, "r");
    if (!log)
        return problem_in_usage("Cannot read %s: %s.", path, strerror(errno));

    *script = (Script){0};
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, log) > 0) {
        Scope scope;
        Cue cue;
        scope_enter(&scope);
        bool is_usable = read_cue(line, &cue);
        scope_leave(&scope);
        if (is_usable)
            APPEND(script, cues, cue);
        else
            script->skipped++;
    }
    free(line);
    (void)fclose(log);

    if (script->n_cues == 0)
        return problem_in_usage("%s has no buyer's request in the form of the gateway's log.",
                                path);
    spread_in_time(script);
    return NULL;
}

double script_rate(const Script *script)
{
    return (double)script->n_cues / script->seconds;
}

double script_share(const Script *script, Errand errand)
{
    size_t count = 0;
    for (size_t i = 0; i < script->n_cues; i++)
        count += script->cues[i].errand == errand;
    return (double)count / (double)script->n_cues;
}

double script_due(const Script *script, double rate, int64_t number)
{
    size_t passes = number / script->n_cues;
    double at = (double)passes * script->seconds + script->cues[number % script->n_cues].at;
    return at * script_rate(script) / rate;
}
