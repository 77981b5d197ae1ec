/* What is known about an id. gather.c collects it, and the rest are pure functions over it. */
#pragma once

#include "common/events/offsets.h"
#include "proto/trace_api.pb-c.h"
#include "services/trace/state.pb-c.h"

typedef struct Entry {
    const StoredEvent *event;
    /* The service whose outbox has it, or NULL. */
    const char *unsent_in;
    int32_t depth;
} Entry;

typedef struct Witness {
    const char *service;
    const ServiceProfile *profile;
    /* NULL if it did not answer. */
    const Unfinished *unfinished;
} Witness;

typedef struct Dossier {
    Entry *entries;
    size_t n_entries;
    /* Either may be NULL. The id is known from events even while order does not answer. */
    const char *order_id;
    StaffOrderView *order;
    Witness *witnesses;
    size_t n_witnesses;
    Positions positions;
    /* NULL if Kafka does not answer. */
    ConsumerLag *own_lag;
    /* There were more events than a trace shows. */
    bool is_cut;
    /* New events kept coming while the services were asked. */
    bool is_moving;
} Dossier;

/* gather.c */
const Problem *dossier_gather(const char *id, Dossier *dossier);

/* tree.c: puts each event before those that it caused, oldest first, and sets the depths. */
void dossier_arrange(Dossier *dossier);

/* handling.c: adds what each service that subscribes to the event has done with it. */
void dossier_add_consumers(const Dossier *dossier, const Entry *entry, TracedEvent *traced);

/* verdict.c: sets `summary`, `waiting_for` and `settled` from the rest of the report. */
void dossier_judge(const Dossier *dossier, TraceReport *report);

/* report.c */
TraceReport *dossier_report(Dossier *dossier, bool reveal);
