/* Order numbers for people. A process draws them from the database a block at a time. */
#pragma once

#include "common/base/problem.h"

/* Waits when the block has run out. */
const Problem *number_take(int64_t *number);

/* For a number that was certainly not stored, so that refusals leave no gaps. */
void number_give_back(int64_t number);
