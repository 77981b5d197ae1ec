#include "tests/unit/codec/support.h"

static void expect(const char *json, const char *expected)
{
    assert_string_equal(outcome_of_json(&sample__descriptor, json), expected);
}

static void expect_form(const char *json, const char *expected)
{
    assert_string_equal(outcome_of_json(&sample_form__descriptor, json), expected);
}

/* `written` is NULL if the value must be refused. */
static void expect_field(const char *name, const char *given, const char *written)
{
    const char *json = text_format("{'%s':%s}", name, given);
    const char *result = outcome_of_json(&sample__descriptor, json);
    if (!written)
        assert_string_equal(result, text_format("422 /%s", name));
    else if (!strstr(result, text_format("'%s':%s,", name, written)) &&
             !g_str_has_suffix(result, text_format("'%s':%s}", name, written)))
        fail_msg("%s gave %s", json, result);
}

static void refuses_what_is_not_one_json_object(void **state)
{
    (void)state;
    const char *bodies[] = {"{",
                            "[]",
                            "null",
                            "{} {}",
                            "{'big':01}",
                            "{'big':1.}",
                            "{'big':1e}",
                            "{'big':1.5.5}",
                            "{'big':-}",
                            "{'text':'\\",
                            "{'text':'\xff'}",
                            "{'big':1,'big':1}",
                            "{'text':'\\ud800'}"};
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        expect(bodies[i], "400");
}

static void takes_null_and_nothing_as_absent(void **state)
{
    (void)state;
    expect("", "{'numbers':[]}");
    expect("{'text':null,'big':null,'child':null,'tables':{'a':null}}", "{'numbers':[]}");
    expect("{'numbers':[null]}", "422 /numbers/0");
}

static void limits_depth_but_not_brackets_in_strings(void **state)
{
    (void)state;
    const char *deepest = text_format("%s{}%s", repeated("{'child':", 31), repeated("}", 31));
    assert_int_equal(outcome_of_json(&sample__descriptor, deepest)[0], '{');
    expect(text_format("{'child':%s}", deepest), "422");
    expect(repeated("[", 100000), "422");
    const char *brackets = text_format("'\\'%s 1.5'", repeated("[", 40));
    expect_field("text", brackets, brackets);
}

