#include "services/trace/fleet.h"

#include <glib.h>
#include <string.h>

#include "common/http/peer.h"
#include "common/service/service.h"
#include "common/store/store.h"

static const char *peers;
static int64_t peer_timeout;

const Setting fleet_settings[] = {
    {"peers", "Where each service listens, as name=url,name=url.", NULL, .text = &peers},
    {"peer-timeout", "How long it waits for another service's answer.", "3s",
     .duration = &peer_timeout, .min = 10, .max = 10 * SECONDS},
    {0},
};

static const Aggregate profiles = {"services", &service_profile__descriptor, NULL};

static Member *members;
static size_t member_count;
/* From a name to the GBytes of its packed profile. */
static GHashTable *known;

static void free_bytes(void *bytes)
{
    g_bytes_unref(bytes);
}

static void learn(const Member *member, const ServiceProfile *profile)
{
    Bytes packed = message_pack(profile);
    g_hash_table_insert(known, (void *)member->name, g_bytes_new(packed.data, packed.length));
}

static Bytes packed_profile(const Member *member)
{
    Bytes packed = {0};
    packed.data = g_bytes_get_data(g_hash_table_lookup(known, member->name), &packed.length);
    return packed;
}

static const Problem *enrol(const char *entry)
{
    const char *equals = strchr(entry, '=');
    if (!equals || equals == entry || !equals[1])
        return problem_new(422, "bad_setting", "The setting peers needs name=url, not %s.", entry);

    Member member = {text_from((Bytes){entry, equals - entry}), text_copy(equals + 1)};
    PUSH(members, member_count, member);

    ServiceProfile *stored = NULL;
    const Problem *problem = store_read(&profiles, member.name, &stored, NULL);
    learn(&member, stored ? stored : service_profile_new());
    return problem;
}

const Problem *fleet_start(void)
{
    known = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_bytes);
    g_auto(GStrv) entries = g_strsplit(peers, ",", -1);
    const Problem *problem = NULL;
    for (char **entry = entries; *entry && !problem; entry++)
        problem = enrol(g_strstrip(*entry));
    return problem;
}

size_t fleet_size(void)
{
    return member_count;
}

const Member *fleet_member(size_t index)
{
    return &members[index];
}

const Member *fleet_find(const char *name)
{
    for (size_t i = 0; i < member_count; i++) {
        if (text_equal(members[i].name, name))
            return &members[i];
    }
    return NULL;
}

ServiceProfile *fleet_profile(const Member *member)
{
    return message_unpack(&service_profile__descriptor, packed_profile(member));
}

const Problem *member_ask(const Member *member, const char *path, const void *request,
                          const MessageType *answer_type, void *answer)
{
    /* Each call has a new breaker: on-call must see a service the moment that it is back. */
    Peer peer = {member->url, service_token(), peer_timeout, {.name = member->name}};
    return peer_call(&peer, path, request, answer_type, answer);
}

typedef struct Question {
    const char *path;
    const void *request;
    const MessageType *answer_type;
    Answer *answer;
    Scope *asker;
} Question;

static void ask(void *argument)
{
    const Question *question = argument;
    Answer *answer = question->answer;
    void *message = NULL;
    const Problem *problem = member_ask(answer->member, question->path, question->request,
                                        question->answer_type, &message);

    Scope *own = scope_switch(question->asker);
    answer->problem = problem_copy(problem);
    answer->message = problem ? NULL : message_copy(message);
    scope_switch(own);
}

Answers fleet_ask(const char *path, const void *request, const MessageType *answer_type)
{
    Answers answers = {NEW_ARRAY(Answer, member_count), member_count};
    Question *questions = NEW_ARRAY(Question, member_count);
    TaskGroup group = {0};
    for (size_t i = 0; i < member_count; i++) {
        answers.items[i].member = &members[i];
        questions[i] = (Question){path, request, answer_type, &answers.items[i], scope_current()};
        group_start(&group, ask, &questions[i]);
    }
    group_wait(&group, NO_DEADLINE);
    return answers;
}

typedef struct News {
    const char *name;
    ServiceProfile *profile;
} News;

static const Problem *store_profile(Change *change, void *input)
{
    const News *news = input;
    change_put(change, &profiles, news->name, news->profile);
    return NULL;
}

/* While the database is away the old profile stays, so the next roll call tries again. */
static void update_profile(const Member *member, const Vitals *vitals)
{
    News news = {member->name, service_profile_new()};
    news.profile->version = vitals->version;
    news.profile->interests = vitals->interests;
    news.profile->n_interests = vitals->n_interests;
    if (!bytes_equal(message_pack(news.profile), packed_profile(member)) &&
        !store_run(store_profile, &news))
        learn(member, news.profile);
}

Answers fleet_call_roll(bool with_metrics)
{
    VitalsRequest *request = vitals_request_new();
    request->with_metrics = with_metrics;
    Answers answers = fleet_ask("/internal/vitals", request, &vitals__descriptor);
    for (size_t i = 0; i < answers.count; i++) {
        if (answers.items[i].message)
            update_profile(answers.items[i].member, answers.items[i].message);
    }
    return answers;
}

const Problem *fleet_meet_strangers(void)
{
    static Deadline gives_up_at;
    if (!gives_up_at)
        gives_up_at = deadline_in(1 * MINUTES);

    for (size_t i = 0; i < member_count && deadline_left(gives_up_at); i++) {
        if (packed_profile(&members[i]).length == 0) {
            fleet_call_roll(false);
            break;
        }
    }
    return NULL;
}
