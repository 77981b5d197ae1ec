/* Rules and requests for tests of the price engine, written as JSON with single quotes. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/price/price.h"
#include "common/service/shop.h"

/* The tests may set its `now` and `price_list`. */
extern PriceContext context;

/* A cmocka set-up: no rules, and prices that include tax. */
int empty_shelf(void **state);

Time at(const char *time);

void given_sheet(const char *sku, const char *json);
void given_campaign(const char *sku, const char *id, int percent, Time starts_at, Time ends_at);
void given_account_price(const char *list, const char *sku, const char *json);
void given_coupon(const char *code, const char *json);
void given_shipping(const char *id, const char *json);

QuoteRequest *request_of(const char *json);

/* These fail the test on the other outcome. */
Priced priced_as(const char *json);
const Quote *quote_of(const char *json);
const Problem *refusal_of(const char *json);
void assert_refused_at(const char *pointer, const char *json);
