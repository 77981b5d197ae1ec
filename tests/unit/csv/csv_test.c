#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#include "common/csv/csv.h"

static void formulas_are_written_as_text(void **state)
{
    (void)state;
    CsvWriter writer = {0};
    csv_add_text(&writer, "=SUM(A1)");
    csv_add_text(&writer, "a;@b");
    csv_add_text(&writer, "12\" ruler");
    csv_add_number(&writer, "-1.50");
    csv_end_row(&writer);
    assert_string_equal(buffer_text(&writer.output),
                        "'=SUM(A1),\"a;@b\",\"12\"\" ruler\",-1.50\r\n");
}

static void what_is_written_is_read_back(void **state)
{
    (void)state;
    static const char alphabet[] = "a '\"=+-@,;\t\n";
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < 5000; round++) {
        char cells[3][6] = {0};
        CsvWriter writer = {0};
        for (int i = 0; i < 3; i++) {
            for (int length = g_rand_int_range(random, 0, 6); length-- > 0;)
                cells[i][length] = alphabet[g_rand_int_range(random, 0, sizeof alphabet - 1)];
            csv_add_text(&writer, cells[i]);
        }
        csv_end_row(&writer);

        CsvRow row;
        CsvReader reader = {buffer_text(&writer.output), ',', 0};
        assert_null(csv_read(&reader, &row));
        assert_int_equal(row.count, 3);
        assert_string_equal(reader.rest, "");
        for (int i = 0; i < 3; i++)
            assert_string_equal(row.cells[i], cells[i]);
    }
}

static void bad_quoting_is_refused(void **state)
{
    (void)state;
    CsvRow row;
    assert_true(problem_is(csv_read(&(CsvReader){"a,\"b\nc", ',', 0}, &row), "bad_csv"));
    assert_true(problem_is(csv_read(&(CsvReader){"\"12\" ruler", ',', 0}, &row), "bad_csv"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_are_written_as_text),
        cmocka_unit_test(what_is_written_is_read_back),
        cmocka_unit_test(bad_quoting_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
