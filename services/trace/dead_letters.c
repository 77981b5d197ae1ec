/* Each service keeps its own dead letters. These routes ask them all, and so need no Kafka. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "services/trace/fleet.h"
#include "services/trace/handlers.h"
#include "services/trace/payload.h"

#define LETTERS "/internal/dead-letters"
#define PAGE_OF_LETTERS LETTERS "?limit=1000"

enum {
    DEFAULT_LIMIT = 50,
    MAX_PER_SERVICE = 20000,
    /* Resolving a cause stops after this long, well within the request's own deadline. */
    RESOLVE_MS = 15 * SECONDS,
};

static bool matches(const DeadLetterView *letter, const DeadLetterQuery *query)
{
    return text_is_empty(query->cause) || text_equal(letter->cause, query->cause);
}

static void collect_from(const Answer *answer, const DeadLetterQuery *query, DeadLetterList *list)
{
    const char *service = answer->member->name;
    const Problem *problem = answer->problem;
    const DeadLetterPage *page = answer->message;
    for (size_t read = 0; !problem;) {
        for (size_t i = 0; i < page->n_items; i++) {
            DeadLetterView *letter = letter_view(page->items[i]);
            if (matches(letter, query))
                APPEND(list, items, letter);
        }
        if (text_is_empty(page->next_cursor))
            return;
        read += page->n_items;
        if (read >= MAX_PER_SERVICE) {
            APPEND(list, warnings, text_format("%s has more than these %zu.", service, read));
            return;
        }
        const char *path =
            text_format(PAGE_OF_LETTERS "&cursor=%s", text_for_url(page->next_cursor));
        problem = member_ask(answer->member, path, NULL, &dead_letter_page__descriptor, &page);
    }
    /* A service without a database has no such route. */
    if (problem->status != 404)
        APPEND(list, warnings,
               text_format("%s does not answer, so its dead letters are missing.", service));
}

static const char *cursor_at(const DeadLetterView *letter)
{
    return text_format("%015lld-%s", (long long)letter->parked_at, letter->id);
}

static int by_age(const void *left, const void *right)
{
    const DeadLetterView *first = *(DeadLetterView *const *)left;
    const DeadLetterView *second = *(DeadLetterView *const *)right;
    if (first->parked_at != second->parked_at)
        return first->parked_at < second->parked_at ? -1 : 1;
    return strcmp(first->id, second->id);
}

/* All that match, oldest first. */
static DeadLetterList *collect(const DeadLetterQuery *query)
{
    DeadLetterList *list = dead_letter_list_new();
    Answers answers = fleet_ask(PAGE_OF_LETTERS, NULL, &dead_letter_page__descriptor);
    for (size_t i = 0; i < answers.count; i++) {
        const char *service = answers.items[i].member->name;
        if (text_equal(text_or(query->service, service), service))
            collect_from(&answers.items[i], query, list);
    }
    if (list->n_items)
        qsort((void *)list->items, list->n_items, sizeof(DeadLetterView *), by_age);
    return list;
}

static DeadLetterCause *cause_new(const DeadLetterView *letter)
{
    DeadLetterCause *cause = dead_letter_cause_new();
    cause->cause = letter->cause;
    cause->service = letter->service;
    cause->type = letter->type;
    cause->code = letter->code;
    cause->error = letter->error;
    cause->first_parked_at = letter->parked_at;
    return cause;
}

static int by_count(const void *left, const void *right)
{
    const DeadLetterCause *first = *(DeadLetterCause *const *)left;
    const DeadLetterCause *second = *(DeadLetterCause *const *)right;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return strcmp(first->cause, second->cause);
}

static void group_by_cause(DeadLetterList *list)
{
    g_autoptr(GHashTable) causes = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < list->n_items; i++) {
        const DeadLetterView *letter = list->items[i];
        DeadLetterCause *cause = g_hash_table_lookup(causes, letter->cause);
        if (!cause) {
            cause = cause_new(letter);
            g_hash_table_insert(causes, (void *)cause->cause, cause);
            APPEND(list, causes, cause);
        }
        cause->count++;
        cause->last_parked_at = letter->parked_at;
    }
    if (list->n_causes)
        qsort((void *)list->causes, list->n_causes, sizeof(DeadLetterCause *), by_count);
}

