/* Reading cart's copy of the price rules. The process keeps them for as long as none changes. */
#pragma once

#include "common/price/price.h"
#include "common/session/session.h"

/* Takes the copy's revision, which comes with every cart, and forgets the rules if it moved. */
void rules_note_revision(const char *revision);

/* Asks Redis for the revision. */
const Problem *rules_refresh(void);

/* Fills in a context that has every rule that `request` needs. `session` may be NULL. */
const Problem *rules_for(const QuoteRequest *request, const Session *session,
                         PriceContext *context);
