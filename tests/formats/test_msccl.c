#include "formats/msccl_blocks.h"
#include "formats/msccl_machine.h"
#include "support/scratch.h"

static const roundel_export_options microsoft = {.format = "msccl"},
                                    azure = {.format = "msccl-azure"};

/* What the checks have met, so that a test can tell that it reached a hard case. */
static struct {
    int channels, waits, copies_of_sums;
} seen;

static void check_executor(const planned *plan, bool for_azure)
{
    const exported *xml = must_export(plan, for_azure ? azure : microsoft);
    machine program = machine_load(plan, &xml->files[0], for_azure ? 64 : 256);
    const roundel_collective collective = roundel_schedule_outline(plan->schedule).collective;
    const char *const names[] = {"allgather", for_azure ? "reducescatter" : "reduce_scatter",
                                 "allreduce"};
    assert_string_equal(program.collective, names[collective]);
    assert_int_equal(program.in_place, for_azure);
    assert_int_equal(program.sends, plan->report.transfers);
    for (uint64_t seed = 0; seed < 2; seed++)
        assert_true(machine_run(&program, seed == 1, seed + 2 * for_azure));
    seen.channels = program.channels;
    seen.waits += program.waits;
    seen.copies_of_sums += collective != ROUNDEL_ALLGATHER ? program.copies : 0;
    machine_free(&program);
}

static void check_both(const planned *plan)
{
    check_executor(plan, false);
    check_executor(plan, true);
}

TEST(runs_on_every_fabric)
{
    for_each_fabric(ROUNDEL_MINIMIZE_BUFFERS, check_both);
    for_each_fabric(ROUNDEL_MINIMIZE_LATENCY, check_both);
    assert_true(seen.waits > 0 && seen.copies_of_sums > 0);
    for_each_collective("1", NULL, ROUNDEL_MINIMIZE_BUFFERS, check_both);
}

static void check_split(const planned *plan)
{
    check_executor(plan, true);
    assert_true(seen.channels > 1);
}

TEST(splits_long_links_over_channels)
{
    for_each_collective("131", NULL, ROUNDEL_MINIMIZE_BUFFERS, check_split);
    for_each_collective("mesh:12x11", NULL, ROUNDEL_MINIMIZE_LATENCY, check_split);
    const planned plan = plan_in_crumbs(71);
    check_split(&plan);
    plan_release(plan);
}

TEST(the_model_notices_a_missing_dependency)
{
    const planned plan = plan_verified("4x4", NULL, ROUNDEL_ALLGATHER, ROUNDEL_MINIMIZE_BUFFERS);
    machine program = machine_load(&plan, &must_export(&plan, azure)->files[0], 64);
    for (int i = 0; i < program.step_count; i++)
        program.steps[i].awaited_block = -1;
    assert_false(machine_run(&program, false, 0));
    machine_free(&program);
    plan_release(plan);
}

static const char *star(int leaves, int tail)
{
    static char rows[1 << 14];
    char *to = stpcpy(rows, "a,b\n");
    for (int node = 1; node <= leaves + tail; node++)
        to += sprintf(to, "%d,%d\n", node <= leaves ? 0 : node - 1, node);
    return scratch_file("graph:", rows);
}

static planned plan_quickly(const char *fabric, roundel_collective collective)
{
    return plan_verified(fabric, NULL, collective, ROUNDEL_MINIMIZE_LATENCY);
}

TEST(names_the_limit_that_it_would_pass)
{
    assert_refused(plan_quickly("41x25", ROUNDEL_ALLGATHER), microsoft, "1024 GPUs");
    assert_refused(plan_quickly("30x30", ROUNDEL_ALLREDUCE), microsoft, "4095 XML elements");
    assert_refused(plan_quickly("43x19", ROUNDEL_ALLREDUCE), microsoft, "4095 XML elements");
    assert_refused(plan_quickly(star(32, 0), ROUNDEL_ALLGATHER), microsoft, "31 peers");
    assert_refused(plan_quickly(star(31, 40), ROUNDEL_ALLREDUCE), azure, "XML elements");
    assert_refused(plan_in_crumbs(72), microsoft, "71 chunks a step");
    for_each_collective(star(31, 0), NULL, ROUNDEL_MINIMIZE_LATENCY, check_both);
}

/* With one transfer a block, since only freak schedules reach these limits with longer runs. */
static const char *refusal_of_short_runs(const char *fabric, roundel_collective collective)
{
    static msccl_program program;
    static roundel_error error;
    const planned plan = plan_verified(fabric, NULL, collective, ROUNDEL_MINIMIZE_BUFFERS);
    roundel_tasks tasks = {.schedule = plan.schedule};
    assert_ok(roundel_tasks_visit(&tasks, 0, &error));
    const roundel_status status = roundel_msccl_lay_out(&tasks, 1, &program, &error);
    roundel_tasks_free(&tasks);
    plan_release(plan);
    return status == ROUNDEL_OK ? "" : error.message;
}

TEST(fills_blocks_and_channels_to_their_limits)
{
    assert_string_equal(refusal_of_short_runs("mesh:33", ROUNDEL_ALLGATHER), "");
    assert_string_equal(refusal_of_short_runs("mesh:34", ROUNDEL_ALLGATHER),
                        "MSCCL's limit is 32 channels, and this needs at least 33");
    /* 64 sends and 64 receives; an all-gather also copies the node's own packet. */
    assert_string_equal(refusal_of_short_runs("65", ROUNDEL_REDUCE_SCATTER), "");
    assert_string_equal(refusal_of_short_runs("65", ROUNDEL_ALLGATHER),
                        "MSCCL's limit is 128 thread blocks a GPU, and this needs at least 129");
}

TEST(names_stay_text)
{
    const char *rows = "a,b\n--><gpu id='9'/>,a---\na---,\"&\"\"\xff\"\n";
    const planned plan = plan_quickly(scratch_file("graph:", rows), ROUNDEL_ALLGATHER);
    check_both(&plan);
    const char *xml = must_export(&plan, azure)->files[0].bytes;
    assert_non_null(strstr(xml, "<!-- \"-\\055\\076\\074gpu id='9'/\\076\" -->"));
    assert_non_null(strstr(xml, "<!-- \"a-\\055-\" -->"));
    assert_non_null(strstr(xml, "<!-- \"\\046\\042\\377\" -->"));
    plan_release(plan);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_on_every_fabric),
        cmocka_unit_test(splits_long_links_over_channels),
        cmocka_unit_test(the_model_notices_a_missing_dependency),
        cmocka_unit_test(names_the_limit_that_it_would_pass),
        cmocka_unit_test(fills_blocks_and_channels_to_their_limits),
        cmocka_unit_test(names_stay_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
