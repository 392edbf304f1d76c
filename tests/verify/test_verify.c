#include "base/array.h"
#include "base/random.h"
#include "support/planned.h"
#include "verify/plain_replay.h"

#include <roundel/steps.h>
#include <stdio.h>

static roundel_error error;
static roundel_transfer transfers[2 * PLAIN_NODES * PLAIN_NODES * PLAIN_PARTS];
static size_t count;

/* Lists every transfer, as the nodes see them. */
static void list_transfers(const planned *plan)
{
    count = 0;
    for (uint32_t node = 0; node < roundel_fabric_nodes(plan->fabric); node++) {
        roundel_steps *steps;
        roundel_step step = {0};
        assert_ok(roundel_steps_create(plan->schedule, node, &steps, &error));
        while (step.round < plan->report.rounds) {
            assert_ok(roundel_steps_next(steps, &step, &error));
            for (size_t i = 0; i < step.send_count; i++)
                transfers[count++] = step.sends[i].transfer;
        }
        roundel_steps_free(steps);
    }
}

static roundel_status verify_list(const roundel_fabric *fabric, roundel_outline outline,
                                  roundel_report *report)
{
    roundel_schedule *schedule;
    assert_ok(roundel_schedule_import(fabric, outline, transfers, count, &schedule, &error));
    const roundel_status status = roundel_verify(schedule, report, &error);
    roundel_schedule_free(schedule);
    return status;
}

/* Returns whether both find the listed transfers valid; they must agree. */
static bool both_accept(const planned *plan, roundel_report *report)
{
    const roundel_outline outline = roundel_schedule_outline(plan->schedule);
    const plain_verdict plain = plain_replay(plan->fabric, outline, transfers, count);
    assert_int_equal(verify_list(plan->fabric, outline, report),
                     plain.valid ? ROUNDEL_OK : ROUNDEL_INVALID_SCHEDULE);
    if (plain.valid)
        assert_int_equal(report->rounds, plain.rounds);
    if (plain.valid && outline.collective == ROUNDEL_ALLGATHER && outline.parts == 1)
        assert_int_equal(report->buffers, plain.buffers);
    return plain.valid;
}

static void for_each_kind(const char *fabric, const char *down, void (*check)(const planned *))
{
    for (unsigned kind = 0; kind < 6; kind++) {
        const planned plan = plan_verified(fabric, down, kind / 2, kind % 2);
        list_transfers(&plan);
        check(&plan);
        plan_release(plan);
    }
}

static void check_agreement(const planned *plan)
{
    roundel_report listed;
    assert_true(both_accept(plan, &listed));
    assert_int_equal(plan->report.transfers, count);
    assert_int_equal(plan->report.rounds, listed.rounds);
    assert_int_equal(plan->report.buffers, listed.buffers);
    assert_true(plan->report.load == listed.load && plan->report.link_use == listed.link_use);
}

TEST(a_plain_replay_agrees)
{
    for (unsigned m = 1; m <= 7; m++)
        for (unsigned n = 1; n <= 7; n++) {
            char fabric[32];
            sprintf(fabric, "%ux%u", m, n);
            for_each_kind(fabric, NULL, check_agreement);
        }
    static const char *const others[] = {"3x4x4", "2x2x2", "mesh:5x5", "cylinder:4x6",
                                         "mesh:2x3x4"};
    for (size_t i = 0; i < ROUNDEL_LENGTH(others); i++)
        for_each_kind(others[i], NULL, check_agreement);
    for_each_kind("5x5", "0-1,12", check_agreement);
}

/* A transfer that is moved or rerouted may by luck give another valid schedule. */
static void check_faults_at(const planned *plan, size_t i, roundel_random *random)
{
    const roundel_transfer right = transfers[i];
    roundel_report report;

    transfers[i] = transfers[--count];
    assert_false(both_accept(plan, &report));
    count++;
    transfers[i] = transfers[count++] = right;
    assert_false(both_accept(plan, &report));
    transfers[count - 1].round = plan->report.rounds + 1;
    assert_false(both_accept(plan, &report));
    count--;

    for (uint32_t round = 1; round <= plan->report.rounds + 1; round++) {
        transfers[i].round = round;
        both_accept(plan, &report);
    }
    transfers[i] = right;
    const uint32_t nodes = roundel_fabric_nodes(plan->fabric);
    transfers[i].dst = (right.dst + 1 + (uint32_t)roundel_random_below(random, nodes - 1)) % nodes;
    assert_false(both_accept(plan, &report));
    for (uint16_t port = 0; port < 4; port++) {
        transfers[i].port = port;
        transfers[i].dst = roundel_fabric_neighbor(plan->fabric, right.src, port);
        if (transfers[i].dst != ROUNDEL_NO_NODE && both_accept(plan, &report))
            assert_true(right.adds || transfers[i].dst == right.dst);
    }
    transfers[i] = right;
}

