/* A small shop in a scene, shared by order's tests. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/store/scene.h"
#include "proto/payment_events.pb-c.h"
#include "proto/shipping_events.pb-c.h"
#include "services/order/admission.h"
#include "services/order/outcome.h"

#define OPENING_TIME INT64_C(1800000000000)

extern Scene *scene;

/* A cmocka set-up: a new scene that sells "mug" at 1000 and "pen" at 500. */
int open_shop(void **state);
#define SCENE(test) cmocka_unit_test_setup(test, open_shop)

void set_price(const char *sku, int64_t price);
void set_account_price(const char *price_list, const char *sku, int64_t price);
void set_coupon(const char *code, const char *json);

/* A guest's checkout by card, not yet run. `lines` is JSON. */
Admission *checkout_of(const char *lines, int64_t expected_total);
Admission *one_mug(void);
CheckoutRequest *body_of(Admission *checkout);

/* Runs the first commit under a new order id. Gives the refusal's code, or "". */
const char *admit(Admission *checkout, const char *key);
const char *code_of(const Problem *problem);

const Order *conclude(Outcome outcome);
const Order *decline(const Admission *checkout);
const Order *challenge(const Admission *checkout);

/* Admits it under a new key and places it. Gives the order's id. */
const char *place(Admission *checkout);

Order *stored(const char *id);
const char *status_of(const char *id);

/* Delivers an event about the order. `fields` is its other fields, as in `"attempt": 1`. */
void hear(EventHandler *handle, const MessageType *type, const char *id, const char *fields);
#define HEAR(event, id, fields) hear(on_##event, &event##__descriptor, (id), (fields))

#define PUBLISHED(event) scene_count(scene, &event##__descriptor)
#define LAST(event) scene_last(scene, &event##__descriptor)

void *parse(const MessageType *type, const char *json);
