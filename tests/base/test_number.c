#include "base/array.h"
#include "base/number.h"
#include "support/test.h"

static roundel_error error;

TEST(reads_what_people_and_spreadsheets_write)
{
    static const struct {
        const char *text;
        uint64_t value;
    } cases[] = {
        {"0", 0},
        {"007", 7},
        {"+12", 12},
        {"12.0", 12},
        {"12,00", 12},
        {"0.000", 0},
        {"1e7", 10000000},
        {"1E+12", 1000000000000},
        {"1 200", 1200},
        {"1\u00a0200", 1200},
        {"1'200", 1200},
        {"1,200.00", 1200},
        {"1.200.000", 1200000},
        {"18446744073709551615", UINT64_MAX},
    };
    for (size_t i = 0; i < ROUNDEL_LENGTH(cases); i++) {
        uint64_t value;
        assert_ok(roundel_number_parse(cases[i].text, "n", 0, UINT64_MAX, &value, &error));
        assert_int_equal(value, cases[i].value);
    }
}

TEST(refuses_what_is_ambiguous_or_not_whole)
{
    static const char *const cases[] = {"1.000", "1,234", "1.5", "1.23E+18", "0x10",    "1e",
                                        "e5",    "-",     "12a", "1e-2",     "1,23,456"};
    uint64_t value;
    for (size_t i = 0; i < ROUNDEL_LENGTH(cases); i++)
        assert_fails(roundel_number_parse(cases[i], "n", 0, UINT64_MAX, &value, &error),
                     ROUNDEL_BAD_INPUT, cases[i]);
}

TEST(keeps_to_the_range)
{
    uint64_t value;
    assert_fails(roundel_number_parse("-3", "round", 0, 9, &value, &error), ROUNDEL_BAD_INPUT,
                 "round '-3' must be at least 0");
    assert_fails(roundel_number_parse("1", "n", 2, 9, &value, &error), ROUNDEL_BAD_INPUT,
                 "least 2");
    assert_fails(roundel_number_parse("10", "n", 2, 9, &value, &error), ROUNDEL_TOO_LARGE,
                 "most 9");
    assert_fails(roundel_number_parse("18446744073709551616", "n", 0, UINT64_MAX, &value, &error),
                 ROUNDEL_TOO_LARGE, "at most");
    assert_fails(roundel_number_parse("1e99999999999", "n", 0, UINT64_MAX, &value, &error),
                 ROUNDEL_TOO_LARGE, "at most");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_what_people_and_spreadsheets_write),
        cmocka_unit_test(refuses_what_is_ambiguous_or_not_whole),
        cmocka_unit_test(keeps_to_the_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
