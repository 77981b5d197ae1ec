#include "common/events/offsets.h"

#include <glib.h>

#include "common/base/secret.h"
#include "common/events/kafka.h"

typedef rd_kafka_topic_partition_list_t Partitions;

enum {
    TIMEOUT_MS = 2 * SECONDS,
    ERROR_SIZE = 512,
};

static bool is_fetching;

static const Problem *no_answer(void)
{
    return problem_unavailable("Kafka does not answer.");
}

/* It joins no group, but librdkafka wants a name for one. */
static rd_kafka_t *client(void)
{
    static rd_kafka_t *made;
    if (!made) {
        const Pair options[] = {
            {"group.id", text_format("onlooker-%s", id_new())},
            {"enable.auto.commit", "false"},
            {"auto.offset.reset", "earliest"},
            {"fetch.wait.max.ms", "10"},
            {"max.partition.fetch.bytes", "16384"},
            {"queued.min.messages", "1"},
            {"fetch.queue.backoff.ms", "10"},
            {0},
        };
        made = kafka_client_new(RD_KAFKA_CONSUMER, kafka_configure(options));
        rd_kafka_poll_set_consumer(made);
    }
    return made;
}

/* Its complaints about a broker that is away would pile up. The feeds log the same. */
static void drop_errors(void)
{
    rd_kafka_message_t *error = NULL;
    while (!is_fetching && (error = rd_kafka_consumer_poll(client(), 0)))
        rd_kafka_message_destroy(error);
}

static void free_partitions(void *partitions)
{
    rd_kafka_topic_partition_list_destroy(partitions);
}

static Partitions *partitions_new(void)
{
    return scope_own(rd_kafka_topic_partition_list_new(0), free_partitions);
}

static void free_options(void *options)
{
    rd_kafka_AdminOptions_destroy(options);
}

static void close_queue(void *queue)
{
    kafka_queue_close(queue);
}

typedef struct AdminCall {
    rd_kafka_AdminOptions_t *options;
    KafkaQueue answers;
} AdminCall;

static AdminCall *call_new(void)
{
    char error[ERROR_SIZE];
    AdminCall *call = NEW(AdminCall);
    call->options =
        scope_own(rd_kafka_AdminOptions_new(client(), RD_KAFKA_ADMIN_OP_ANY), free_options);
    rd_kafka_AdminOptions_set_request_timeout(call->options, TIMEOUT_MS, error, sizeof error);
    call->answers = kafka_queue_open(rd_kafka_queue_new(client()));
    scope_own(&call->answers, close_queue);
    return call;
}

/* NULL if it failed. */
static rd_kafka_event_t *call_wait(AdminCall *call)
{
    rd_kafka_event_t *answer = kafka_queue_next(&call->answers, deadline_in(TIMEOUT_MS + SECONDS));
    return answer && !rd_kafka_event_error(answer) ? answer : NULL;
}

static const Problem *read_partitions(const Reading *readings, size_t count, Partitions *all)
{
    const char **names = NEW_ARRAY(const char *, count + 1);
    size_t name_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!g_strv_contains(names, readings[i].topic))
            names[name_count++] = readings[i].topic;
    }

    AdminCall *call = call_new();
    rd_kafka_TopicCollection_t *wanted = rd_kafka_TopicCollection_of_topic_names(names, name_count);
    rd_kafka_DescribeTopics(client(), wanted, call->options, call->answers.events);
    rd_kafka_TopicCollection_destroy(wanted);
    rd_kafka_event_t *answer = call_wait(call);
    if (!answer)
        return no_answer();

    const rd_kafka_TopicDescription_t **topics = rd_kafka_DescribeTopics_result_topics(
        rd_kafka_event_DescribeTopics_result(answer), &name_count);
    for (size_t i = 0; i < name_count; i++) {
        size_t width = 0;
        rd_kafka_TopicDescription_partitions(topics[i], &width);
        for (size_t j = 0; j < width; j++)
            rd_kafka_topic_partition_list_add(all, rd_kafka_TopicDescription_name(topics[i]),
                                              (int32_t)j);
    }
    return NULL;
}

/* Sets each partition's offset to its start or its end. */
static const Problem *read_bounds(Partitions *partitions, rd_kafka_OffsetSpec_t which)
{
    for (int i = 0; i < partitions->cnt; i++)
        partitions->elems[i].offset = which;

    AdminCall *call = call_new();
    rd_kafka_ListOffsets(client(), partitions, call->options, call->answers.events);
    rd_kafka_event_t *answer = call_wait(call);
    if (!answer)
        return no_answer();

    size_t count = 0;
    const rd_kafka_ListOffsetsResultInfo_t **bounds =
        rd_kafka_ListOffsets_result_infos(rd_kafka_event_ListOffsets_result(answer), &count);
    for (size_t i = 0; i < count; i++) {
        const rd_kafka_topic_partition_t *bound =
            rd_kafka_ListOffsetsResultInfo_topic_partition(bounds[i]);
        if (bound->err)
            return no_answer();
        rd_kafka_topic_partition_list_find(partitions, bound->topic, bound->partition)->offset =
            bound->offset;
    }
    return NULL;
}

