/* Calls to an outside provider's HTTP API, behind its rate limit and a breaker. */
#pragma once

#include "common/http/breaker.h"
#include "common/http/client.h"
#include "common/http/rate_limit.h"

/* Start with {.breaker.name = "stripe"}, and let settings fill in the rest. */
typedef struct Provider {
    const char *url;
    const char *key;
    int64_t timeout_ms;
    RateLimit limit;
    Breaker breaker;
} Provider;

typedef struct ProviderCall {
    const char *method;
    const char *path;
    const Pair *headers; /* ends with {0}; may be NULL */
    const char *content_type;
    Bytes body;
    Urgency urgency;
    /* A second limit, for a provider that also counts each endpoint. May be NULL. */
    RateLimit *endpoint_limit;
} ProviderCall;

/* Names the setting, <name>-url or <name>-key, that is missing or makes no sense. */
const Problem *provider_check(const Provider *provider);

/*
 * A call ends in one of three ways:
 *
 *   - NULL: it was done
 *   - a 422 `provider_refused`: it was understood and refused, and asking again will not help
 *   - a transient problem: the provider is busy, is down or rejects our key. The call may or may
 *     not have had its effect.
 *
 * `answer` is filled in either way, and its status is 0 if none came.
 */
const Problem *provider_call(Provider *provider, const ProviderCall *call, HttpReply *answer);

bool provider_refused(const Problem *problem);

/* Decodes a JSON answer. One that makes no sense is an outage, such as a proxy's own page. */
const Problem *provider_decode(const Provider *provider, const HttpReply *answer,
                               const MessageType *type, void *message);

/* Is `hex` the HMAC-SHA256 of `message`? Nothing is signed by an empty secret. */
bool provider_signed(const char *secret, Bytes message, const char *hex);

/* 400 `bad_signature`, for a webhook. */
const Problem *provider_bad_signature(const char *header);
