#include "tests/unit/codec/support.h"

#define WIRE(literal) ((Bytes){(literal), sizeof(literal) - 1})

static const char *outcome_of(const MessageType *type, Bytes bytes)
{
    void *message = NULL;
    const Problem *problem = codec_from_protobuf(type, bytes, (void *)&message);
    return outcome(problem, message);
}

static void refuses_garbled_bytes(void **state)
{
    (void)state;
    const Bytes garbled[] = {
        WIRE("\x0a\x05z"),                                    /* cut short */
        WIRE("\x0a\x02z\x00"),                                /* NUL in a string */
        WIRE("\x0a\x01\xff"),                                 /* not UTF-8 */
        WIRE("\x5a\x00\x5a\x00"),                             /* a sub-message twice */
        WIRE("\x08\x01"),                                     /* a number for a string */
        WIRE("\x0a\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"), /* an enormous length */
    };
    for (size_t i = 0; i < COUNT_OF(garbled); i++)
        assert_string_equal(outcome_of(&sample__descriptor, garbled[i]), "400");
}

static void limits_nesting(void **state)
{
    (void)state;
    Sample *sample = NULL;
    for (int depth = 1; depth <= MAX_JSON_DEPTH + 1; depth++) {
        Sample *parent = sample_new();
        parent->child = sample;
        sample = parent;
    }
    assert_string_equal(outcome_of(&sample__descriptor, message_pack(sample)), "400");
    assert_int_equal(outcome_of(&sample__descriptor, message_pack(sample->child))[0], '{');
}

static void keeps_what_a_newer_producer_sends(void **state)
{
    (void)state;
    assert_string_equal(outcome_of(&sample__descriptor, WIRE("\x48\x07\xf8\x07\x01")),
                        "{'colour':7,'numbers':[]}");
    Sample *sample = sample_new();
    sample->text = repeated("long\n", 100);
    assert_int_equal(outcome_of(&sample__descriptor, message_pack(sample))[0], '{');
}

static void checks_the_rules(void **state)
{
    (void)state;
    assert_string_equal(outcome_of(&sample_form__descriptor, (Bytes){0}), "422 /name");
    assert_string_equal(outcome_of(&sample__descriptor, WIRE("\x6a\x03\x0a\x01z")),
                        "422 /tables/z");

    SampleForm *form = sample_form_new();
    form->name = "four";
    form->count = -1;
    APPEND(form, tags, "line\nbreak");
    assert_string_equal(outcome(codec_check(form), form), "422 /name /count /tags/0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refuses_garbled_bytes),
        cmocka_unit_test(limits_nesting),
        cmocka_unit_test(keeps_what_a_newer_producer_sends),
        cmocka_unit_test(checks_the_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
