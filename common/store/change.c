#include "common/store/change.h"

#include "common/base/secret.h"
#include "common/store/batch.h"
#include "common/store/lineage.h"

/* Below the 10 MiB that topics take, so that the relay never meets an event it cannot send. */
enum {
    MAX_EVENT_SIZE = 8 * 1024 * 1024
};

/* A decision's private copy of a row. */
typedef struct Touch {
    Row *row;
    const Change *change;
    void *state; /* NULL while the row is absent */
    bool is_held;
    bool is_put;
    struct Touch *next;
} Touch;

struct Change {
    Batch *batch;
    Change *outer;
    Trace trace;
    const char *last_event_id;
    Touch *touches;
    bool is_rehearsal;
    const Problem *fault;
};

typedef struct Undo {
    Row *row;
    Content content;
} Undo;

/* How much the batch held at some point. */
typedef struct Mark {
    guint publications;
    guint job_requests;
    guint statements;
    guint undo_log;
} Mark;

static Touch *touch_row(Change *change, const Aggregate *aggregate, const char *key, Grip grip)
{
    Row *row = batch_row(change->batch, aggregate, key);
    row->wanted = MAX(row->wanted, grip);
    if (row->loaded < grip) {
        change->batch->is_rehearsal = true;
        for (Change *waiting = change; waiting; waiting = waiting->outer)
            waiting->is_rehearsal = true;
    }

    if (!row->touch) {
        row->touch = NEW(Touch);
        *row->touch = (Touch){row, change, .next = change->touches};
        change->touches = row->touch;
        if (row->current.exists) {
            row->touch->state = message_unpack(aggregate->type, row->current.packed);
            if (!row->touch->state)
                change->fault = problem_new(500, "damaged_state", "A row of %s cannot be read.",
                                            aggregate->table);
            else if (change->trace.joins_lineage)
                lineage_join(row->touch->state, &change->trace);
        }
    }
    g_assert(row->touch->change == change);
    row->touch->is_held |= grip == GRIP_LOCK;
    return row->touch;
}

void *change_get(Change *change, const Aggregate *aggregate, const char *key)
{
    return touch_row(change, aggregate, key, GRIP_LOCK)->state;
}

void *change_open(Change *change, const Aggregate *aggregate, const char *key)
{
    Touch *touch = touch_row(change, aggregate, key, GRIP_LOCK);
    if (!touch->state)
        touch->state = message_new(aggregate->type);
    return touch->state;
}

const void *change_peek(Change *change, const Aggregate *aggregate, const char *key)
{
    return touch_row(change, aggregate, key, GRIP_READ)->state;
}

void change_put(Change *change, const Aggregate *aggregate, const char *key, void *state)
{
    g_assert(!state || message_type(state) == aggregate->type);
    Touch *touch = touch_row(change, aggregate, key, GRIP_LOCK);
    touch->state = state;
    touch->is_put = state != NULL;
}

void change_delete(Change *change, const Aggregate *aggregate, const char *key)
{
    change_put(change, aggregate, key, NULL);
}

int64_t change_version(Change *change, const Aggregate *aggregate, const char *key)
{
    return touch_row(change, aggregate, key, GRIP_LOCK)->row->current.version;
}

bool change_is_rehearsal(const Change *change)
{
    return change->is_rehearsal;
}

Time change_now(const Change *change)
{
    return change->batch->now;
}

void change_publish(Change *change, const char *topic, const char *key, const void *event)
{
    if (change->is_rehearsal)
        return;
    Publication *publication = NEW(Publication);
    *publication = (Publication){
        topic, text_copy(key), id_new(), message_type(event), message_pack(event), change->trace};
    if (publication->payload.length > MAX_EVENT_SIZE)
        change->fault = problem_new(413, "too_large", "The event %s would pass its limit of 8 MiB.",
                                    publication->type->name);
    change->last_event_id = publication->id;
    g_ptr_array_add(change->batch->publications, publication);
}

void change_schedule(Change *change, const JobKind *kind, const char *key, const void *input,
                     int64_t delay_ms)
{
    if (change->is_rehearsal)
        return;
    JobRequest *request = NEW(JobRequest);
    *request = (JobRequest){kind, text_copy(key), input ? message_pack(input) : (Bytes){0},
                            MAX(delay_ms, 0), change->trace};
    g_ptr_array_add(change->batch->job_requests, request);
}

void change_execute(Change *change, Sql sql)
{
    if (change->is_rehearsal)
        return;
    size_t count = 0;
    while (sql.values[count].type)
        count++;
    SqlValue *values = NEW_ARRAY(SqlValue, count + 1);
    for (size_t i = 0; i < count; i++) {
        values[i] = sql.values[i];
        values[i].bytes = bytes_copy(values[i].bytes);
    }
    Sql *kept = NEW(Sql);
    *kept = (Sql){sql.text, values};
    g_ptr_array_add(change->batch->statements, kept);
}

/* Makes the decision's copy what later decisions of the batch see. */
static void settle(const Change *change, const Touch *touch)
{
    Row *row = touch->row;
    Content next = {.is_edited = true};
    if (touch->state) {
        Bytes packed = message_pack(touch->state);
        bool creates_blank = touch->is_put && !row->current.exists;
        if (bytes_equal(packed, row->current.packed) && !creates_blank)
            return;
        if (lineage_stamp(touch->state, &change->trace, change->last_event_id))
            packed = message_pack(touch->state);
        next = (Content){true, true, row->current.version + 1, packed, touch->state};
    } else if (!row->current.exists) {
        return;
    }
    Undo *undo = NEW(Undo);
    *undo = (Undo){row, row->current};
    g_ptr_array_add(change->batch->undo_log, undo);
    row->current = next;
}

static void roll_back(Batch *batch, Mark mark)
{
    g_ptr_array_set_size(batch->publications, (int)mark.publications);
    g_ptr_array_set_size(batch->job_requests, (int)mark.job_requests);
    g_ptr_array_set_size(batch->statements, (int)mark.statements);
    while (batch->undo_log->len > mark.undo_log) {
        const Undo *undo = g_ptr_array_steal_index(batch->undo_log, batch->undo_log->len - 1);
        undo->row->current = undo->content;
    }
}

static const Problem *run(Change *change, Decision *decide, void *input)
{
    Batch *batch = change->batch;
    Mark mark = {batch->publications->len, batch->job_requests->len, batch->statements->len,
                 batch->undo_log->len};
    const Problem *problem = decide(change, input);
    if (change->fault)
        problem = change->fault;

    for (const Touch *touch = change->touches; touch; touch = touch->next) {
        if (!problem && !change->is_rehearsal && touch->is_held)
            settle(change, touch);
        touch->row->touch = NULL;
    }
    if (problem)
        roll_back(batch, mark);
    return problem;
}

const Problem *change_try(Change *change, const Trace *trace, Decision *decide, void *input)
{
    return run(&(Change){change->batch, change, .trace = *trace}, decide, input);
}

void batch_decide(Batch *batch, Command *command)
{
    command->problem =
        run(&(Change){batch, .trace = command->trace}, command->decide, command->input);
}

void batch_rewind(Batch *batch)
{
    roll_back(batch, (Mark){0});
    batch->is_rehearsal = false;
}
