/* The closing line of a trace. */
#include <glib.h>

#include "common/base/buffer.h"
#include "services/trace/dossier.h"

typedef struct Wait {
    const char *on; /* NULL for nothing */
    /* What follows "waits for". */
    const char *phrase;
    /* It will end by itself in a moment, if all is well. */
    bool is_brief;
} Wait;

static bool has_event(const TraceReport *report, const char *type)
{
    for (size_t i = 0; i < report->n_events; i++) {
        if (text_equal(report->events[i]->event_type, type))
            return true;
    }
    return false;
}

static bool has_pending_refund(const StaffOrderView *order)
{
    for (size_t i = 0; i < order->n_refunds; i++) {
        if (order->refunds[i]->status == ORDER_REFUND_STATUS_PENDING)
            return true;
    }
    return false;
}

/* Where the answer is already on its way, it is order that has to take it in. */
static Wait answer_from(const TraceReport *report, const char *service, const char *task,
                        const char *answer)
{
    if (has_event(report, answer))
        return (Wait){"order", text_format("order to take in %s", answer), true};
    return (Wait){service, text_format("%s to %s", service, task), true};
}

static Wait wait_on_monolith(const char *task)
{
    return (Wait){"monolith", text_format("the monolith to %s", task), false};
}

static Wait next_step(const TraceReport *report)
{
    if (!report->order)
        return (Wait){0};
    if (has_pending_refund(report->order))
        return (Wait){"payment", "payment to make a refund", true};

    bool is_monoliths = has_event(report, "ShipmentLeftToMonolith");
    switch (report->order->order->status) {
    case ORDER_STATUS_PENDING:
        return (Wait){"order", "order to finish its checkout", true};
    case ORDER_STATUS_REQUIRES_ACTION:
        return (Wait){"buyer", "the buyer to pass the bank's challenge", false};
    case ORDER_STATUS_PLACED:
        return answer_from(report, "payment", "capture the money", "PaymentCaptured");
    case ORDER_STATUS_PAID:
        if (is_monoliths)
            return wait_on_monolith("dispatch it");
        if (report->order->order->shipment)
            return (Wait){"warehouse", "the warehouse to dispatch it", false};
        return answer_from(report, "shipping", "buy its label", "LabelCreated");
    case ORDER_STATUS_CANCELLING:
        if (is_monoliths && !has_event(report, "CancelAccepted"))
            return wait_on_monolith("decide on the cancel");
        return answer_from(report, "shipping", "decide on the cancel", "CancelAccepted");
    case ORDER_STATUS_SHIPPED:
        return (Wait){"carrier", "the carrier to deliver it", false};
    default:
        return (Wait){0};
    }
}

static Wait obstacle(const Dossier *dossier, const TraceReport *report)
{
    if (report->n_dead_letters) {
        const DeadLetterView *letter = report->dead_letters[0];
        return (Wait){"on-call",
                      text_format("on-call: %s has parked %s, see `pazar dlq show %s`",
                                  letter->service, text_or(letter->type, "an event"), letter->id),
                      false};
    }
    for (size_t i = 0; i < report->n_events && !dossier->own_lag; i++) {
        const TracedEvent *event = report->events[i];
        if (!text_is_empty(event->unsent_in))
            return (Wait){"kafka",
                          text_format("Kafka: %s is still in the outbox of %s", event->event_type,
                                      event->unsent_in),
                          true};
    }
    return (Wait){0};
}

static void wait_for(TraceReport *report, const char *service)
{
    if (!text_is_empty(service) && !texts_have(report->waiting_for, report->n_waiting_for, service))
        APPEND(report, waiting_for, service);
}

/* A job that is set for later without having failed is a timer. */
static bool is_due(const PendingJob *job)
{
    return job->running || job->failures || job->run_at <= time_now() + 1 * SECONDS;
}

/* Adds the services that have work left, and says whether there is any. */
static bool add_busy_services(TraceReport *report)
{
    bool is_busy = false;
    for (size_t i = 0; i < report->n_events; i++) {
        const TracedEvent *event = report->events[i];
        is_busy |= !text_is_empty(event->unsent_in);
        wait_for(report, event->unsent_in);
        for (size_t j = 0; j < event->n_consumers; j++) {
            if (event->consumers[j]->state != HANDLING_STATE_BEHIND)
                continue;
            is_busy = true;
            wait_for(report, event->consumers[j]->service);
        }
    }
    for (size_t i = 0; i < report->n_jobs; i++) {
        if (is_due(report->jobs[i])) {
            is_busy = true;
            wait_for(report, report->jobs[i]->service);
        }
    }
    return is_busy;
}

static const char *subject_of(const Dossier *dossier)
{
    if (!dossier->order)
        return dossier->order_id ? "The order" : "This chain";

    const OrderView *order = dossier->order->order;
    if (order->failure)
        return text_format("Checkout %s failed with %s, and", order->number, order->failure->code);
    if (order->status == ORDER_STATUS_REQUIRES_ACTION)
        return text_format("Order %s is not placed yet, and", order->number);
    return text_format("Order %s is %s, and", order->number,
                       enum_name(&order_status__descriptor, (int)order->status));
}

static const char *list_of(const char *const *names, size_t count)
{
    Buffer list = {0};
    for (size_t i = 0; i < count; i++)
        buffer_add_format(&list, "%s%s", i == 0 ? "" : i + 1 == count ? " and " : ", ", names[i]);
    return buffer_text(&list);
}

static bool is_silent(const Dossier *dossier, const char *service)
{
    for (size_t i = 0; i < dossier->n_witnesses; i++) {
        if (text_equal(dossier->witnesses[i].service, service))
            return !dossier->witnesses[i].unfinished;
    }
    return false;
}

static const char *trouble_of(const Dossier *dossier, const TraceReport *report)
{
    if (!report->n_waiting_for)
        return "";
    const char *service = report->waiting_for[0];
    if (is_silent(dossier, service))
        return text_format(", but %s does not answer", service);
    for (size_t i = 0; i < report->n_jobs; i++) {
        const PendingJob *job = report->jobs[i];
        if (job->failures && text_equal(job->service, service))
            return text_format(", but its job %s has failed %lld time%s", job->kind,
                               (long long)job->failures, job->failures == 1 ? "" : "s");
    }
    return "";
}

static const char *phrase_of(const Dossier *dossier, const TraceReport *report, Wait wait)
{
    if (wait.on)
        return wait.phrase;
    if (report->n_waiting_for)
        return list_of(report->waiting_for, report->n_waiting_for);
    return dossier->order || !report->n_warnings ? "nothing" : "nothing that can be seen from here";
}

void dossier_judge(const Dossier *dossier, TraceReport *report)
{
    Wait wait = obstacle(dossier, report);
    if (!wait.on)
        wait = next_step(report);
    wait_for(report, wait.on);
    bool is_busy = add_busy_services(report);

    const char *others = "";
    if (wait.on && report->n_waiting_for > 1 && dossier->own_lag)
        others = text_format(" Work is also left in %s.",
                             list_of(report->waiting_for + 1, report->n_waiting_for - 1));
    report->summary =
        text_format("%s waits for %s%s.%s", subject_of(dossier), phrase_of(dossier, report, wait),
                    trouble_of(dossier, report), others);
    report->settled = !is_busy && !wait.is_brief && !dossier->is_moving && dossier->own_lag &&
                      dossier->own_lag->events == 0;
}
