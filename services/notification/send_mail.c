#include "common/observe/metrics.h"
#include "common/store/store.h"
#include "proto/notification_events.pb-c.h"
#include "services/notification/letter.h"
#include "services/notification/news.h"

static Metric mails = {
    .name = "pazar_mails_total",
    .help = "Attempts to send a buyer's e-mail.",
    .labels = {"kind", "outcome"},
};

typedef struct MailedQuestion {
    const Letter *letter;
    bool was_mailed;
} MailedQuestion;

static bool was_mailed(const Notices *known, const Letter *letter)
{
    return known && names_include(known->mailed, known->n_mailed, letter->news);
}

/* As a decision, it shares one read with all the other mails in progress. */
static const Problem *ask_if_mailed(Change *change, void *input)
{
    MailedQuestion *question = input;
    const Letter *letter = question->letter;
    question->was_mailed = was_mailed(change_peek(change, &notices, letter->order->id), letter);
    return NULL;
}

const Problem *record_mailed(Change *change, void *input)
{
    const Letter *letter = input;
    Notices *known = change_open(change, &notices, letter->order->id);
    if (was_mailed(known, letter))
        return NULL;

    APPEND(known, mailed, letter->news);
    MailSent *sent = mail_sent_new();
    sent->order_id = letter->order->id;
    sent->kind = letter->kind;
    sent->mail_id = letter_id(letter);
    change_publish(change, "notification.events", sent->order_id, sent);
    return NULL;
}

static const Problem *send_letter(const Job *job)
{
    Letter *letter = job->input;
    MailedQuestion question = {.letter = letter};
    const Problem *problem = store_run(ask_if_mailed, &question);
    if (problem || question.was_mailed)
        return problem;

    Mail mail = letter_write(letter);
    problem = mail_send(&mail);
    metric_count(&mails, LABELS(letter->kind, problem ? "failed" : "sent"), 1);
    return problem ? problem : store_run(record_mailed, letter);
}

const JobKind mail_job = {
    .name = "mail",
    .run = send_letter,
    .input = &letter__descriptor,
    .concurrency = 128,
};
