#include "services/customer/throttle.h"

#include "common/base/secret.h"
#include "common/redis/redis.h"

static Script count_attempt = {.source = "local count = redis.call('INCR', KEYS[1])\n"
                                         "redis.call('PEXPIRE', KEYS[1], ARGV[1], 'NX')\n"
                                         "return {count, redis.call('PTTL', KEYS[1])}\n"};

const char *email_digest(const char *email)
{
    return digest_of(bytes_of(text_fold(email)));
}

static const char *key_of(const Throttle *throttle, const char *email)
{
    return text_format("customer:%s:%s", throttle->name, email_digest(email));
}

const Problem *throttle_count(const Throttle *throttle, const char *email)
{
    Words words = WORDS(key_of(throttle, email));
    words_add_integer(&words, throttle->window_ms);
    const RedisReply *reply = NULL;
    const Problem *problem = redis_eval(&durable_redis, &count_attempt, 1, words, &reply);
    if (problem || reply->items[0].integer <= throttle->limit)
        return problem;

    Problem *refusal = problem_new(429, "too_many_attempts", "Too many attempts. Try again later.");
    refusal->retry_after_ms = reply->items[1].integer;
    return refusal;
}

const Problem *throttle_clear(const Throttle *throttle, const char *email)
{
    return redis_run(&durable_redis, WORDS("DEL", key_of(throttle, email)), NULL);
}
