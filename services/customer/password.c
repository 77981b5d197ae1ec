#include "services/customer/password.h"

#include <glib.h>
#include <sodium.h>
#include <string.h>

#include "common/runtime/task.h"
#include "services/customer/throttle.h"

enum {
    SHORTEST_PASSWORD = 8,
    /* libuv has four threads, and looking up hosts needs some of them. */
    MAX_RUNNING = 2,
    MAX_WAITING = 64,
    PASSES = 2,
};

static int64_t memory_mib;
static AttemptLimits guesses;

const Setting password_settings[] = {
    {"password-memory", "The MiB that Argon2id fills for a new password.", "19",
     .number = &memory_mib, .min = 19, .max = 1024},
    {"login-attempts", "How many wrong passwords an account may have in login-window.", "10",
     .number = &guesses.per_account, .min = MAX_RUNNING},
    {"login-attempts-per-address", "The same for everybody at one network address.", "100",
     .number = &guesses.per_network, .min = MAX_RUNNING},
    {"login-window", "How long wrong passwords are counted for.", "15m",
     .duration = &guesses.window_ms, .min = SECONDS},
    {0},
};

static size_t running;
static size_t waiting;
static Waiters queue;

static const Problem *take_turn(void)
{
    if (running < MAX_RUNNING) {
        running++;
        return NULL;
    }
    bool has_turn = false;
    if (waiting < MAX_WAITING) {
        waiting++;
        has_turn = task_wait(&queue, scope_current()->deadline);
        waiting--;
    }
    return has_turn ? NULL : problem_new(503, "overloaded", "Too many are signing in. Try again.");
}

static void pass_turn(void)
{
    if (queue.first)
        wake_one(&queue);
    else
        running--;
}

typedef struct Hashing {
    const char *password;
    const char *expected; /* NULL to make a hash */
    char hash[crypto_pwhash_argon2id_STRBYTES];
    bool succeeded;
} Hashing;

static void work(void *argument)
{
    Hashing *hashing = argument;
    size_t length = strlen(hashing->password);
    int status =
        hashing->expected
            ? crypto_pwhash_argon2id_str_verify(hashing->expected, hashing->password, length)
            : crypto_pwhash_argon2id_str(hashing->hash, hashing->password, length, PASSES,
                                         (size_t)memory_mib << 20);
    hashing->succeeded = status == 0;
}

/* Keyboards differ in whether "ş" is one character or two. */
static const char *composed(const char *password)
{
    return scope_own(g_utf8_normalize(password, -1, G_NORMALIZE_NFC), g_free);
}

const Problem *password_check_strength(const char *password)
{
    if (g_utf8_strlen(composed(password), -1) < SHORTEST_PASSWORD)
        return problem_in_field("/password", "Must have at least %d characters.",
                                SHORTEST_PASSWORD);
    return NULL;
}

const Problem *password_hash(const char *password, const char **hash)
{
    const Problem *problem = take_turn();
    if (problem)
        return problem;

    Hashing hashing = {.password = composed(password)};
    task_offload(work, &hashing);
    pass_turn();
    *hash = text_copy(hashing.hash);
    return hashing.succeeded ? NULL : problem_unavailable("There is no memory to hash with.");
}

const Problem *wrong_credentials(void)
{
    return problem_new(401, "invalid_credentials", "The e-mail address or the password is wrong.");
}

static const Problem *guess(const char *email, const char *network, const char *password,
                            const char *hash)
{
    const Problem *problem = throttle_guess(&guesses, email, network);
    if (problem)
        return problem;

    Hashing hashing = {composed(password), text_or(hash, NULL), "", false};
    task_offload(work, &hashing);
    if (!hashing.expected || !hashing.succeeded)
        return wrong_credentials();
    return throttle_forgive(email, network);
}

/* Counting within the turn stops a burst of guesses, but not a burst of right passwords. */
const Problem *password_verify(const char *email, const char *network, const char *password,
                               const char *hash)
{
    const Problem *problem = take_turn();
    if (problem)
        return problem;

    problem = guess(email, network, password, hash);
    pass_turn();
    return problem;
}
