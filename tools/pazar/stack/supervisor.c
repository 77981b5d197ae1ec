#include "tools/pazar/stack/supervisor.h"

#include <string.h>
#include <unistd.h>

#include "common/base/buffer.h"
#include "common/http/client.h"
#include "common/runtime/task.h"
#include "tools/pazar/command.h"
#include "tools/pazar/stack/release.h"
#include "tools/pazar/stack/template.h"

#define PID_FILE "run/supervisor.pid"
#define DO_NOT_WAIT "<param><value><boolean>0</boolean></value></param>"

static const char *parameter(const char *text)
{
    return text_format("<param><value><string>%s</string></value></param>", text);
}

/* Supervisor's structs are flat, and the members that we read hold no markup. */
static const char *member_of(const char *xml, const char *name)
{
    const char *member = strstr(xml, text_format("<name>%s</name>", name));
    const char *type = member ? strstr(member, "<value><") : NULL;
    const char *value = type ? strchr(type + strlen("<value><"), '>') : NULL;
    return value ? text_from((Bytes){value + 1, strcspn(value + 1, "<")}) : "";
}

static int64_t number_of(const char *xml, const char *name)
{
    return g_ascii_strtoll(member_of(xml, name), NULL, 10);
}

static const Problem *call(const char *method, const char *parameters, const char **answer)
{
    Bytes login = bytes_of(text_format("pazar:%s", home_password("supervisor", NULL)));
    g_autofree char *credentials = g_base64_encode(login.data, login.length);
    HttpCall request = {
        .method = "POST",
        .url = text_format("http://127.0.0.1:%d/RPC2", home.port + PORT_SUPERVISOR),
        .headers = VALUES({"Authorization", text_format("Basic %s", credentials)}),
        .content_type = "text/xml",
        .body = bytes_of(text_format("<methodCall><methodName>supervisor.%s</methodName>"
                                     "<params>%s</params></methodCall>",
                                     method, parameters)),
        .timeout_ms = 30 * SECONDS,
    };
    HttpReply reply;
    if (http_send(&request, &reply) || reply.status != 200)
        return problem_failed("Supervisor does not answer. See %s.",
                              home_file("logs/supervisor.log"));

    if (answer)
        *answer = reply.body.data;
    const char *fault = member_of(reply.body.data, "faultString");
    if (!*fault ||
        g_regex_match_simple("^(ALREADY_STARTED|ALREADY_ADDED|NOT_RUNNING)", fault, 0, 0))
        return NULL;
    return problem_failed("Supervisor refused %s: %s", method, fault);
}

bool supervisor_is_running(void)
{
    return file_exists(home_file(PID_FILE)) && !call("getState", "", NULL);
}

const Problem *supervisor_require(void)
{
    if (supervisor_is_running())
        return NULL;
    return problem_failed("The stack in %s is down. `pazar up` starts it.", home.path);
}

/* Browsing needs the gateway, Redis, and the services that have a cache or no database. */
static bool answers_browsing(const Process *process)
{
    if (process->service)
        return service_gets_store(process->service, "cache") ||
               !service_gets_store(process->service, "postgres");
    return text_equal(process->name, "gateway") || g_str_has_prefix(process->name, "redis");
}

static const Problem *write_configuration(void)
{
    /* Should supervisord itself be killed, its children must not live on and hold the ports. */
    g_autofree char *setpriv = g_find_program_in_path("setpriv");
    Buffer programs = {0};
    for (const Process **process = processes_all(); *process; process++) {
        const char *signal = text_or((*process)->stop_signal, "TERM");
        const char *tether = setpriv ? text_format("setpriv --pdeathsig %s ", signal) : "";
        /* The others wait their turn at a busy core, and so do more at each waking. */
        const char *policy = answers_browsing(*process) ? "other" : "batch";
        const char *program;
        const Problem *problem =
            template_read("supervisor-program.conf",
                          VALUES({"instance", (*process)->instance}, {"signal", signal},
                                 {"tether", tether}, {"policy", policy}),
                          &program);
        if (problem)
            return problem;
        buffer_add_format(&programs, "\n%s", program);
    }
    return template_write("supervisor.conf",
                          VALUES({"password", home_password("supervisor", NULL)},
                                 {"programs", buffer_text(&programs)}),
                          "config/supervisor.conf", NULL);
}

static const Problem *wait_until_running_is(bool wanted)
{
    Deadline deadline = deadline_in(2 * MINUTES);
    while (wanted ? !supervisor_is_running() : file_exists(home_file(PID_FILE))) {
        if (!deadline_left(deadline))
            return problem_failed("Supervisor did not %s. See %s.", wanted ? "start" : "stop",
                                  home_file("logs/supervisor.log"));
        task_sleep(20);
    }
    return NULL;
}

static const Problem *launch(void)
{
    /* After a crash of the machine, these name processes that are now somebody else's. */
    unlink(home_file(PID_FILE));
    unlink(home_file("run/gateway.pid"));

    const char *python = text_format("%s/env/bin/python", home.dependencies);
    const Problem *problem =
        program_run(home.path, (const char *[]){python, "-I", "-m", "supervisor.supervisord", "-c",
                                                "config/supervisor.conf", NULL});
    return problem ? problem : wait_until_running_is(true);
}

const Problem *supervisor_prepare(void)
{
    const Problem *problem = write_configuration();
    if (problem)
        return problem;
    if (!supervisor_is_running())
        return launch();

    problem = call("reloadConfig", "", NULL);
    for (const Process **process = processes_all(); *process && !problem; process++)
        problem = call("addProcessGroup", parameter((*process)->instance), NULL);
    return problem;
}

const Problem *supervisor_states(const ProcessState **states)
{
    const char *answer;
    const Problem *problem = call("getAllProcessInfo", "", &answer);
    if (problem)
        return problem;

    ProcessState *list = NULL;
    size_t count = 0;
    for (const char *at = answer; (at = strstr(at, "<struct>")); at++) {
        ProcessState state = {member_of(at, "name"), member_of(at, "statename"),
                              number_of(at, "pid"), number_of(at, "start")};
        PUSH(list, count, state);
    }
    PUSH(list, count, (ProcessState){0});
    *states = list;
    return NULL;
}

ProcessState state_of(const ProcessState *states, const char *instance)
{
    for (; states && states->instance; states++)
        if (text_equal(states->instance, instance))
            return *states;
    return (ProcessState){.instance = instance, .state = "STOPPED"};
}

const Problem *supervisor_start(const char *instance)
{
    return call("startProcess", text_format("%s" DO_NOT_WAIT, parameter(instance)), NULL);
}

const Problem *supervisor_stop(const char *instance)
{
    return call("stopProcess", text_format("%s" DO_NOT_WAIT, parameter(instance)), NULL);
}

const Problem *supervisor_signal(const char *instance, const char *signal)
{
    return call("signalProcess", text_format("%s%s", parameter(instance), parameter(signal)), NULL);
}

const Problem *supervisor_shut_down(void)
{
    const Problem *problem = call("shutdown", "", NULL);
    return problem ? problem : wait_until_running_is(false);
}
