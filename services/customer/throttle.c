#include "services/customer/throttle.h"

#include "common/base/secret.h"
#include "common/redis/redis.h"

constexpr int RESET_MAILS_AN_HOUR = 3;

static int64_t sign_ups_an_hour;

const Setting throttle_settings[] = {
    {"sign-ups-per-address",
     "How many registrations and reset mails one network address may ask for in an hour.", "2000",
     .number = &sign_ups_an_hour, .min = 1},
    {0},
};

/* Gives, for each key, its count before this attempt and the time until it lapses. */
static Script count_attempt = {.source = "local before = {}\n"
                                         "for i, key in ipairs(KEYS) do\n"
                                         "    local count = redis.call('INCR', key)\n"
                                         "    redis.call('PEXPIRE', key, ARGV[1], 'NX')\n"
                                         "    before[i] = {count - 1, redis.call('PTTL', key)}\n"
                                         "end\n"
                                         "return before\n"};

static Script take_back_attempt = {.source = "for _, key in ipairs(KEYS) do\n"
                                             "    if redis.call('DECR', key) <= 0 then\n"
                                             "        redis.call('DEL', key)\n"
                                             "    end\n"
                                             "end\n"};

static Script forgive_attempt = {.source = "redis.call('DEL', KEYS[1], KEYS[2])\n"
                                           "if KEYS[3] and redis.call('DECR', KEYS[3]) <= 0 then\n"
                                           "    redis.call('DEL', KEYS[3])\n"
                                           "end\n"};

const char *email_digest(const char *email)
{
    return digest_of(bytes_of(text_fold(email)));
}

static const Problem *count(Words keys, int64_t window_ms, Failures *before)
{
    size_t n_keys = keys.count;
    words_add_integer(&keys, window_ms);
    const RedisReply *reply = NULL;
    const Problem *problem = redis_eval(&durable_redis, &count_attempt, n_keys, keys, &reply);
    for (size_t i = 0; i < n_keys && !problem; i++)
        before[i] = (Failures){reply->items[i].items[0].integer, reply->items[i].items[1].integer};
    return problem;
}

static const Problem *allow_an_hour(int64_t limit, const char *key)
{
    Failures before = {0};
    const Problem *problem = count(WORDS(key), HOURS, &before);
    return problem || before.count < limit ? problem : too_many_attempts(before.lapse_in_ms);
}

const Problem *throttle_reset_mail(const char *email)
{
    return allow_an_hour(RESET_MAILS_AN_HOUR,
                         text_format("customer:resets:%s", email_digest(email)));
}

const Problem *throttle_sign_up(const char *network)
{
    const char *key = culprit_key(CULPRIT_NETWORK, "", network);
    return key ? allow_an_hour(sign_ups_an_hour, text_format("customer:sign-ups:%s", key)) : NULL;
}

static const char *guess_key(Culprit culprit, const char *email, const char *network)
{
    const char *key = culprit_key(culprit, text_fold(email), network);
    return key ? text_format("customer:guesses:%s", key) : NULL;
}

/* In the order of Culprit. An unknown network ends the list early. */
static Words guess_keys(const char *email, const char *network)
{
    return WORDS(guess_key(CULPRIT_ACCOUNT, email, network),
                 guess_key(CULPRIT_ACCOUNT_ON_NETWORK, email, network),
                 guess_key(CULPRIT_NETWORK, email, network));
}

const Problem *throttle_guess(const AttemptLimits *limits, const char *email, const char *network)
{
    Failures before[CULPRITS] = {0};
    const Problem *problem = count(guess_keys(email, network), limits->window_ms, before);
    if (problem)
        return problem;

    const Problem *refusal = attempts_check(limits, before);
    if (refusal) {
        Words keys = guess_keys(email, network);
        redis_eval(&durable_redis, &take_back_attempt, keys.count, keys, NULL);
    }
    return refusal;
}

const Problem *throttle_forgive(const char *email, const char *network)
{
    Words keys = guess_keys(email, network);
    return redis_eval(&durable_redis, &forgive_attempt, keys.count, keys, NULL);
}

const Problem *throttle_clear(const char *email)
{
    return redis_run(&durable_redis, WORDS("DEL", guess_key(CULPRIT_ACCOUNT, email, "")), NULL);
}
