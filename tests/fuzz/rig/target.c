#include "tests/fuzz/rig/target.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/secret.h"
#include "common/runtime/task.h"

int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*run)(const uint8_t *, size_t));

typedef struct Invocation {
    int argc;
    char **argv;
    void (*prepare)(void);
} Invocation;

static Target *targets;
static const Target *chosen;
static const char *corpus;

void target_add(Target *target)
{
    target->next = targets;
    targets = target;
}

void seed_add(Bytes seed)
{
    const char *path = text_format("%s/seed-%s", corpus, digest_of(seed));
    REQUIRE(g_file_set_contents_full(path, seed.data, (gssize)seed.length, G_FILE_SET_CONTENTS_NONE,
                                     0644, NULL));
}

Bytes take_bytes(Bytes *input, size_t length)
{
    Bytes taken = {input->data, MIN(length, input->length)};
    *input = (Bytes){(const char *)input->data + taken.length, input->length - taken.length};
    return taken;
}

uint8_t take_byte(Bytes *input)
{
    return input->length ? *(const uint8_t *)take_bytes(input, 1).data : 0;
}

uint16_t take_index(Bytes *input, size_t count)
{
    unsigned high = take_byte(input);
    return (high << 8 | take_byte(input)) % count;
}

Bytes index_bytes(size_t index)
{
    return bytes_copy((Bytes){(uint8_t[]){index >> 8, index}, 2});
}

Bytes take_until(Bytes *input, const char *separator)
{
    const char *end = memmem(input->data, input->length, separator, strlen(separator));
    Bytes taken = take_bytes(input, end ? (size_t)(end - (char *)input->data) : input->length);
    take_bytes(input, strlen(separator));
    return taken;
}

const char *as_utf8(Bytes bytes)
{
    return scope_own(g_utf8_make_valid(text_from(bytes), -1), g_free);
}

bool is_json(Bytes bytes)
{
    return json_loadb(bytes.data, bytes.length, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
}

static int run_input(const uint8_t *data, size_t length)
{
    Scope scope;
    scope_enter(&scope);
    chosen->run((Bytes){data, length});
    scope_leave(&scope);
    return 0;
}

static void fuzz(void *argument)
{
    Invocation *invocation = argument;
    if (invocation->prepare)
        invocation->prepare();

    if (g_file_test(corpus, G_FILE_TEST_IS_DIR)) {
        for (const char *const *seed = chosen->seeds; *seed; seed++)
            seed_add(bytes_of(*seed));
        if (chosen->sow)
            chosen->sow();
    }
    exit(LLVMFuzzerRunDriver(&invocation->argc, &invocation->argv, run_input));
}

int fuzz_main(int argc, char **argv, void (*prepare)(void))
{
    if (argc == 1) {
        for (const Target *target = targets; target; target = target->next)
            puts(target->name);
        return EXIT_SUCCESS;
    }

    for (chosen = targets; chosen && !text_equal(chosen->name, argv[1]);)
        chosen = chosen->next;
    if (!chosen || argc < 3) {
        g_printerr("Usage: %s [TARGET FOLDER-OR-FILE [LIBFUZZER-OPTION...]]\n", argv[0]);
        return 2;
    }

    corpus = argv[2];
    runtime_run(fuzz, &(Invocation){argc - 1, argv + 1, prepare});
    return EXIT_FAILURE;
}

/* A service's own main() takes the place of this one. */
[[gnu::weak]] int main(int argc, char **argv)
{
    return fuzz_main(argc, argv, NULL);
}
