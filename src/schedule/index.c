#include "schedule/index.h"

#include "base/array.h"

/* A counting sort. The counts stand two places late, so that filling leaves the starts in place. */
static void sort_by_class(const roundel_schedule *schedule, uint32_t *first, uint32_t *entries)
{
    const roundel_transfer *listed = schedule->listed;
    const uint32_t copies = schedule->copies;
    for (size_t i = 0; i < schedule->listed_count; i++) {
        const uint32_t src = listed[i].src / copies, dst = listed[i].dst / copies;
        first[src + 2]++;
        first[dst + 2] += dst != src;
    }
    for (uint32_t i = 2; i < schedule->fabric->nodes / copies + 2; i++)
        first[i] += first[i - 1];
    for (uint32_t i = 0; i < schedule->listed_count; i++) {
        const uint32_t src = listed[i].src / copies, dst = listed[i].dst / copies;
        entries[first[src + 1]++] = i;
        if (dst != src)
            entries[first[dst + 1]++] = i;
    }
}

roundel_status roundel_index_build(roundel_index *index, const roundel_schedule *schedule,
                                   roundel_error *error)
{
    roundel_index built = {
        roundel_array_create(schedule->fabric->nodes / schedule->copies + 2U, sizeof *built.first),
        roundel_array_create(2 * schedule->listed_count, sizeof *built.entries),
    };
    if (!built.first || !built.entries) {
        roundel_index_free(&built);
        return roundel_fail_memory(error);
    }
    sort_by_class(schedule, built.first, built.entries);
    *index = built;
    return ROUNDEL_OK;
}

void roundel_index_free(roundel_index *index)
{
    free(index->first);
    free(index->entries);
}