static void cut_page(DeadLetterList *list, const DeadLetterQuery *query)
{
    for (; list->n_items && strcmp(cursor_at(list->items[0]), query->cursor) <= 0; list->n_items--)
        list->items++;

    size_t limit = query->limit ? (size_t)query->limit : DEFAULT_LIMIT;
    if (list->n_items > limit) {
        list->n_items = limit;
        list->next_cursor = cursor_at(list->items[limit - 1]);
    }
}

const Problem *list_dead_letters(Request *request)
{
    const DeadLetterQuery *query = request->input;
    if (!text_is_empty(query->service) && !fleet_find(query->service))
        return problem_in_field("/service", "There is no such service.");

    DeadLetterList *list = collect(query);
    group_by_cause(list);
    cut_page(list, query);
    return reply(request, list);
}

/* The answer of the service that has the letter, or else one with a problem. */
static Answer locate(const char *id)
{
    Answer missing = {.problem = problem_not_found("dead letter")};
    if (!trace_id_is_valid(id) || !g_ascii_isalnum(*id))
        return missing;

    Answers answers = fleet_ask(text_format(LETTERS "/%s", id), NULL, &dead_letter__descriptor);
    for (const Answer *answer = answers.items; answer < answers.items + answers.count; answer++) {
        if (answer->message)
            return *answer;
        if (answer->problem->status != 404)
            missing.problem = problem_unavailable(
                "No service that answers has this dead letter, but %s does not answer.",
                answer->member->name);
    }
    return missing;
}

const Problem *show_dead_letter(Request *request)
{
    Answer answer = locate(request_parameter(request, "id"));
    const DeadLetter *letter = answer.message;
    if (!letter)
        return answer.problem;

    bool reveal = ((const RevealRequest *)request->input)->reveal;
    DeadLetterView *view = letter_view(letter);
    if (letter->work_case == DEAD_LETTER__WORK_EVENT) {
        payload_decode(letter->event, reveal, &view->payload, &view->payload_error);
        view->raw = reveal ? letter->event->payload : view->raw;
    } else if (letter->work_case == DEAD_LETTER__WORK_JOB && reveal) {
        view->raw = letter->job->input;
    }
    return reply(request, view);
}

static const Problem *resolve(const Request *request, const Member *member, const char *id,
                              const char *how)
{
    DeadLetterVerdict *verdict = dead_letter_verdict_new();
    verdict->by = scope_current()->staff;
    verdict->reason = ((const ResolveRequest *)request->input)->reason;
    return member_ask(member, text_format(LETTERS "/%s/%s", id, how), verdict, NULL, NULL);
}

static const Problem *resolve_one(const Request *request, const char *how)
{
    const char *id = request_parameter(request, "id");
    Answer answer = locate(id);
    return answer.message ? resolve(request, answer.member, id, how) : answer.problem;
}

static const Problem *resolve_all(Request *request, const char *how)
{
    Deadline deadline = deadline_in(RESOLVE_MS);
    const DeadLetterList *list =
        collect(&(DeadLetterQuery){.cause = request_parameter(request, "cause")});
    if (!list->n_items)
        return list->n_warnings ? problem_unavailable("%s", list->warnings[0])
                                : problem_not_found("cause");

    ResolveOutcome *outcome = resolve_outcome_new();
    size_t tried = 0;
    for (; tried < list->n_items && deadline_left(deadline); tried++) {
        const DeadLetterView *letter = list->items[tried];
        const Member *member = fleet_find(letter->service);
        const Problem *problem = member ? resolve(request, member, letter->id, how)
                                        : problem_unavailable("Its service is not a peer.");
        if (!problem)
            outcome->resolved++;
        /* One that is gone was resolved by somebody else meanwhile. */
        else if (problem->status != 404 && outcome->failed++ == 0)
            outcome->error = problem->detail;
    }
    outcome->remaining = (int64_t)(list->n_items - tried);
    return reply(request, outcome);
}

const Problem *replay_dead_letter(Request *request)
{
    return resolve_one(request, "replay");
}

const Problem *discard_dead_letter(Request *request)
{
    return resolve_one(request, "discard");
}

const Problem *replay_cause(Request *request)
{
    return resolve_all(request, "replay");
}

const Problem *discard_cause(Request *request)
{
    return resolve_all(request, "discard");
}
