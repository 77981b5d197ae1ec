#include "tests/unit/codec/support.h"

static GRand *dice;

static int roll(int sides)
{
    return g_rand_int_range(dice, 0, sides);
}

static int64_t any_integer(void)
{
    uint64_t bits = (uint64_t)g_rand_int(dice) << 32 | g_rand_int(dice);
    return (int64_t)bits >> roll(64);
}

static const char *any_text(void)
{
    static const char *const pieces[] = {"a", "İ", "😀", "\"",  "\\", "/",
                                         "~", "{", "[",  "1.5", " "};
    Buffer text = {0};
    for (int left = roll(8); left > 0; left--)
        buffer_add_text(&text, pieces[roll(COUNT_OF(pieces))]);
    return buffer_text(&text);
}

static Sample__TablesEntry *any_table(int position)
{
    SampleRates__RatesEntry *rate = message_new(&sample_rates__rates_entry__descriptor);
    rate->key = text_format("rate%s", any_text());
    rate->value = any_integer() & INT64_MAX;

    Sample__TablesEntry *table = message_new(&sample__tables_entry__descriptor);
    table->key = text_format("%d%s", position, any_text());
    table->value = sample_rates_new();
    APPEND(table->value, rates, rate);
    return table;
}

static Sample *any_sample(void)
{
    Sample *sample = sample_new();
    sample->text = any_text();
    sample->note = text_format("%s\n\t", any_text());
    sample->blob.len = (size_t)roll(9);
    sample->blob.data = (uint8_t *)"\x00\xff\x10\x80wxyz";
    sample->colour = (SampleColour)roll(3);
    sample->at = any_integer() & ((INT64_C(1) << 44) - 1);
    sample->inner = sample_inner_new();
    sample->inner->label = any_text();
    if (roll(2)) {
        sample_set_flag(sample, roll(2));
        sample_set_small(sample, (int32_t)any_integer());
        sample_set_big(sample, any_integer());
        sample_set_percent(sample, any_integer());
        sample_set_ratio(sample, (double)any_integer() * g_rand_double(dice));
        sample_set_word(sample, any_text());
    } else {
        sample_set_box(sample, sample_inner_new());
    }
    for (int i = 0, count = roll(4); i < count; i++) {
        APPEND(sample, numbers, (any_integer() & INT64_MAX) | 1);
        APPEND(sample, tables, any_table(i));
    }
    sample->child = roll(3) == 0 ? any_sample() : NULL;
    return sample;
}

static Bytes damaged(Bytes bytes)
{
    uint8_t *copy = (uint8_t *)bytes_copy(bytes).data;
    int length = (int)bytes.length;
    for (int left = roll(3); left >= 0; left--)
        copy[roll(length)] = roll(2) ? (uint8_t)roll(256) : copy[roll(length)];
    return (Bytes){copy, (size_t)(roll(4) ? length : roll(length))};
}

typedef const Problem *Decoder(const MessageType *type, Bytes bytes, void *message);

static void expect_same(Decoder *decode, Bytes encoded, const Sample *sample)
{
    Sample *decoded = NULL;
    if (decode(&sample__descriptor, encoded, (void *)&decoded) ||
        !bytes_equal(message_pack(decoded), message_pack(sample)))
        fail_msg("%s did not survive", text_from(codec_to_json(sample)));
}

static void survives_a_round_trip(const Sample *sample)
{
    expect_same(codec_from_json, codec_to_json(sample), sample);
    expect_same(codec_from_protobuf, message_pack(sample), sample);
}

static void expect_verdict(Decoder *decode, Bytes encoded)
{
    Sample *decoded = NULL;
    const Problem *problem = decode(&sample__descriptor, damaged(encoded), (void *)&decoded);
    if (problem)
        assert_true(problem->status == 400 || problem->status == 422);
    Bytes json = problem ? problem_to_json(problem) : codec_to_json(decoded);
    assert_null(codec_from_foreign_json(&sample_inner__descriptor, json, (void *)&decoded));
}

/* Damaged input is refused or read, and either way the answer is JSON. */
static void withstands_damage(const Sample *sample)
{
    for (int i = 0; i < 5; i++) {
        expect_verdict(codec_from_json, codec_to_json(sample));
        expect_verdict(codec_from_protobuf, message_pack(sample));
    }
}

static void for_many_samples(void (*holds)(const Sample *))
{
    dice = g_rand_new_with_seed(2027);
    for (int i = 0; i < 1000; i++) {
        Scope scope;
        scope_enter(&scope);
        holds(any_sample());
        scope_leave(&scope);
    }
    g_rand_free(dice);
}

static void messages_survive_round_trips(void **state)
{
    (void)state;
    for_many_samples(survives_a_round_trip);
}

static void damaged_input_gets_a_verdict(void **state)
{
    (void)state;
    for_many_samples(withstands_damage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_survive_round_trips),
        cmocka_unit_test(damaged_input_gets_a_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
