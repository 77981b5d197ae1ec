/* Named tokens. common/service/staff.h says how every service checks them. */
#include "common/service/staff.h"

#include <glib.h>
#include <string.h>

#include "common/store/store.h"
#include "proto/trace_api.pb-c.h"
#include "services/trace/handlers.h"
#include "services/trace/state.pb-c.h"

static const Aggregate staff = {"staff", &staff_member__descriptor, NULL};

static const Problem *check_admin(void)
{
    if (text_equal(scope_current()->staff, ADMIN_NAME))
        return NULL;
    return problem_new(403, "forbidden", "Only the admin token manages staff.");
}

static const Problem *check_name(const char *name)
{
    if (!g_ascii_isalnum(*name) || name[strspn(name, G_CSET_a_2_z G_CSET_DIGITS ".-_@")])
        return problem_in_field("/name", "Must be small letters and digits, with . - _ or @ after "
                                         "the first.");
    if (text_equal(name, ADMIN_NAME))
        return problem_in_field("/name", "Is the name of the admin token.");
    return NULL;
}

static StaffView *view_of(const StaffMember *member)
{
    StaffView *view = staff_view_new();
    view->name = member->name;
    view->created_at = member->created_at;
    view->revoked_at = member->revoked_at;
    return view;
}

static const Problem *decide_add(Change *change, void *input)
{
    StaffMember *member = input;
    const StaffMember *earlier = change_get(change, &staff, member->name);
    if (earlier && !earlier->revoked_at)
        return problem_new(409, "name_taken", "%s has a token. Revoke it first.", member->name);

    member->created_at = change_now(change);
    change_put(change, &staff, member->name, member);
    staff_record(change, staff_deed("add_staff", member->name, NULL));
    return NULL;
}

const Problem *add_staff(Request *request)
{
    const char *token = staff_token_new();
    StaffMember *member = staff_member_new();
    member->name = ((const StaffRequest *)request->input)->name;
    member->digest = staff_token_digest(token);

    const Problem *problem = check_admin();
    if (!problem)
        problem = check_name(member->name);
    if (!problem)
        problem = store_run(decide_add, member);
    if (problem)
        return problem;

    StaffView *view = view_of(member);
    view->token = token;
    return reply(request, view);
}

static const Problem *decide_revoke(Change *change, void *name)
{
    StaffMember *member = change_get(change, &staff, name);
    if (!member)
        return problem_not_found("member of staff");
    if (member->revoked_at)
        return NULL;

    member->revoked_at = change_now(change);
    member->digest = "";
    staff_record(change, staff_deed("revoke_staff", name, NULL));
    return NULL;
}

const Problem *revoke_staff(Request *request)
{
    const Problem *problem = check_admin();
    return problem ? problem : store_run(decide_revoke, (void *)request_parameter(request, "name"));
}

static const Problem *read_members(Rows **rows)
{
    return sql_run(SQL("SELECT state FROM staff ORDER BY key"), rows);
}

const Problem *list_staff(Request *request)
{
    Rows *rows = NULL;
    const Problem *problem = check_admin();
    if (!problem)
        problem = read_members(&rows);
    if (problem)
        return problem;

    StaffList *list = staff_list_new();
    for (size_t i = 0; i < rows_count(rows); i++)
        APPEND(list, items, view_of(rows_state(rows, i, 0, staff.type)));
    return reply(request, list);
}

const Problem *show_roster(Request *request)
{
    Rows *rows = NULL;
    const Problem *problem = read_members(&rows);
    if (problem)
        return problem;

    StaffRoster *roster = staff_roster_new();
    for (size_t i = 0; i < rows_count(rows); i++) {
        const StaffMember *member = rows_state(rows, i, 0, staff.type);
        if (member->revoked_at)
            continue;
        StaffKey *key = staff_key_new();
        key->name = member->name;
        key->digest = member->digest;
        APPEND(roster, keys, key);
    }
    return reply(request, roster);
}

const Problem *show_me(Request *request)
{
    StaffView *view = staff_view_new();
    view->name = scope_current()->staff;
    return reply(request, view);
}
