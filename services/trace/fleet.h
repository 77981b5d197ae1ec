/* The services that on-call looks after, this one included. */
#pragma once

#include "common/base/settings.h"
#include "services/trace/state.pb-c.h"

extern const Setting fleet_settings[];

typedef struct Member {
    const char *name;
    const char *url;
} Member;

typedef struct Answer {
    const Member *member;
    /* One of these two is set. */
    void *message;
    const Problem *problem;
} Answer;

typedef struct Answers {
    Answer *items;
    size_t count;
} Answers;

const Problem *fleet_start(void);

size_t fleet_size(void);
const Member *fleet_member(size_t index);

/* NULL if there is no such service. */
const Member *fleet_find(const char *name);

/* A copy of what the service last said of itself. It is blank if it has never answered. */
ServiceProfile *fleet_profile(const Member *member);

/* A chore for the first minute, so that a service that is stopped soon after is known too. */
const Problem *fleet_meet_strangers(void);

/* As peer_call. */
const Problem *member_ask(const Member *member, const char *path, const void *request,
                          const MessageType *answer_type, void *answer);

/* Asks all of them at once. The answers are in the members' order. */
Answers fleet_ask(const char *path, const void *request, const MessageType *answer_type);

/* Asks all for their Vitals, and brings their profiles up to date. */
Answers fleet_call_roll(bool with_metrics);
