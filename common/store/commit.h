/* One transaction: rehearse, lock, decide and write. Private to common. */
#pragma once

#include "common/runtime/task.h"
#include "common/store/store.h"

/* The commands of one caller, who waits. */
typedef struct Submission {
    Command *commands;
    size_t count;
    Scope *scope;
} Submission;

/* Returns the failure of the transaction, if any. Each command gets its decision's own outcome. */
const Problem *commit_submissions(Submission *const *submissions, size_t count);