static void reads_integers_exactly(void **state)
{
    (void)state;
    expect_field("big", "9223372036854775807", "9223372036854775807");
    expect_field("big", "-9223372036854775808", "-9223372036854775808");
    expect_field("big", "9007199254740993.0", "9007199254740993");
    expect_field("big", "2.0", "2");
    expect_field("big", "1.2E+3", "1200");
    expect_field("big", "0e99999999999999999999", "0");
    const char *refused[] = {"9223372036854775808",    "1.5", "1e400", "1e-400",
                             "1.00000000000000000001", "'1'", "true"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        expect_field("big", refused[i], NULL);
    expect_field("small", "2147483648", NULL);
}

static void reads_decimals_exactly(void **state)
{
    (void)state;
    expect_field("percent", "12.50", "12.5");
    expect_field("percent", "20", "20");
    expect_field("percent", "-0.0001", "-0.0001");
    expect_field("percent", "922337203685477.5807", "922337203685477.5807");
    expect_field("percent", "922337203685478", NULL);
    expect_field("percent", "0.00001", NULL);
    expect_field("ratio", "0.1", "0.1");
    expect_field("ratio", "1e999", NULL);
}

static void keeps_control_characters_out(void **state)
{
    (void)state;
    expect_field("text", "'a\\u0000b'", NULL);
    expect_field("text", "'a\\r\\nBcc: b'", NULL);
    expect_field("text", "'a\\u2028b'", NULL);
    expect_field("text", "'a\\u0085b'", NULL);
    expect_field("note", "'a\\u001bb'", NULL);
    assert_int_equal(outcome_of_json(&sample__descriptor, "{'note':'a\\n\\tb'}")[0], '{');
}

static void counts_characters_and_not_bytes(void **state)
{
    (void)state;
    const char *longest = text_format("'%s'", repeated("ş", 255));
    expect_field("text", longest, longest);
    expect_field("text", text_format("'%s'", repeated("a", 256)), NULL);
}

static void checks_formats(void **state)
{
    (void)state;
    expect_field("email", "' Işık+a@example.com\\n'", "'Işık+a@example.com'");
    const char *addresses[] = {"'a'",       "'@b.co'",         "'a@b'",     "'a@b@c.co'",
                               "'a@b.co.'", "'a@b.co,c@d.co'", "'a b@c.co'"};
    for (size_t i = 0; i < COUNT_OF(addresses); i++)
        expect_field("email", addresses[i], NULL);
    expect_field("country", "'tr'", "'TR'");
    expect_field("country", "'ZZ'", NULL);
    expect_field("country", "'D '", NULL);
    expect_field("url", "'https://example.com/a?b=c'", "'https://example.com/a?b=c'");
    expect_field("url", "'javascript:alert(1)'", NULL);
    expect_field("date", "'2028-02-29'", "'2028-02-29'");
    expect_field("date", "'2027-02-29'", NULL);
    expect_field("uuid", "'123'", NULL);
    expect_field("at", "'2027-02-01T00:00:00+03:00'", "'2027-01-31T21:00:00.000Z'");
    expect_field("at", "'2027-02-01T00:00:00'", NULL);
    expect_field("blob", "'AP8='", "'AP8='");
    expect_field("blob", "'A*P8='", NULL);
    expect_field("colour", "'dark_blue'", "'dark_blue'");
    expect_field("colour", "'unspecified'", NULL);
}

static void requires_presence_and_ink(void **state)
{
    (void)state;
    expect_form("{}", "422 /name /count");
    expect_form("{'name':' \\u00a0','count':0}", "422 /name");
    expect_form("{'name':'a','count':0}", "{'name':'a','count':0,'tags':[],'urgent':false}");
}

static void points_through_maps_and_flattened_messages(void **state)
{
    (void)state;
    expect("{'tables':{'a/b':{'c~':-1}}}", "422 /tables/a~1b/c~0");
    expect("{'tables':{'':{}}}", "422 /tables/");
    expect("{'child':{'label':1,'numbers':[1,0]}}", "422 /child/numbers/1 /child/label");
    expect("{'inner':{},'secret':'a'}", "422 /inner /secret");
    expect("{'word':'a','box':{}}", "422 /box");
    expect_field("tables", "{'b':{'y':1.5,'x':2},'a':{}}", "{'a':{},'b':{'x':2,'y':1.5}}");
}

static void bounds_the_errors(void **state)
{
    (void)state;
    Sample *sample = NULL;
    Bytes json = double_quoted(text_format("{'numbers':[%s0]}", repeated("0,", 29)));
    assert_int_equal(codec_from_json(&sample__descriptor, json, (void *)&sample)->n_errors, 20);
    assert_null(sample);
    expect(text_format("{'numbers':[%s0]}", repeated("0,", 30)), "422 /numbers");
}

static void is_lenient_with_providers(void **state)
{
    (void)state;
    Sample *sample = NULL;
    const char *json = "{'new':[1e999],'colour':'green','percent':'7.58','text':'\\n%s'}";
    json = text_format(json, repeated("a", 300));
    assert_null(codec_from_foreign_json(&sample__descriptor, double_quoted(json), (void *)&sample));
    assert_int_equal(sample->percent, 75800);
    assert_int_equal(strlen(sample->text), 301);
}

static const char *outcome_of_pairs(const MessageType *type, const Pair *pairs, size_t count)
{
    void *message = NULL;
    const Problem *problem = codec_from_pairs(type, pairs, count, (void *)&message);
    return outcome(problem, message);
}

static void reads_queries(void **state)
{
    (void)state;
    const Pair good[] = {{"name", "a"},  {"count", "2"}, {"tags", "x"}, {"urgent", "true"},
                         {"size", "A4"}, {"tags", "y"},  {"tags", "z"}};
    assert_string_equal(outcome_of_pairs(&sample_form__descriptor, good, COUNT_OF(good)),
                        "{'name':'a','count':2,'tags':['x','y','z'],'urgent':true,'size':'A4'}");
    assert_string_equal(outcome_of_pairs(&sample_form__descriptor, good, 3),
                        "{'name':'a','count':2,'tags':['x'],'urgent':false}");

    const Pair bad[] = {{"text", "\xff"}, {"flag", "maybe"}, {"small", "1x"}, {"big", "1"},
                        {"big", "2"},     {"ratio", NULL},   {"size", "A4"}};
    assert_string_equal(outcome_of_pairs(&sample__descriptor, bad, COUNT_OF(bad)),
                        "422 /text /flag /small /big /size");
}

static void writes_unset_fields_only_if_told(void **state)
{
    (void)state;
    assert_string_equal(outcome(NULL, sample_always_new()),
                        "{'text':'','box':null,'number':null,'at':null,'names':{}}");
    Sample *sample = sample_new();
    sample->secret = "hidden";
    sample->note = "Ayşe";
    assert_string_equal(outcome(NULL, sample), "{'note':'Ayşe','numbers':[]}");
    assert_string_equal(single_quoted(codec_to_masked_json(sample)), "{'note':'***','numbers':[]}");
}

static void writes_and_reads_problems(void **state)
{
    (void)state;
    SampleInner *extension = sample_inner_new();
    extension->label = "more";
    Problem *problem = problem_new(409, "out_of_stock", "Sold out.");
    problem_add_field(problem, "/lines/0", "None left.");
    problem->extension = extension;
    Bytes json = problem_to_json(problem);
    assert_string_equal(single_quoted(json),
                        "{'type':'urn:pazar:problem:out_of_stock','title':'Out of stock',"
                        "'status':409,'code':'out_of_stock','detail':'Sold out.',"
                        "'errors':[{'pointer':'/lines/0','detail':'None left.'}],'label':'more'}");

    assert_true(problem_is(problem_from_json(409, json), "out_of_stock"));
    assert_string_equal(outcome(problem_from_json(409, json), NULL), "409 /lines/0");
    assert_true(problem_is_transient(problem_from_json(502, bytes_of("<html>"))));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refuses_what_is_not_one_json_object),
        cmocka_unit_test(takes_null_and_nothing_as_absent),
        cmocka_unit_test(limits_depth_but_not_brackets_in_strings),
        cmocka_unit_test(reads_integers_exactly),
        cmocka_unit_test(reads_decimals_exactly),
        cmocka_unit_test(keeps_control_characters_out),
        cmocka_unit_test(counts_characters_and_not_bytes),
        cmocka_unit_test(checks_formats),
        cmocka_unit_test(requires_presence_and_ink),
        cmocka_unit_test(points_through_maps_and_flattened_messages),
        cmocka_unit_test(bounds_the_errors),
        cmocka_unit_test(is_lenient_with_providers),
        cmocka_unit_test(reads_queries),
        cmocka_unit_test(writes_unset_fields_only_if_told),
        cmocka_unit_test(writes_and_reads_problems),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