static AdminCall *ask_for_commits(const char *group)
{
    AdminCall *call = call_new();
    rd_kafka_ListConsumerGroupOffsets_t *wish = rd_kafka_ListConsumerGroupOffsets_new(group, NULL);
    rd_kafka_ListConsumerGroupOffsets(client(), &wish, 1, call->options, call->answers.events);
    rd_kafka_ListConsumerGroupOffsets_destroy(wish);
    return call;
}

static const Partitions *commits_in(rd_kafka_event_t *answer)
{
    size_t count = 0;
    const rd_kafka_group_result_t *group = rd_kafka_ListConsumerGroupOffsets_result_groups(
        rd_kafka_event_ListConsumerGroupOffsets_result(answer), &count)[0];
    return rd_kafka_group_result_partitions(group);
}

/* Fills in `commits` for each reading. Each group is asked about once, and all at a time. */
static const Problem *read_commits(const Reading *readings, size_t count,
                                   const Partitions **commits)
{
    AdminCall **calls = NEW_ARRAY(AdminCall *, count);
    size_t *first = NEW_ARRAY(size_t, count);
    for (size_t i = 0; i < count; i++) {
        while (!text_equal(readings[first[i]].group, readings[i].group))
            first[i]++;
        calls[i] = first[i] == i ? ask_for_commits(readings[i].group) : NULL;
    }
    for (size_t i = 0; i < count; i++) {
        rd_kafka_event_t *answer = calls[i] ? call_wait(calls[i]) : NULL;
        if (calls[i] && !answer)
            return no_answer();
        commits[i] = answer ? commits_in(answer) : commits[first[i]];
    }
    return NULL;
}

static void add_positions(Positions *positions, const Reading *reading, const Partitions *commits,
                          const Partitions *starts, const Partitions *ends)
{
    for (int i = 0; i < ends->cnt; i++) {
        const rd_kafka_topic_partition_t *end = &ends->elems[i];
        if (!text_equal(end->topic, reading->topic))
            continue;

        const rd_kafka_topic_partition_t *commit =
            commits ? rd_kafka_topic_partition_list_find(commits, end->topic, end->partition)
                    : NULL;
        int64_t next = reading->starts_now ? end->offset : 0;
        if (commit && commit->offset >= 0)
            next = commit->offset;
        next = CLAMP(next, starts->elems[i].offset, end->offset);
        PUSH(positions->items, positions->count,
             ((Position){reading, end->partition, next, end->offset}));
    }
}

const Problem *positions_read(const Reading *readings, size_t count, Positions *positions)
{
    *positions = (Positions){0};
    drop_errors();
    Partitions *starts = partitions_new();
    const Problem *problem = count ? read_partitions(readings, count, starts) : NULL;
    if (problem || starts->cnt == 0)
        return problem;

    Partitions *ends = scope_own(rd_kafka_topic_partition_list_copy(starts), free_partitions);
    const Partitions **commits = NEW_ARRAY(const Partitions *, count);
    problem = read_commits(readings, count, commits);
    if (!problem)
        problem = read_bounds(starts, RD_KAFKA_OFFSET_SPEC_EARLIEST);
    if (!problem)
        problem = read_bounds(ends, RD_KAFKA_OFFSET_SPEC_LATEST);
    for (size_t i = 0; i < count && !problem; i++)
        add_positions(positions, &readings[i], commits[i], starts, ends);
    return problem;
}

static Time fetch_time(const Position *position)
{
    Partitions *wanted = partitions_new();
    rd_kafka_topic_partition_list_add(wanted, position->reading->topic, position->partition)
        ->offset = position->next;
    rd_kafka_assign(client(), wanted);

    Time written_at = 0;
    for (Deadline deadline = deadline_within(TIMEOUT_MS); !written_at && deadline_left(deadline);) {
        rd_kafka_message_t *message = rd_kafka_consumer_poll(client(), 0);
        if (!message) {
            task_sleep(2);
            continue;
        }
        if (!message->err)
            written_at = MAX(rd_kafka_message_timestamp(message, NULL), 1);
        rd_kafka_message_destroy(message);
    }
    rd_kafka_assign(client(), NULL);
    return written_at;
}

/* The client fetches from one place at a time. */
static Time fetch_time_in_turn(const Position *position)
{
    static Waiters line;
    while (is_fetching) {
        if (!task_wait(&line, scope_current()->deadline))
            return 0;
    }
    is_fetching = true;
    Time written_at = fetch_time(position);
    is_fetching = false;
    wake_one(&line);
    return written_at;
}

/* A group that is stuck is asked about again and again, so its last answer is kept. */
Time position_waiting_since(const Position *position)
{
    typedef struct Seen {
        int64_t offset;
        Time written_at;
    } Seen;

    static GHashTable *seen;
    if (position->next >= position->end)
        return 0;
    if (!seen)
        seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    const char *name = text_format("%s %s %d", position->reading->group, position->reading->topic,
                                   position->partition);
    const Seen *last = g_hash_table_lookup(seen, name);
    if (last && last->offset == position->next)
        return last->written_at;

    Seen now = {position->next, fetch_time_in_turn(position)};
    if (now.written_at)
        g_hash_table_insert(seen, g_strdup(name), g_memdup2(&now, sizeof now));
    return now.written_at;
}