static void check_faults(const planned *plan)
{
    roundel_random random = {count};
    for (size_t i = 0; i < count; i += 1 + roundel_random_below(&random, 1 + count / 40))
        check_faults_at(plan, i, &random);
}

TEST(one_transfer_dropped_doubled_moved_or_misrouted_is_caught)
{
    static const char *const fabrics[] = {"1x5", "2x2", "2x4", "3x3", "3x4", "4x4", "mesh:3x3"};
    for (size_t i = 0; i < ROUNDEL_LENGTH(fabrics); i++)
        for_each_kind(fabrics[i], NULL, check_faults);
}

/* Checks rows of round, src, dst and packet on a line of three nodes. */
static roundel_status verify_on_line(roundel_collective collective, const char *rows,
                                     roundel_report *report)
{
    for (count = 0; *rows; rows += 4 + (rows[4] == ' '))
        transfers[count++] = (roundel_transfer){(uint32_t)rows[0] - '0',
                                                (uint32_t)rows[1] - '0',
                                                (uint32_t)rows[2] - '0',
                                                (uint32_t)rows[3] - '0',
                                                ROUNDEL_ANY_PORT,
                                                .part_count = 1,
                                                .adds = collective != ROUNDEL_ALLGATHER};
    roundel_fabric *line;
    assert_ok(roundel_fabric_parse("mesh:3", NULL, &line, &error));
    const roundel_status status =
        verify_list(line, (roundel_outline){collective, .parts = 1}, report);
    roundel_fabric_free(line);
    return status;
}

TEST(the_first_offending_transfer_is_named)
{
    static const struct {
        roundel_collective collective;
        const char *rows, *message;
    } cases[] = {
        {ROUNDEL_ALLGATHER, "2020 1120",
         "round 1, packet 0 from 1 to 2 on port 0: the sender does not"},
        {ROUNDEL_ALLGATHER, "1010 1120",
         "round 1, packet 0 from 1 to 2 on port 0: the sender does not"},
        {ROUNDEL_ALLGATHER, "1020", "from 0 to 2: no link"},
        {ROUNDEL_ALLGATHER, "1010 2120 2121", "packet 1 from 1 to 2 on port 0: the link already"},
        {ROUNDEL_ALLGATHER, "1010 2100", "the receiver already has"},
        {ROUNDEL_ALLGATHER, "1010 2120 1101 1121 1212", "node 0 never gets packet 2"},
        {ROUNDEL_ALLGATHER, "1019", "no such packet"},
        {ROUNDEL_REDUCE_SCATTER, "1210 2210", "counted twice"},
        {ROUNDEL_REDUCE_SCATTER, "1100 2210", "this part is lost"},
        {ROUNDEL_REDUCE_SCATTER, "1100", "node 2 never sends its contribution to packet 0"},
    };
    roundel_report report;
    for (size_t i = 0; i < ROUNDEL_LENGTH(cases); i++)
        assert_fails(verify_on_line(cases[i].collective, cases[i].rows, &report),
                     ROUNDEL_INVALID_SCHEDULE, cases[i].message);
}

TEST(a_slow_schedule_passes_and_is_measured)
{
    roundel_report report;
    assert_ok(verify_on_line(ROUNDEL_ALLGATHER, "1010 1212 4120 4102 5101 5121", &report));
    assert_int_equal(report.rounds, 5);
    assert_int_equal(report.bound, 2);
    assert_int_equal(report.buffers, 3);
}

TEST(a_reduction_needs_the_buffers_of_its_all_gather)
{
    static const char *const fabrics[] = {"6x6", "5x8", "mesh:5x7", "cylinder:4x4", "3x4x5"};
    for (size_t i = 0; i < ROUNDEL_LENGTH(fabrics); i++) {
        const roundel_report gather =
            plan_release(plan_verified(fabrics[i], NULL, ROUNDEL_ALLGATHER, 0));
        const roundel_report sum =
            plan_release(plan_verified(fabrics[i], NULL, ROUNDEL_REDUCE_SCATTER, 0));
        assert_int_equal(sum.buffers, gather.buffers);
        assert_int_equal(sum.rounds, gather.rounds);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_replay_agrees),
        cmocka_unit_test(one_transfer_dropped_doubled_moved_or_misrouted_is_caught),
        cmocka_unit_test(the_first_offending_transfer_is_named),
        cmocka_unit_test(a_slow_schedule_passes_and_is_measured),
        cmocka_unit_test(a_reduction_needs_the_buffers_of_its_all_gather),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
