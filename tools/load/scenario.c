#include "tools/load/scenario.h"

#include <jansson.h>
#include <string.h>

#include "common/codec/codec.h"
#include "proto/checkout_calls.pb-c.h"

static const MessageType *const internal_calls[] = {
    &reserve_request__descriptor,
    &authorize_request__descriptor,
    &order_reference__descriptor,
};

static char **split(const char *text, const char *separator)
{
    return scope_own(g_strsplit(text, separator, -1), (void (*)(void *))g_strfreev);
}

static const Problem *choose_message(const char *name, Step *step)
{
    for (size_t i = 0; i < COUNT_OF(internal_calls); i++) {
        if (text_equal(internal_calls[i]->short_name, name)) {
            step->protobuf = internal_calls[i];
            return NULL;
        }
    }
    return problem_new(400, "bad_scenario", "@protobuf does not know the message %s.", name);
}

static const Problem *plan_keep(Variables *variables, char **words, Step *step)
{
    Variable *variable = variable_named(variables, words[1]);
    if (!variable->is_kept) {
        if (variables->n_kept == MAX_KEPT)
            return problem_new(400, "bad_scenario", "At most %d values can be kept.", MAX_KEPT);
        variable->is_kept = true;
        variable->slot = variables->n_kept++;
    }
    step->keep = variable;
    step->keep_source = words[2];
    return NULL;
}

static const Problem *obey_directive(const char *line, Variables *variables, Step *step)
{
    char **words = split(line, " ");
    guint count = g_strv_length(words);
    if (text_equal(words[0], "@protobuf") && count == 2)
        return choose_message(words[1], step);
    if (text_equal(words[0], "@keep") && count == 3)
        return plan_keep(variables, words, step);
    if (text_equal(words[0], "@expect") && count > 1) {
        step->expected = line + strlen("@expect ");
        return NULL;
    }
    if (!text_equal(words[0], "@default") || count < 3)
        return problem_new(400, "bad_scenario", "Cannot understand the line `%s`.", line);

    Variable *variable = variable_named(variables, words[1]);
    if (variable->n_values == 0) {
        variable->values = (const char **)words + 2;
        variable->n_values = count - 2;
    }
    return NULL;
}

static const Problem *parse_request(char **lines, const char *headers, Variables *variables,
                                    Step *step)
{
    if (!*lines || !strchr(*lines, ' '))
        return problem_new(400, "bad_scenario", "Each step needs a line such as `GET /v1/shop`.");
    step->has_body = !g_str_has_prefix(*lines, "GET ");
    if (g_str_has_prefix(*lines, "HEAD "))
        return problem_new(400, "bad_scenario", "HEAD is not supported.");

    Buffer head = {0};
    buffer_add_format(&head, "%s HTTP/1.1\r\n%s", *lines++, headers);
    while (!text_is_empty(*lines))
        buffer_add_format(&head, "%s\r\n", *lines++);
    const Problem *problem = template_parse(buffer_text(&head), variables, &step->head);
    if (problem)
        return problem;

    char *body = scope_own(g_strjoinv("\n", lines), g_free);
    return template_parse(g_strstrip(body), variables, &step->body);
}

static const Problem *parse_step(const char *text, const char *headers, Variables *variables,
                                 Scenario *scenario)
{
    Step step = {0};
    Steps *steps = &scenario->loop;
    const Problem *problem = NULL;
    char **line = split(text, "\n");
    for (; !problem && *line && !g_ascii_isupper(**line); line++) {
        if (text_equal(*line, "@once"))
            steps = &scenario->preparation;
        else if (**line && **line != '#')
            problem = obey_directive(*line, variables, &step);
    }
    if (!problem)
        problem = parse_request(line, headers, variables, &step);
    APPEND(steps, steps, step);
    return problem;
}

const Problem *scenario_parse(const char *text, const char *headers, Variables *variables,
                              Scenario *scenario)
{
    *scenario = (Scenario){0};
    const char *without_crlf = scope_own(g_strjoinv("\n", split(text, "\r\n")), g_free);
    for (char **step = split(without_crlf, "\n###\n"); *step; step++) {
        const Problem *problem = parse_step(*step, headers, variables, scenario);
        if (problem)
            return problem;
    }
    if (scenario->loop.n_steps == 0)
        return problem_new(400, "bad_scenario", "The scenario has no step to repeat.");
    return NULL;
}

static const Problem *turn_into_protobuf(const MessageType *type, GString *body)
{
    Scope scope;
    scope_enter(&scope);
    void *message;
    const Problem *problem = codec_from_json(type, (Bytes){body->str, body->len}, (void *)&message);
    if (!problem) {
        Bytes packed = message_pack(message);
        g_string_append_len(g_string_truncate(body, 0), packed.data, (gssize)packed.length);
    }
    scope_switch(scope.outer);
    problem = problem_copy(problem);
    scope_switch(&scope);
    scope_leave(&scope);
    return problem;
}

const Problem *step_write(const Step *step, const Filling *filling, GString *request)
{
    template_fill(&step->head, filling, g_string_truncate(request, 0));
    if (!step->has_body) {
        g_string_append(request, "\r\n");
        return NULL;
    }
    static GString *body;
    body = body ? g_string_truncate(body, 0) : g_string_new(NULL);
    template_fill(&step->body, filling, body);
    const Problem *problem = step->protobuf ? turn_into_protobuf(step->protobuf, body) : NULL;

    g_string_append(request, "Content-Length: ");
    append_number(request, body->len);
    g_string_append(request, "\r\n\r\n");
    g_string_append_len(request, body->str, (gssize)body->len);
    return problem;
}

static const char *string_at(const json_t *value, const char *pointer)
{
    for (char **name = split(pointer + 1, "/"); *name; name++) {
        int64_t index;
        bool is_item = json_is_array(value) && text_to_integer(*name, &index);
        value = is_item ? json_array_get(value, index) : json_object_get(value, *name);
    }
    return json_string_value(value);
}

static bool keep_value(const char *source, const Response *answer, char **slot)
{
    Scope scope;
    scope_enter(&scope);
    g_free(*slot);
    if (source[0] == '/') {
        json_t *json = json_loadb(answer->body.data, answer->body.length, 0, NULL);
        *slot = g_strdup(string_at(json, source));
        json_decref(json);
    } else {
        *slot = g_strdup(response_header(answer, source));
    }
    scope_leave(&scope);
    return *slot != NULL;
}

bool step_accept(const Step *step, const Response *answer, char **kept)
{
    if (answer->status / 100 != 2)
        return false;
    if (step->expected &&
        !memmem(answer->body.data, answer->body.length, step->expected, strlen(step->expected)))
        return false;
    return !step->keep || keep_value(step->keep_source, answer, &kept[step->keep->slot]);
}
