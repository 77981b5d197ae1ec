/* What writing, reading and listing have in common for every kind of rule. */
#pragma once

#include "common/http/server.h"
#include "common/price/stored_rules.h"
#include "proto/pricing_api.pb-c.h"

#define RULES_TOPIC "pricing.rules"

enum {
    MAX_ID_LENGTH = 64,
    MAX_SKU_LENGTH = 128,
};

/* The input and outputs of a decision that writes rules. */
typedef struct Edit {
    const char *id;
    /* What staff sent, or NULL to delete. */
    void *body;
    bool dry_run;
    /* The rule that was saved last. */
    const PriceRule *rule;
    RulesWritten *written;
} Edit;

/* Every such decision begins with this. */
void edit_begin(Edit *edit);

/* Locks the rule and gives a copy to edit. One that never existed has no body and version 0. */
PriceRule *rule_draft(Change *change, const char *key);

/* If the draft differs from the rule, stores and publishes it as the next version. */
void rule_save(Change *change, Edit *edit, PriceRule *draft);

void rule_clear(PriceRule *draft);
bool rule_exists(const PriceRule *rule);
RuleStamp *stamp_of(const PriceRule *rule);

/* The route's {name}, refused if it is too long. */
const Problem *read_id(const Request *request, const char *name, long max_length, const char **id);

/* Commits the decision. */
const Problem *edit_run(Decision *decide, Edit *edit);

/* Commits it, and answers with the rules that it wrote. */
const Problem *edit_and_reply(Request *request, Decision *decide, Edit *edit);

/* A deleted rule is a 404 too. */
const Problem *rule_read(const char *key, const char *what, const PriceRule **rule);

typedef struct RulePage {
    const PriceRule **rules;
    size_t count;
    const char *next_cursor;
} RulePage;

/* Leaves out the deleted. */
const Problem *rules_list(const char *prefix, const PageRequest *query, RulePage *page);
