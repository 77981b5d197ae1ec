#include "common/events/dead_letters.h"

#include "common/base/secret.h"
#include "common/events/consumer.h"
#include "common/jobs/runner.h"
#include "common/observe/log.h"
#include "common/service/manifest.h"
#include "common/service/staff.h"
#include "common/store/store.h"

enum {
    ID_LENGTH = 20,
    /* The topic gets no copy of a larger payload, which the table still has. */
    MAX_PUBLISHED_PAYLOAD = 4 * 1024 * 1024,
};

const Aggregate dead_letters = {"dead_letters", &dead_letter__descriptor, NULL};

const char *dead_letter_id(const char *origin)
{
    char *id = digest_of(bytes_of(text_format("%s/%s", manifest_name(), origin)));
    id[ID_LENGTH] = '\0';
    return id;
}

DeadLetter *dead_letter_without_bytes(const DeadLetter *letter)
{
    DeadLetter *copy = message_copy(letter);
    if (copy->work_case == DEAD_LETTER__WORK_EVENT)
        copy->event->payload.len = 0;
    else if (copy->work_case == DEAD_LETTER__WORK_JOB)
        copy->job->input.len = 0;
    return copy;
}

void dead_letter_park(Change *change, DeadLetter *letter, const Problem *problem)
{
    const DeadLetter *earlier = change_get(change, &dead_letters, letter->id);
    letter->service = manifest_name();
    letter->error = problem->detail;
    letter->code = problem->code;
    letter->parked_at = earlier ? earlier->parked_at : change_now(change);
    letter->failures = earlier ? earlier->failures + 1 : 1;
    change_put(change, &dead_letters, letter->id, letter);
    if (earlier)
        return;

    bool fits = message_pack(letter).length <= MAX_PUBLISHED_PAYLOAD;
    change_publish(change, text_format("%s.dlq", manifest_name()), letter->id,
                   fits ? letter : dead_letter_without_bytes(letter));
}

static const Problem *list_letters(Request *request)
{
    const PageRequest *query = request->input;
    StorePage page;
    const Problem *problem = store_list(&dead_letters, "", query->cursor, query->limit, &page);
    if (problem)
        return problem;

    DeadLetterPage *answer = dead_letter_page_new();
    for (size_t i = 0; i < page.count; i++)
        APPEND(answer, items, dead_letter_without_bytes(page.states[i]));
    answer->next_cursor = page.next_cursor;
    return reply(request, answer);
}

static const Problem *show_letter(Request *request)
{
    DeadLetter *letter = NULL;
    const Problem *problem =
        store_read(&dead_letters, request_parameter(request, "id"), &letter, NULL);
    if (problem)
        return problem;
    return letter ? reply(request, letter) : problem_not_found("dead letter");
}

typedef struct Resolution {
    const char *id;
    bool replays;
    const char *reason;
    /* Why the replay failed. The letter then stays. */
    const Problem *failure;
} Resolution;

static void record(Change *change, const Resolution *resolution, const DeadLetter *letter)
{
    bool is_event = letter->work_case == DEAD_LETTER__WORK_EVENT;
    StaffActed *deed = staff_deed(resolution->replays ? "replay" : "discard",
                                  text_or(letter->key, letter->id), resolution->reason);
    deed->dead_letter_id = letter->id;
    deed->event_id = is_event ? letter->event->event_id : "";
    deed->detail = text_format("%s: %s", is_event ? letter->event->event_type : letter->job->kind,
                               letter->error);
    staff_record(change, deed);
}

static const Problem *resolve(Change *change, void *input)
{
    Resolution *resolution = input;
    DeadLetter *letter = change_get(change, &dead_letters, resolution->id);
    if (!letter)
        return problem_not_found("dead letter");

    resolution->failure = NULL;
    if (letter->work_case == DEAD_LETTER__WORK_EVENT)
        resolution->failure = consumer_resolve(change, letter, resolution->replays);
    else if (resolution->replays)
        resolution->failure = jobs_replay(change, letter);

    if (resolution->failure) {
        dead_letter_park(change, letter, resolution->failure);
        return NULL;
    }
    record(change, resolution, letter);
    change_delete(change, &dead_letters, resolution->id);
    return NULL;
}

static const Problem *resolve_letter(Request *request, bool replays)
{
    const DeadLetterVerdict *verdict = request->input;
    scope_current()->staff = verdict->by;
    Resolution resolution = {request_parameter(request, "id"), replays, verdict->reason, NULL};
    const Problem *problem = store_run(resolve, &resolution);
    if (problem)
        return problem;
    if (resolution.failure)
        return problem_new(409, "failed_again", "It failed again: %s", resolution.failure->detail);
    log_info("The dead letter %s was %s", resolution.id, replays ? "replayed" : "discarded");
    return NULL;
}

static const Problem *replay_letter(Request *request)
{
    return resolve_letter(request, true);
}

static const Problem *discard_letter(Request *request)
{
    return resolve_letter(request, false);
}

const Route dead_letter_routes[] = {
    {"GET", "/internal/dead-letters", ACCESS_SERVICE, list_letters,
     .takes = &page_request__descriptor, .gives = &dead_letter_page__descriptor},
    {"GET", "/internal/dead-letters/{id}", ACCESS_SERVICE, show_letter,
     .gives = &dead_letter__descriptor},
    {"POST", "/internal/dead-letters/{id}/replay", ACCESS_SERVICE, replay_letter,
     .takes = &dead_letter_verdict__descriptor, .status = 204},
    {"POST", "/internal/dead-letters/{id}/discard", ACCESS_SERVICE, discard_letter,
     .takes = &dead_letter_verdict__descriptor, .status = 204},
    {0},
};
