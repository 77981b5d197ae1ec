/*
 * A fuzz target is a function of any bytes, followed by its seeds:
 *
 *     FUZZ(duration, "300ms", "7d")
 *     {
 *         duration_parse(text_from(input), &(int64_t){0});
 *     }
 *
 * It runs in a task and in a scope of its own. It fails by a sanitizer's report, by a REQUIRE
 * that does not hold, or by taking too long.
 */
#pragma once

#include <glib.h>

#include "common/base/scope.h"
#include "common/base/text.h"

typedef struct Target {
    const char *name;
    void (*run)(Bytes input);
    const char *const *seeds; /* ends with NULL */
    /* Calls seed_add for the seeds that are generated. May be NULL. */
    void (*sow)(void);
    struct Target *next;
} Target;

#define FUZZ(name, ...) FUZZ_SOWN(name, NULL, __VA_ARGS__)

#define FUZZ_SOWN(name, sow, ...)                                                                  \
    static void fuzz_##name(Bytes input);                                                          \
    [[gnu::constructor]] static void add_##name(void)                                              \
    {                                                                                              \
        static const char *const seeds[] = {__VA_ARGS__ __VA_OPT__(, ) NULL};                      \
        static Target target = {#name, fuzz_##name, seeds, sow, NULL};                             \
        target_add(&target);                                                                       \
    }                                                                                              \
    static void fuzz_##name(Bytes input)

#define REQUIRE(property) g_assert(property)
#define REQUIRE_SAME(left, right) g_assert_cmpstr(left, ==, right)

void target_add(Target *target);
void seed_add(Bytes seed);

/* Takes from the front of the input. One that is used up gives 0, or no bytes. */
uint8_t take_byte(Bytes *input);
uint16_t take_index(Bytes *input, size_t count);
Bytes take_bytes(Bytes *input, size_t length);
/* Takes the separator too, and leaves it out. */
Bytes take_until(Bytes *input, const char *separator);

/* The bytes from which take_index reads `index`. */
Bytes index_bytes(size_t index);

/* For parsers that are only ever given UTF-8. */
const char *as_utf8(Bytes bytes);

bool is_json(Bytes bytes);

/*
 * With no arguments it lists the targets. `TARGET FOLDER [OPTION...]` puts the seeds into the
 * folder and hands it to libFuzzer, and `TARGET FILE` runs one input. `prepare` may be NULL.
 */
int fuzz_main(int argc, char **argv, void (*prepare)(void));
