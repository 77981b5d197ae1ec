#include "tools/pazar/timeline.h"

#include "common/base/buffer.h"
#include "common/base/scope.h"
#include "tools/pazar/print.h"

enum {
    WIDTH = 100,
    TIME_WIDTH = 9,
    NAME_WIDTH = 30,
    PAYLOAD_LINES = 2,
};

typedef struct Words {
    const char **items;
    size_t n_items;
} Words;

static Time time_in(const json_t *object, const char *key)
{
    Time time = 0;
    time_parse(json_text(object, key), &time);
    return time;
}

static const char *elapsed(Time start, Time time)
{
    double gone = (double)(time - start);
    if (ABS(gone) < 10 * SECONDS)
        return text_format("%+.0f ms", gone);
    if (ABS(gone) < 10 * MINUTES)
        return text_format("%+.1f s", gone / SECONDS);
    if (ABS(gone) < 10 * HOURS)
        return text_format("%+.0f min", gone / MINUTES);
    return ABS(gone) < 10 * DAYS ? text_format("%+.1f h", gone / HOURS)
                                 : text_format("%+.0f d", gone / DAYS);
}

static void print_row(const char *when, const char *name, const char *note)
{
    int padding = (int)MAX(NAME_WIDTH - g_utf8_strlen(name, -1), 2);
    print_line("%*s  %s%*s%s", TIME_WIDTH, when, name, padding, "", note);
}

/* As name=value, without what is zero or false, and without the key, which heads the trace. */
static void flatten(json_t *value, const char *name, const char *key, // NOLINT(misc-no-recursion)
                    Words *words)
{
    const char *member_name = NULL;
    json_t *member = NULL;
    json_object_foreach(value, member_name, member) flatten(member, member_name, key, words);
    for (size_t i = 0; i < json_array_size(value); i++)
        flatten(json_array_get(value, i), name, key, words);

    bool says_something = json_is_true(value) || json_number_value(value) != 0 ||
                          (json_string_length(value) && !text_equal(json_string_value(value), key));
    if (!says_something)
        return;
    const char *text = text_or(json_string_value(value), text_from(json_bytes(value)));
    const char *quote = g_strrstr(text, " ") ? "\"" : "";
    APPEND(words, items, text_format("%s=%s%s%s", name, quote, text, quote));
}

static void print_payload(const json_t *event, const char *margin, bool shows_all)
{
    Words words = {0};
    flatten(json_object_get(event, "payload"), "", json_text(event, "key"), &words);
    if (*json_text(event, "payload_error"))
        APPEND(&words, items, text_format("(no payload: %s)", json_text(event, "payload_error")));

    long room = WIDTH - TIME_WIDTH - 2 - g_utf8_strlen(margin, -1);
    for (size_t next = 0, lines = 1; next < words.n_items; lines++) {
        const char *line = words.items[next++];
        while (next < words.n_items &&
               g_utf8_strlen(line, -1) + g_utf8_strlen(words.items[next], -1) + 3 <= room)
            line = text_format("%s %s", line, words.items[next++]);

        bool is_cut = !shows_all && lines == PAYLOAD_LINES && next < words.n_items;
        print_line("%*s  %s%s%s", TIME_WIDTH, "", margin, line, is_cut ? " …" : "");
        if (is_cut)
            return;
    }
}

static const char *consumers_of(const json_t *event)
{
    static const struct {
        const char *state;
        const char *lead;
    } states[] = {{"parked", "PARKED by"},   {"held", "held in"},
                  {"behind", "not yet in"},  {"discarded", "discarded in"},
                  {"unknown", "unknown in"}, {"handled", "handled by"}};

    if (*json_text(event, "unsent_in"))
        return text_format("UNSENT, in the outbox of %s", json_text(event, "unsent_in"));

    const json_t *consumers = json_object_get(event, "consumers");
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        const char *lead = text_format("%s%s", text.length ? "; " : "", states[i].lead);
        for (size_t j = 0; j < json_array_size(consumers); j++) {
            const json_t *consumer = json_array_get(consumers, j);
            if (!text_equal(json_text(consumer, "state"), states[i].state))
                continue;
            buffer_add_format(&text, "%s %s", lead, json_text(consumer, "service"));
            lead = ",";
        }
    }
    return buffer_text(&text);
}

