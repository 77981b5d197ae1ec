/* pazar-load: sends a scenario's requests and prints what came of them. */
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/buffer.h"
#include "common/base/embedded.h"
#include "tools/load/run.h"

enum {
    MAX_CONNECTIONS = 50000
};

static Plan plan = {.connections = 32, .timeout_seconds = 10};
static char **header_lines;
static char **assignments;
static char **list_files;

/* Free text is taken as a file name, which GLib leaves as it came whatever the locale. */
static const GOptionEntry options[] = {
    {"connections", 'c', 0, G_OPTION_ARG_INT, &plan.connections, "Connections (32)", "N"},
    {"seconds", 't', 0, G_OPTION_ARG_DOUBLE, &plan.seconds,
     "Stop after this long (10, unless --requests is given)", "S"},
    {"requests", 'n', 0, G_OPTION_ARG_INT64, &plan.requests, "Stop after this many", "N"},
    {"rate", 'r', 0, G_OPTION_ARG_DOUBLE, &plan.rate,
     "Open loop: requests a second, timed from when each was due", "N"},
    {"timeout", 0, 0, G_OPTION_ARG_DOUBLE, &plan.timeout_seconds, "Seconds for an answer (10)",
     "S"},
    {"header", 'H', 0, G_OPTION_ARG_FILENAME_ARRAY, &header_lines, "Add a header to every request",
     "'NAME: VALUE'"},
    {"set", 's', 0, G_OPTION_ARG_FILENAME_ARRAY, &assignments, "Add a value to a variable",
     "NAME=VALUE"},
    {"list", 'l', 0, G_OPTION_ARG_FILENAME_ARRAY, &list_files,
     "Add each line of a file to a variable", "NAME=FILE"},
    {0},
};

#define USAGE_PROBLEM(...) problem_new(400, "usage", __VA_ARGS__)

static const Problem *problem_from(GError *error)
{
    const Problem *problem = USAGE_PROBLEM("%s", error->message);
    g_error_free(error);
    return problem;
}

static const Problem *read_options(int *argc, char ***argv)
{
    GOptionContext *context = g_option_context_new("SCENARIO URL");
    g_option_context_set_summary(
        context, "SCENARIO is a file, or one of get, orders, reserve, cart-edits and new-carts.\n"
                 "URL is http://HOST:PORT. The result is JSON.");
    g_option_context_add_main_entries(context, options, NULL);
    GError *error = NULL;
    g_option_context_parse(context, argc, argv, &error);
    g_option_context_free(context);

    if (error)
        return problem_from(error);
    if (*argc != 3)
        return USAGE_PROBLEM("Give a scenario and a URL. --help says more.");
    if (plan.connections < 1 || plan.connections > MAX_CONNECTIONS)
        return USAGE_PROBLEM("--connections must be from 1 to %d.", MAX_CONNECTIONS);
    if (!(plan.seconds >= 0 && plan.requests >= 0 && plan.rate >= 0 && plan.timeout_seconds > 0))
        return USAGE_PROBLEM("--seconds, --requests, --rate and --timeout must be above 0.");
    if (plan.seconds == 0 && plan.requests == 0)
        plan.seconds = 10;
    return NULL;
}

static const Problem *read_file(const char *path, char **text)
{
    GError *error = NULL;
    if (!g_file_get_contents(path, text, NULL, &error))
        return problem_from(error);
    scope_own(*text, g_free);
    return NULL;
}

static const Problem *add_lines(Variable *variable, const char *path)
{
    char *text = NULL;
    const Problem *problem = read_file(path, &text);
    while (text) {
        const char *line = strsep(&text, "\r\n");
        if (!text_is_empty(line))
            APPEND(variable, values, line);
    }
    return problem;
}

static const Problem *read_variables(char **pairs, bool are_files, Variables *variables)
{
    const Problem *problem = NULL;
    for (; !problem && pairs && *pairs; pairs++) {
        char *value = *pairs;
        Variable *variable = variable_named(variables, strsep(&value, "="));
        if (!value)
            problem = USAGE_PROBLEM("`%s` needs a value after an = sign.", variable->name);
        else if (are_files)
            problem = add_lines(variable, value);
        else
            APPEND(variable, values, value);
    }
    return problem;
}

static const Problem *read_scenario(const char *name, const char *authority)
{
    Buffer headers = {0};
    buffer_add_format(&headers, "Host: %s\r\n", authority);
    for (char **line = header_lines; line && *line; line++) {
        if (!strchr(*line, ':') || strpbrk(*line, "\r\n"))
            return USAGE_PROBLEM("Write a header on one line, as 'Name: value'.");
        buffer_add_format(&headers, "%s\r\n", *line);
    }

    Variables variables = {0};
    const EmbeddedFile *built_in = embedded_file(text_format("assets/%s.http", name));
    char *text = built_in ? text_copy(built_in->content) : NULL;
    const Problem *problem = built_in ? NULL : read_file(name, &text);
    if (!problem)
        problem = read_variables(assignments, false, &variables);
    if (!problem)
        problem = read_variables(list_files, true, &variables);
    return problem ? problem
                   : scenario_parse(text, buffer_text(&headers), &variables, &plan.scenario);
}

static bool accepts_connections(const struct addrinfo *address)
{
    int probe = socket(address->ai_family, SOCK_STREAM, 0);
    if (probe < 0)
        return false;
    bool connected = connect(probe, address->ai_addr, address->ai_addrlen) == 0;
    close(probe);
    return connected;
}

static const Problem *find_server(const char *host, int port)
{
    static struct addrinfo *addresses;
    struct addrinfo wanted = {.ai_socktype = SOCK_STREAM};
    int error = getaddrinfo(host, text_format("%d", port), &wanted, &addresses);
    if (error)
        return USAGE_PROBLEM("Cannot find %s: %s", host, gai_strerror(error));
    for (plan.address = addresses; plan.address; plan.address = plan.address->ai_next) {
        if (accepts_connections(plan.address))
            return NULL;
    }
    return USAGE_PROBLEM("Cannot connect to %s:%d: %s", host, port, strerror(errno));
}

static const Problem *make_plan(const char *scenario, const char *url)
{
    GUri *uri = g_uri_parse(url, G_URI_FLAGS_SCHEME_NORMALIZE, NULL);
    if (uri)
        scope_own(uri, (void (*)(void *))g_uri_unref);
    if (!uri || !text_equal(g_uri_get_scheme(uri), "http") || text_is_empty(g_uri_get_host(uri)) ||
        strlen(g_uri_get_path(uri)) > 1)
        return USAGE_PROBLEM("Write the URL as http://HOST:PORT, without a path.");

    const char *authority = url + strlen("http://");
    const Problem *problem =
        read_scenario(scenario, text_from((Bytes){authority, strcspn(authority, "/?#")}));
    return problem ? problem : find_server(g_uri_get_host(uri), g_uri_get_port(uri));
}

int main(int argc, char **argv)
{
    static Tally tally;
    setlocale(LC_CTYPE, "");
    const Problem *problem = read_options(&argc, &argv);
    if (!problem)
        problem = make_plan(argv[1], argv[2]);
    if (!problem)
        problem = run_plan(&plan, &tally);
    if (problem) {
        fprintf(stderr, "pazar-load: %s\n", problem->detail);
        return EXIT_FAILURE;
    }
    tally_print(&tally, stdout);
    return EXIT_SUCCESS;
}
