#pragma once

#include "common/store/change.h"
#include "proto/customer_api.pb-c.h"
#include "services/customer/state.pb-c.h"

#define CUSTOMER_TOPIC "customer.events"

extern const Aggregate accounts;
extern const Aggregate email_claims;

/* Waits. `*account` is NULL if nobody has the address. */
const Problem *account_by_email(const char *email, Account **account);

/* Stores a new account. Refuses with 409 `email_taken`. */
const Problem *account_open(Change *change, Account *account);

void account_set_terms(Change *change, Account *account, const CustomerTerms *terms);

/* Call it after changing anything that sessions show. A job then carries it to Redis. */
void account_revise(Change *change, Account *account);

Customer *customer_of(const Account *account);
