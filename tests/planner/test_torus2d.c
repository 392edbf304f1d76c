#include "base/array.h"
#include "base/random.h"
#include "schedule/schedule.h"
#include "support/planned.h"

#include <stdio.h>

static unsigned swept_side = 64, random_side = 400, random_count = 20;

/* Worked out here, so that a slip in the library's own bound cannot hide one in the planner. */
static uint32_t fewest_rounds(uint32_t m, uint32_t n)
{
    const uint32_t links = 2U * (m > 1) + 2U * (n > 1);
    const uint32_t to_receive = links ? (m * n - 1 + links - 1) / links : 0;
    const uint32_t diameter = m / 2 + n / 2;
    return to_receive > diameter ? to_receive : diameter;
}

static uint32_t fewest_buffers(uint32_t m, uint32_t n)
{
    return m % 4 == 2 && n % 4 == 2 && m > 2 && n > 2;
}

static void assert_optimal(const char *fabric, uint32_t m, uint32_t n)
{
    const planned plan = plan_verified(fabric, NULL, ROUNDEL_ALLGATHER, ROUNDEL_MINIMIZE_BUFFERS);
    const size_t symbols = plan.schedule->word.symbol_count, listed = plan.schedule->listed_count;
    const unsigned registers = plan.schedule->word.buffers;
    const roundel_report report = plan_release(plan);
    if (report.rounds != fewest_rounds(m, n) || report.buffers != fewest_buffers(m, n))
        fail_msg("%s takes %u rounds and %u buffers", fabric, report.rounds, report.buffers);
    assert_int_equal(report.bound, report.rounds);
    assert_int_equal(registers, report.buffers);
    assert_int_equal(listed, 0);
    assert_in_range(symbols, 0, 47);
}

static void assert_optimal_torus(uint32_t m, uint32_t n)
{
    char fabric[32];
    sprintf(fabric, "%ux%u", m, n);
    assert_optimal(fabric, m, n);
}

TEST(every_small_torus_takes_the_fewest_rounds_and_buffers)
{
    for (uint32_t m = 1; m <= swept_side; m++)
        for (uint32_t n = 1; n <= swept_side; n++)
            assert_optimal_torus(m, n);
}

TEST(random_large_tori_do_too)
{
    roundel_random random = {2001};
    for (unsigned i = 0; i < random_count; i++) {
        const uint32_t m = 1 + (uint32_t)roundel_random_below(&random, random_side);
        const uint32_t n = 1 + (uint32_t)roundel_random_below(&random, random_side);
        assert_optimal_torus(m, n);
    }
    for (uint32_t m = random_side - 3; m <= random_side; m++)
        for (uint32_t n = m; n <= random_side; n++)
            assert_optimal_torus(m, n);
}

TEST(long_narrow_tori_do_too)
{
    for (uint32_t m = 1; m <= 11; m++)
        for (uint32_t n = 4089; n <= 4096; n++)
            assert_optimal_torus(m, n);
}

TEST(axes_of_one_node_are_skipped)
{
    static const struct {
        const char *fabric;
        uint32_t m, n;
    } cases[] = {{"torus:2", 1, 2}, {"torus:9", 1, 9}, {"1x8x1", 1, 8},      {"4x1x4", 4, 4},
                 {"1x10x6", 10, 6}, {"11x7x1", 11, 7}, {"1x2x1x13x1", 2, 13}};
    for (size_t i = 0; i < ROUNDEL_LENGTH(cases); i++)
        assert_optimal(cases[i].fabric, cases[i].m, cases[i].n);
}

int main(int argc, char **argv)
{
    if (is_long_run(argc, argv)) {
        swept_side = 300;
        random_side = 4096;
        random_count = 200;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_small_torus_takes_the_fewest_rounds_and_buffers),
        cmocka_unit_test(random_large_tori_do_too),
        cmocka_unit_test(long_narrow_tori_do_too),
        cmocka_unit_test(axes_of_one_node_are_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
