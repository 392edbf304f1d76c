#include "base/array.h"
#include "base/random.h"
#include "planner/balance.h"
#include "support/planned.h"

#include <stdio.h>

static roundel_report report_on(const char *fabric, const char *down, roundel_collective collective)
{
    return plan_release(plan_verified(fabric, down, collective, ROUNDEL_MINIMIZE_LATENCY));
}

TEST(every_2d_torus_takes_its_diameter_with_all_links_equally_loaded)
{
    for (unsigned m = 1; m <= 24; m++)
        for (unsigned n = 1; n <= 24; n++) {
            char fabric[32];
            sprintf(fabric, "%ux%u", m, n);
            const roundel_report report = report_on(fabric, NULL, ROUNDEL_ALLGATHER);
            const unsigned degree = 2U * (m > 1) + 2U * (n > 1);
            assert_int_equal(report.rounds, m / 2 + n / 2);
            /* With one side of 2, round 1 has only three neighbours' packets for four links. */
            const unsigned idle = degree == 4 && (m == 2) != (n == 2);
            assert_true(report.load * degree == m * n - 1 + idle);
        }
}

TEST(other_fabrics_take_their_diameter)
{
    static const struct {
        const char *fabric, *down;
        uint32_t diameter;
    } cases[] = {{"4x4x4", NULL, 6},        {"3x5x8", NULL, 7},        {"2x2x2x2x2", NULL, 5},
                 {"mesh:5x8", NULL, 11},    {"cylinder:4x7", NULL, 6}, {"mesh:3x3x3", NULL, 6},
                 {"6x6", "0-1,14,20:2", 6}, {"torus:9", "3-4", 8}};
    for (size_t i = 0; i < ROUNDEL_LENGTH(cases); i++)
        for (roundel_collective kind = ROUNDEL_ALLGATHER; kind <= ROUNDEL_ALLREDUCE; kind++) {
            const roundel_report report = report_on(cases[i].fabric, cases[i].down, kind);
            assert_int_equal(report.rounds,
                             cases[i].diameter * (kind == ROUNDEL_ALLREDUCE ? 2 : 1));
            assert_int_equal(report.rounds, report.bound);
        }
}

enum {
    PORTS = 5,
    JOBS = 7
};

/* By Hall's theorem, the best load is set by the most crowded set of ports. */
static uint32_t best_load(const roundel_demand *jobs)
{
    uint32_t best = 0;
    for (uint64_t set = 1; set < 1 << PORTS; set++) {
        uint32_t units = 0, size = (uint32_t)__builtin_popcountll(set);
        for (int job = 0; job < JOBS; job++)
            units += *jobs[job].allowed & ~set ? 0 : jobs[job].units;
        if (best * size < units)
            best = (units + size - 1) / size;
    }
    return best;
}

TEST(the_balance_is_the_best_possible)
{
    roundel_random random = {1};
    for (int trial = 0; trial < 5000; trial++) {
        uint64_t allowed[JOBS];
        roundel_demand jobs[JOBS];
        uint32_t shares[JOBS * PORTS], loads[PORTS] = {0};
        for (int job = 0; job < JOBS; job++) {
            allowed[job] = 1U << roundel_random_below(&random, PORTS);
            allowed[job] |= 1U << roundel_random_below(&random, PORTS);
            jobs[job] =
                (roundel_demand){&allowed[job], (uint32_t)roundel_random_below(&random, 30)};
        }
        roundel_balance(jobs, JOBS, PORTS, shares);
        const uint32_t best = best_load(jobs);
        for (int i = 0; i < JOBS * PORTS; i++) {
            assert_true(shares[i] == 0 || allowed[i / PORTS] >> i % PORTS & 1);
            jobs[i / PORTS].units -= shares[i];
            loads[i % PORTS] += shares[i];
            assert_true(loads[i % PORTS] <= best);
        }
        for (int job = 0; job < JOBS; job++)
            assert_int_equal(jobs[job].units, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_2d_torus_takes_its_diameter_with_all_links_equally_loaded),
        cmocka_unit_test(other_fabrics_take_their_diameter),
        cmocka_unit_test(the_balance_is_the_best_possible),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
