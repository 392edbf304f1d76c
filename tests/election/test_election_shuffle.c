/* The random port orders are orders, and are random. */
#include "base/array.h"
#include "base/random.h"
#include "election/shuffle.h"
#include "support/test.h"

TEST(every_place_comes_up_once)
{
    roundel_error error;
    for (uint32_t size = 1; size < 300000; size += 1 + size / 3) {
        bool *seen;
        assert_ok(ROUNDEL_ALLOCATE(seen, size, &error));
        const roundel_shuffle shuffle = roundel_shuffle_of(size);
        for (uint32_t place = 0; place < size; place++) {
            const uint32_t value = roundel_shuffle_at(shuffle, roundel_mix(size), place);
            assert_true(value < size && !seen[value]);
            seen[value] = true;
        }
        free(seen);
    }
}

/* Pearson's statistic has mean k and variance 2k, for k degrees of freedom. Allow 5 deviations. */
static void assert_even(const uint32_t *counts, uint32_t cells, uint32_t possible, double expected)
{
    double statistic = 0;
    uint32_t reached = 0;
    for (uint32_t i = 0; i < cells; i++) {
        reached += counts[i] > 0;
        if (counts[i] > 0)
            statistic += (counts[i] - expected) * (counts[i] - expected) / expected;
    }
    assert_int_equal(reached, possible);
    const double freedom = possible - 1;
    assert_true((statistic - freedom) * (statistic - freedom) < 25 * 2 * freedom);
}

TEST(neighbouring_ports_lead_to_every_pair_of_nodes_alike)
{
    enum {
        EACH = 40
    };
    static const uint32_t sizes[] = {3, 5, 16, 64, 100};
    roundel_error error;
    for (size_t i = 0; i < ROUNDEL_LENGTH(sizes); i++) {
        const uint32_t size = sizes[i], pairs = size * (size - 1);
        const roundel_shuffle shuffle = roundel_shuffle_of(size);
        uint32_t *counts;
        assert_ok(ROUNDEL_ALLOCATE(counts, size * size, &error));
        for (uint32_t node = 0; node < EACH * pairs; node++) {
            const uint64_t key = roundel_mix(node);
            counts[roundel_shuffle_at(shuffle, key, 1) * size +
                   roundel_shuffle_at(shuffle, key, 2)]++;
        }
        assert_even(counts, size * size, pairs, EACH);
        free(counts);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_place_comes_up_once),
        cmocka_unit_test(neighbouring_ports_lead_to_every_pair_of_nodes_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
