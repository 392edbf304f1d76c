/* Whole meshes, cylinders and tori of three axes or more: at the bound, with few buffers. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "base/random.h"
#include "support/planned.h"

#include <stdio.h>

static bool long_run;

/* `rounds` is worked out here, so that a wrong bound in the library cannot hide a slow plan. */
static void expect(const char *fabric, uint64_t rounds, unsigned most_buffers)
{
    const roundel_report report =
        plan_release(plan_verified(fabric, NULL, ROUNDEL_ALLGATHER, ROUNDEL_MINIMIZE_BUFFERS));
    if (report.rounds != rounds || report.bound != rounds || report.buffers > most_buffers)
        fail_msg("%s: %u rounds, a bound of %u and %u buffers; expected %u rounds", fabric,
                 report.rounds, report.bound, report.buffers, (unsigned)rounds);
}

static void expect_mesh(unsigned m, unsigned n)
{
    char fabric[64];
    snprintf(fabric, sizeof fabric, "mesh:%ux%u", m, n);
    if (m == 1 || n == 1)
        expect(fabric, m * n - 1, 0);
    else
        expect(fabric, m * n / 2, m * n % 2);
}

static void expect_cylinder(unsigned m, unsigned n)
{
    char fabric[64];
    snprintf(fabric, sizeof fabric, "cylinder:%ux%u", m, n);
    if (m == 1 || n <= 2)
        expect(fabric, m - 1 + n / 2, 0);
    else
        expect(fabric, roundel_ceil_div(m * n - 1, 3), 2);
}

/* In the first round, the two links of an axis of size 2 lead to the same node. */
static void expect_torus(const unsigned *sizes, unsigned axes, unsigned most_buffers)
{
    char fabric[64] = "torus";
    uint64_t nodes = 1, diameter = 0, wasted = 0;
    for (unsigned i = 0; i < axes; i++) {
        const size_t used = strlen(fabric);
        snprintf(fabric + used, sizeof fabric - used, "%c%u", i ? 'x' : ':', sizes[i]);
        nodes *= sizes[i];
        diameter += sizes[i] / 2;
        wasted += sizes[i] == 2;
    }
    const uint64_t rounds = roundel_ceil_div(nodes - 1 + wasted, 2 * axes);
    expect(fabric, ROUNDEL_MAX(rounds, diameter), most_buffers);
}

TEST(meshes_need_a_buffer_only_if_both_sides_are_odd)
{
    for (unsigned m = 1; m <= 24; m++)
        for (unsigned n = 1; n <= 24; n++)
            expect_mesh(m, n);
}

TEST(cylinders_need_two_buffers)
{
    const unsigned most = long_run ? 64 : 16;
    for (unsigned m = 1; m <= most; m++)
        for (unsigned n = 1; n <= most; n++)
            expect_cylinder(m, n);
    for (unsigned i = 0; i < 3; i++) {
        expect_cylinder(100 + i, 4 + i);
        expect_cylinder(4 + i, 1000 + i);
    }
}

/* The long run tries the axes in every order. */
TEST(tori_of_three_axes_need_one_buffer)
{
    const unsigned most = long_run ? 12 : 8;
    for (unsigned a = 2; a <= most; a++)
        for (unsigned b = long_run ? 2 : a; b <= most; b++)
            for (unsigned c = long_run ? 2 : b; c <= most; c++)
                expect_torus((unsigned[]){a, b, c}, 3, 1);
}

TEST(larger_tori_and_those_of_four_axes_need_three_buffers)
{
    roundel_random random = {1};
    for (int trial = 0; trial < (long_run ? 200 : 0); trial++) {
        const unsigned axes = 3 + (unsigned)trial % 2;
        unsigned sizes[4];
        for (unsigned i = 0; i < axes; i++)
            sizes[i] = 2 + (unsigned)roundel_random_below(&random, axes == 3 ? 47 : 11);
        expect_torus(sizes, axes, 3);
    }
    expect_torus((unsigned[]){3, 3, 3, 3}, 4, 3);
    expect_torus((unsigned[]){4, 4, 4, 4}, 4, 3);
    expect_torus((unsigned[]){2, 2, 301}, 3, 3);
}

TEST(real_machines_need_one_buffer_or_two_as_cylinders)
{
    static const unsigned slices[][3] = {{4, 4, 4},  {4, 4, 8},   {4, 8, 8},    {8, 8, 8},
                                         {8, 8, 16}, {8, 16, 16}, {16, 16, 16}, {16, 20, 28}};
    for (size_t i = 0; i < ROUNDEL_LENGTH(slices); i++)
        expect_torus(slices[i], 3, 1);
    static const unsigned flat[][2] = {{4, 4}, {4, 8}, {8, 4}, {8, 8}, {8, 16}, {16, 16}, {4, 32}};
    for (size_t i = 0; i < ROUNDEL_LENGTH(flat); i++) {
        expect_torus(flat[i], 2, 1);
        expect_mesh(flat[i][0], flat[i][1]);
        expect_cylinder(flat[i][0], flat[i][1]);
        expect_cylinder(flat[i][1], flat[i][0]);
    }
}

TEST(axes_of_size_one_change_nothing)
{
    expect("mesh:1x5x1x7", 17, 1);
    expect("mesh:1x6x1", 5, 0);
    expect("cylinder:5x4x1", 10, 0);
    expect("cylinder:1x5x1x7", 12, 2);
    expect("torus:4x1x4x4x1", 11, 1);
}

int main(int argc, char **argv)
{
    long_run = is_long_run(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_need_a_buffer_only_if_both_sides_are_odd),
        cmocka_unit_test(cylinders_need_two_buffers),
        cmocka_unit_test(tori_of_three_axes_need_one_buffer),
        cmocka_unit_test(larger_tori_and_those_of_four_axes_need_three_buffers),
        cmocka_unit_test(real_machines_need_one_buffer_or_two_as_cylinders),
        cmocka_unit_test(axes_of_size_one_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
