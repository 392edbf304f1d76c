#include "base/array.h"
#include "base/table.h"
#include "support/test.h"

#include <stdio.h>

static roundel_error error;
static char seen[256];

static roundel_status record(void *context, const roundel_row *row, roundel_error *row_error)
{
    (void)context;
    if (strcmp(row->cells[0], "bad") == 0)
        return roundel_fail(row_error, ROUNDEL_BAD_INPUT, "a bad row");
    snprintf(seen + strlen(seen), sizeof seen - strlen(seen), "[%s/%s/%s]", row->cells[0],
             row->cells[1], row->cells[2] ? row->cells[2] : "none");
    return ROUNDEL_OK;
}

static roundel_status parse(const char *text)
{
    const roundel_table table = {.columns = {"id", "round", "note"}, .required = 2, .take = record};
    char copy[256];
    snprintf(copy, sizeof copy, "%s", text);
    seen[0] = '\0';
    return roundel_table_parse(&table, copy, "t.csv", &error);
}

TEST(every_form_reads_alike)
{
    static const char *const forms[] = {
        "id,round\n1,2\n3,\n",
        "id,round\r\n1,2\r\n3",
        "id,round\r1,2\r3,\r",
        "ID; Round\n1; 2\n3;\n",
        "id\tround\n1\t2\n3\t\n",
        "| id | round |\n| 1 | 2 |\n| 3 | |\n",
        "id   round\n 1   2\n 3\n",
        "The id and round of each node\n\nid,round\n\n1,2\n,,\n# a remark\n3,\n\n",
        "sep=;\nround;extra;id;;\n2;\"x;\ny\";1;;\n;;3;;\n",
        "\"id\",\"round\"\n\"1\",\" 2\xc2\xa0\"\nid,round\n\"3\",\"\"\n",
    };
    for (size_t i = 0; i < ROUNDEL_LENGTH(forms); i++) {
        assert_ok(parse(forms[i]));
        assert_string_equal(seen, "[1/2/none][3//none]");
    }
}

TEST(quotes_keep_text_whole)
{
    assert_ok(parse("id,round,note\n\"#1\",\"a,\"\"b\"\"\",c\"d\n"));
    assert_string_equal(seen, "[#1/a,\"b\"/c\"d]");
}

TEST(errors_name_the_place)
{
    assert_fails(parse("title\nid,round\n1,\"x\ny\"\nbad,2\n"), ROUNDEL_BAD_INPUT,
                 "t.csv:5: a bad row");
    assert_fails(parse("id,round\n1,2,3\n"), ROUNDEL_BAD_INPUT, "t.csv:2: the cell '3'");
    assert_fails(parse("id,round\n1,\"2\n"), ROUNDEL_BAD_INPUT, "t.csv:2: a quote");
    assert_fails(parse("1,2\n"), ROUNDEL_BAD_INPUT, "columns id,round");
    assert_fails(parse("id,round,id\n1,2,3\n"), ROUNDEL_BAD_INPUT, "each once");
    assert_fails(parse(""), ROUNDEL_BAD_INPUT, "no header");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_reads_alike),
        cmocka_unit_test(quotes_keep_text_whole),
        cmocka_unit_test(errors_name_the_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
