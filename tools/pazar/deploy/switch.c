#include "tools/pazar/deploy/switch.h"

#include <unistd.h>

#include "tools/pazar/command.h"
#include "tools/pazar/deploy/green.h"
#include "tools/pazar/deploy/history.h"
#include "tools/pazar/print.h"
#include "tools/pazar/stack/configure.h"
#include "tools/pazar/stack/control.h"
#include "tools/pazar/stack/supervisor.h"

/* The gateway may not yet know the replicas that the state names. */
#define GATEWAY_IS_BEHIND "gateway-is-behind"

static const Problem *retire_other_side(void)
{
    const Problem *problem = NULL;
    if (g_key_file_get_boolean(home.state, SWITCH_GROUP, GATEWAY_IS_BEHIND, NULL)) {
        problem = gateway_reload();
        if (!problem)
            problem = gateway_wait_for_old_requests();
    }
    return problem ? problem : processes_stop(processes_other_side());
}

static const Problem *settle(void)
{
    const Process *other = *processes_other_side();
    const Problem *unrecorded = history_add_noted();
    if (unrecorded)
        print_progress("Warning: the history lacks this switch. %s", unrecorded->detail);
    const Problem *problem = supervisor_is_running() ? retire_other_side() : NULL;
    if (problem)
        return problem;

    if (other) {
        unlink(process_standby_file(other));
        binaries_prune(other->name);
    }
    g_key_file_remove_group(home.state, SWITCH_GROUP, NULL);
    return home_save();
}

const Problem *switch_settle(void)
{
    const char *service = keys_text(home.state, SWITCH_GROUP, "service");
    if (!service)
        return NULL;
    print_progress("Tidying up after a deploy of %s that was cut short.", service);
    green_release_late(service);
    return settle();
}

const Problem *switch_prepare(const char *service)
{
    if (!home_manifest(service) || !*processes_named(service))
        return problem_in_usage("This stack runs no service \"%s\". `pazar up` starts a new one.",
                                service);
    if (home.in_containers)
        return problem_failed("This home runs in containers, which are deployed as images.");
    const Problem *problem = supervisor_require();
    return problem ? problem : switch_settle();
}

/* A deploy that is repeated must not make a rollback return to the same binary. */
static bool changes_binary(const Switch *plan)
{
    return !text_equal(plan->blue.id, plan->green.id) ||
           plan->blue.is_the_builds != plan->green.is_the_builds;
}

static void put_green_in_charge(const Switch *plan)
{
    service_change_sides();
    binary_choose(&plan->green);
    if (plan->is_rollback)
        binary_forget_latest(plan->service);
    else if (changes_binary(plan))
        binary_remember(&plan->blue);
}

static const Problem *save_for_gateway(void)
{
    g_key_file_set_boolean(home.state, SWITCH_GROUP, GATEWAY_IS_BEHIND, true);
    return home_save();
}

/* Saves the ports for green, so that whoever comes next can stop it. */
static const Problem *open_switch(const Switch *plan, GKeyFile **blue_state)
{
    const Problem *problem = service_open_other_side(plan->service);
    if (problem)
        return problem;
    history_note(history_entry(plan, problem_failed("It was cut short.")));
    problem = home_save();
    return problem ? problem : keys_read(home_file("state.ini"), blue_state);
}

/* Green takes nothing until the state that puts it in charge is on disk. */
static const Problem *move_to_green(Green *green, const json_t *entry)
{
    history_note(entry);
    const Problem *problem = save_for_gateway();
    if (problem)
        return problem;
    print_progress("Green is ready. Switching.");
    problem = green_release(green);
    return problem ? problem : gateway_reload();
}

static const Problem *stay_with_blue(const Switch *plan, GKeyFile *blue_state, bool was_switched,
                                     const Problem *failure)
{
    home.state = blue_state;
    history_note(history_entry(plan, failure));
    const Problem *unsettled = was_switched ? save_for_gateway() : home_save();
    if (!unsettled)
        unsettled = settle();
    if (unsettled)
        print_progress("Warning: green may still run. %s", unsettled->detail);
    return problem_failed(was_switched ? "%s failed at the switch, and is back as it was. %s"
                                       : "%s was not switched, and stays as it was. %s",
                          plan->service, failure->detail);
}

static void tell_of_new_topics(const Switch *plan)
{
    char **known = plan->blue.manifest->publishes;
    for (char **topic = plan->green.manifest->publishes; *topic; topic++) {
        if (!list_has(known, *topic) && *processes_named("trace"))
            print_progress("The topic %s is new. `pazar start trace` makes trace follow it.",
                           *topic);
    }
}

static const Problem *drain_blue(void)
{
    print_progress("Green has the traffic. Blue drains.");
    g_key_file_remove_key(home.state, SWITCH_GROUP, GATEWAY_IS_BEHIND, NULL);
    const Problem *problem = gateway_wait_for_old_requests();
    return problem ? problem : settle();
}

const Problem *switch_run(const Switch *plan)
{
    green_catch_interruptions();
    GKeyFile *blue_state = NULL;
    const Problem *problem = open_switch(plan, &blue_state);
    if (problem)
        return problem;

    put_green_in_charge(plan);
    Green green;
    problem = green_bring_up(plan, &green);
    if (problem)
        return stay_with_blue(plan, blue_state, false, problem);

    json_t *entry = history_entry(plan, NULL);
    problem = move_to_green(&green, entry);
    if (problem)
        return stay_with_blue(plan, blue_state, true, problem);

    problem = drain_blue();
    if (problem)
        return problem_failed("%s was switched, but then: %s", plan->service, problem->detail);

    tell_of_new_topics(plan);
    if (json_wanted)
        print_json(entry);
    else
        print_line("%s runs %s (%s)", plan->service, plan->green.manifest->version,
                   plan->green.is_the_builds ? "the build's own binary" : plan->green.id);
    return NULL;
}
