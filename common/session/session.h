/*
 * Who a buyer is. Sessions live in Redis, where customer writes them and the others read them.
 * They are never cached, so a logout or a new price list holds from the next request.
 *
 * A service that reads them lists redis_settings, and calls redis_open(&durable_redis) from its
 * start hook.
 */
#pragma once

#include "common/redis/redis.h"

typedef struct Session {
    const char *customer_id;
    const char *email;
    /* NULL if the account pays the list prices. */
    const char *price_list;
    bool may_pay_by_invoice;
} Session;

/* Tells a session's token from an order's, by its prefix. False for NULL. */
bool is_session_token(const char *token);

/*
 * `token` is request_bearer's. With none the buyer is a guest: `*session` is NULL, and Redis is
 * not asked. Any token that is not a live session's is a 401 `invalid_session`, and a Redis that
 * is down a 503, so that an account is never taken for a guest.
 */
const Problem *session_find(const char *token, const Session **session);

/* As session_find, but a guest is a 401 too. */
const Problem *session_require(const char *token, const Session **session);
