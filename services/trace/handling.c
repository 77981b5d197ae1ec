#include "common/codec/codec.h"
#include "common/service/manifest.h"
#include "common/service/staff.h"
#include "services/trace/dossier.h"

/* Where a service has several groups on a topic, the one that keeps ids does its real work. */
static const Interest *interest_in(const Witness *witness, const StoredEvent *event)
{
    const Interest *found = NULL;
    for (size_t i = 0; i < witness->profile->n_interests; i++) {
        const Interest *interest = witness->profile->interests[i];
        bool takes_type =
            !interest->n_event_types || text_is_empty(event->event_type) ||
            texts_have(interest->event_types, interest->n_event_types, event->event_type);
        if (takes_type && text_equal(interest->topic, event->topic) &&
            (!found || interest->keeps_ids))
            found = interest;
    }
    return found;
}

static bool is_same_record(const StoredEvent *left, const StoredEvent *right)
{
    return text_equal(left->topic, right->topic) &&
           (text_equal(left->event_id, right->event_id) ||
            (left->partition == right->partition && left->offset == right->offset));
}

static const DeadLetter *letter_of(const Unfinished *unfinished, const StoredEvent *event)
{
    for (size_t i = 0; unfinished && i < unfinished->n_dead_letters; i++) {
        const DeadLetter *letter = unfinished->dead_letters[i];
        if (letter->work_case == DEAD_LETTER__WORK_EVENT && is_same_record(letter->event, event))
            return letter;
    }
    return NULL;
}

static bool was_discarded(const Dossier *dossier, const char *service, const StoredEvent *event)
{
    for (size_t i = 0; i < dossier->n_entries; i++) {
        const StoredEvent *other = dossier->entries[i].event;
        StaffActed *deed = NULL;
        if (text_equal(other->topic, STAFF_EVENTS) &&
            !codec_from_protobuf(&staff_acted__descriptor,
                                 (Bytes){other->payload.data, other->payload.len}, &deed) &&
            text_equal(deed->action, "discard") && text_equal(deed->service, service) &&
            text_equal(deed->event_id, event->event_id))
            return true;
    }
    return false;
}

static bool has_ever_parked(const Dossier *dossier, const char *service)
{
    const char *topic = text_format("%s.dlq", service);
    for (size_t i = 0; i < dossier->n_entries; i++) {
        if (text_equal(dossier->entries[i].event->topic, topic))
            return true;
    }
    return false;
}

static bool has_passed(const Dossier *dossier, const Interest *interest, const StoredEvent *event)
{
    for (size_t i = 0; i < dossier->positions.count; i++) {
        const Position *position = &dossier->positions.items[i];
        if (position->partition == event->partition &&
            text_equal(position->reading->topic, event->topic) &&
            text_equal(position->reading->group, interest->group))
            return position->next > event->offset;
    }
    return false;
}

/* The service's own word comes first. Kafka's offsets speak for one that is silent. */
static HandlingState state_of(const Dossier *dossier, const Witness *witness,
                              const Interest *interest, const Entry *entry)
{
    const StoredEvent *event = entry->event;
    const Unfinished *said = witness->unfinished;
    if (said && texts_have(said->held_event_ids, said->n_held_event_ids, event->event_id))
        return HANDLING_STATE_HELD;
    if (was_discarded(dossier, witness->service, event))
        return HANDLING_STATE_DISCARDED;
    if (said && texts_have(said->handled_event_ids, said->n_handled_event_ids, event->event_id))
        return HANDLING_STATE_HANDLED;
    if (entry->unsent_in)
        return HANDLING_STATE_BEHIND;
    if (!dossier->own_lag)
        return said && interest->keeps_ids ? HANDLING_STATE_BEHIND : HANDLING_STATE_UNKNOWN;
    if (!has_passed(dossier, interest, event))
        return HANDLING_STATE_BEHIND;
    return !said && has_ever_parked(dossier, witness->service) ? HANDLING_STATE_UNKNOWN
                                                               : HANDLING_STATE_HANDLED;
}

void dossier_add_consumers(const Dossier *dossier, const Entry *entry, TracedEvent *traced)
{
    for (size_t i = 0; i < dossier->n_witnesses; i++) {
        const Witness *witness = &dossier->witnesses[i];
        const Interest *interest = interest_in(witness, entry->event);
        if (!interest || text_equal(witness->service, manifest_name()))
            continue;

        const DeadLetter *letter =
            entry->unsent_in ? NULL : letter_of(witness->unfinished, entry->event);
        Handling *handling = handling_new();
        handling->service = witness->service;
        handling->state =
            letter ? HANDLING_STATE_PARKED : state_of(dossier, witness, interest, entry);
        handling->dead_letter_id = letter ? letter->id : "";
        handling->error = letter ? letter->error : "";
        APPEND(traced, consumers, handling);
    }
}
