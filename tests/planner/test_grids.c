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

/* Steps to the next list of sizes that rise from 2 to `most`, and says whether there is one. */
static bool next_rising(unsigned *sizes, unsigned axes, unsigned most)
{
    unsigned i = axes;
    while (i > 0 && sizes[i - 1] == most)
        i--;
    if (i == 0)
        return false;
    for (const unsigned size = sizes[--i] + 1; i < axes; i++)
        sizes[i] = size;
    return true;
}

TEST(tori_of_four_to_twelve_axes_need_one_buffer)
{
    static const unsigned quick_sides[] = {7, 4, 3, 3, 2, 2, 2, 2, 2};
    static const unsigned long_sides[] = {16, 8, 8, 5, 4, 3, 3, 3, 3};
    for (unsigned axes = 4; axes <= 12; axes++) {
        unsigned sizes[] = {2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2};
        do
            expect_torus(sizes, axes, 1);
        while (next_rising(sizes, axes, (long_run ? long_sides : quick_sides)[axes - 4]));
    }
    expect_torus((unsigned[]){2, 3, 2, 6, 6, 6}, 6, 1);
    expect_torus((unsigned[]){3, 3, 5, 5, 5}, 5, 1);
}

TEST(larger_tori_need_few_buffers)
{
    roundel_random random = {1};
    static const unsigned sides[] = {48, 24, 12, 8};
    for (unsigned trial = 0; trial < (long_run ? 400 : 0); trial++) {
        const unsigned axes = 3 + trial % 4;
        unsigned sizes[6];
        for (unsigned i = 0; i < axes; i++)
            sizes[i] = 2 + (unsigned)roundel_random_below(&random, sides[axes - 3] - 1);
        expect_torus(sizes, axes, axes == 3 ? 3 : 1);
    }
    expect_torus((unsigned[]){2, 2, 301}, 3, 3);
    if (long_run)
        expect_torus((unsigned[]){32, 32, 32, 32}, 4, 3); /* too large for eviction */
}

TEST(long_tori_of_many_axes_need_one_buffer)
{
    roundel_random random = {2};
    for (unsigned trial = 0; trial < (long_run ? 100 : 0); trial++) {
        const unsigned axes = 4 + trial % 3;
        unsigned sizes[6];
        for (unsigned i = 0; i < axes; i++)
            sizes[i] = 2 + (unsigned)roundel_random_below(&random, i == trial % 4 ? 255 : 4);
        expect_torus(sizes, axes, 1);
    }
    expect_torus((unsigned[]){3, 2, 4, 4, 4, 64}, 6, 1);
    expect_torus((unsigned[]){2, 2, 2, 500}, 4, 1);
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
    expect("torus:3x1x3x3x1x3", 10, 1);
}

int main(int argc, char **argv)
{
    long_run = is_long_run(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_need_a_buffer_only_if_both_sides_are_odd),
        cmocka_unit_test(cylinders_need_two_buffers),
        cmocka_unit_test(tori_of_three_axes_need_one_buffer),
        cmocka_unit_test(tori_of_four_to_twelve_axes_need_one_buffer),
        cmocka_unit_test(larger_tori_need_few_buffers),
        cmocka_unit_test(long_tori_of_many_axes_need_one_buffer),
        cmocka_unit_test(real_machines_need_one_buffer_or_two_as_cylinders),
        cmocka_unit_test(axes_of_size_one_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
