#include "services/trace/staff_actions.h"

#include "common/service/staff.h"
#include "common/sql/array.h"
#include "proto/trace_api.pb-c.h"
#include "services/trace/handlers.h"

enum {
    DEFAULT_LIMIT = 50
};

const Problem *staff_actions_keep(const Event *events, size_t count)
{
    SqlTable table = {0};
    for (const Event *event = events; event < events + count; event++) {
        StaffActed *deed = NULL;
        if (!text_equal(event->topic, STAFF_EVENTS) ||
            !text_equal(event->type, staff_acted__descriptor.name) ||
            codec_from_protobuf(&staff_acted__descriptor, event->payload, &deed))
            continue;
        SqlValue row[] = {sql_text(event->id), sql_text(deed->by), sql_text(event->key),
                          sql_bytes(event->payload)};
        sql_table_add(&table, row, COUNT_OF(row));
    }
    if (!table.height)
        return NULL;
    return sql_run(sql_table("INSERT INTO staff_actions (event_id, actor, subject, deed)"
                             " SELECT * FROM unnest($1, $2, $3, $4) ON CONFLICT DO NOTHING",
                             &table),
                   NULL);
}

/* Event ids begin with their time, so they give the order and the cursor. */
const Problem *list_staff_actions(Request *request)
{
    const StaffActionQuery *query = request->input;
    size_t limit = query->limit ? (size_t)query->limit : DEFAULT_LIMIT;
    Rows *rows = NULL;
    const Problem *problem =
        sql_run(SQL("SELECT event_id, deed FROM staff_actions"
                    " WHERE event_id < $1 AND ($2 = '' OR actor = $2) AND ($3 = '' OR subject = $3)"
                    " ORDER BY event_id DESC LIMIT $4",
                    sql_text(text_or(query->cursor, "~")), sql_text(query->by),
                    sql_text(query->subject), sql_integer((int64_t)limit + 1)),
                &rows);
    if (problem)
        return problem;

    StaffActionList *list = staff_action_list_new();
    for (size_t i = 0; i < rows_count(rows) && i < limit; i++)
        APPEND(list, items, rows_state(rows, i, 1, &staff_acted__descriptor));
    if (rows_count(rows) > limit)
        list->next_cursor = rows_text(rows, limit - 1, 0);
    return reply(request, list);
}