/* -1 past the last event. */
static json_int_t depth_at(const json_t *events, size_t index)
{
    const json_t *event = json_array_get(events, index);
    return event ? json_integer_value(json_object_get(event, "depth")) : -1;
}

/* Whether a later event hangs from the same branch at that depth. */
static bool branch_goes_on(const json_t *events, size_t index, json_int_t depth)
{
    do
        index++;
    while (depth_at(events, index) > depth);
    return depth_at(events, index) == depth;
}

static void print_event(const json_t *events, size_t index, Time start, bool shows_all)
{
    json_int_t depth = depth_at(events, index);
    Buffer trunk = {0};
    for (json_int_t level = 1; level < depth; level++)
        buffer_add_text(&trunk, branch_goes_on(events, index, level) ? "│  " : "   ");
    bool has_sibling = branch_goes_on(events, index, depth);
    const char *twig = depth == 0 ? "" : has_sibling ? "├─ " : "└─ ";
    const char *below = depth == 0 ? "" : has_sibling ? "│  " : "   ";
    const char *stem = depth_at(events, index + 1) > depth ? "│  " : "   ";

    const json_t *event = json_array_get(events, index);
    const char *type = text_or(json_text(event, "event_type"), "(no type)");
    print_row(elapsed(start, time_in(event, "occurred_at")),
              text_format("%s%s%s", buffer_text(&trunk), twig, type), consumers_of(event));
    const char *margin = text_format("%s%s%s", buffer_text(&trunk), below, stem);
    if (shows_all)
        print_line("%*s  %sevent %s on %s", TIME_WIDTH, "", margin, json_text(event, "event_id"),
                   json_text(event, "topic"));
    print_payload(event, margin, shows_all);
}

static void print_steps(const json_t *steps, Time start)
{
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        print_row(elapsed(start, time_in(step, "started_at")),
                  text_format("order calls %s", json_text(step, "service")),
                  text_format("%s, in %s ms", json_text(step, "outcome"),
                              json_text(step, "milliseconds")));
    }
}

static void print_unfinished(const json_t *report)
{
    const json_t *jobs = json_object_get(report, "jobs");
    for (size_t i = 0; i < json_array_size(jobs); i++) {
        const json_t *job = json_array_get(jobs, i);
        const char *run_at = json_text(job, "run_at");
        print_line("Job %s of %s %s %s; failed runs: %s", json_text(job, "kind"),
                   json_text(job, "service"), *run_at ? "runs at" : "is",
                   text_or(run_at, "running"), json_text(job, "failures"));
    }
    const json_t *letters = json_object_get(report, "dead_letters");
    for (size_t i = 0; i < json_array_size(letters); i++) {
        const json_t *letter = json_array_get(letters, i);
        print_line("Dead letter %s of %s: %s", json_text(letter, "id"),
                   json_text(letter, "service"), json_text(letter, "error"));
    }
    const json_t *warnings = json_object_get(report, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        print_line("Warning: %s", json_string_value(json_array_get(warnings, i)));
}

void print_timeline(const json_t *report, bool shows_all)
{
    const json_t *order = json_object_get(report, "order");
    const json_t *events = json_object_get(report, "events");
    const json_t *first = json_array_size(events) ? json_array_get(events, 0) : order;
    Time start = order ? time_in(order, "created_at") : time_in(first, "occurred_at");
    if (order)
        print_line("Order        %s, %s", json_text(order, "number"), json_text(order, "id"));
    else
        print_line("Key          %s", json_text(first, "key"));
    print_line("Correlation  %s", json_text(first, "correlation_id"));
    print_line("Began        %s", time_format(start));
    if (text_equal(json_text(json_object_get(report, "lag"), "events"), "0"))
        print_line("Trace lag    none");

    putchar('\n');
    print_steps(json_object_get(order, "steps"), start);
    for (size_t i = 0; i < json_array_size(events); i++)
        print_event(events, i, start, shows_all);

    putchar('\n');
    print_unfinished(report);
    print_line("%s", json_text(report, "summary"));
}
