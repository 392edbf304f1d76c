/* Reductions, by running an all-gather backwards. */
#include "base/error.h"
#include "schedule/cursor.h"

/* Lists the transfers of a schedule that is only a word so far. */
static roundel_status spell_out(roundel_schedule *schedule, roundel_error *error)
{
    const roundel_schedule word_only = *schedule;
    roundel_cursor cursor;
    roundel_cursor_start(&cursor, &word_only);
    while (cursor.round < schedule->outline.rounds) {
        const roundel_transfer *transfers;
        const size_t count = roundel_cursor_next(&cursor, &transfers);
        for (size_t i = 0; i < count; i++)
            ROUNDEL_TRY(roundel_schedule_add(schedule, transfers[i], error));
    }
    return ROUNDEL_OK;
}

static roundel_transfer reversed(const roundel_schedule *schedule, roundel_transfer copy)
{
    roundel_transfer sum = copy;
    sum.round = schedule->outline.rounds + 1 - copy.round;
    sum.src = copy.dst;
    sum.dst = copy.src;
    if (copy.src != ROUNDEL_NO_NODE)
        sum.port = (uint16_t)roundel_fabric_link(schedule->fabric, copy.src, copy.port).port;
    sum.adds = true;
    sum.forwarded = sum.last = false;
    return sum;
}

roundel_status roundel_schedule_reverse(roundel_schedule *schedule, roundel_collective collective,
                                        roundel_error *error)
{
    if (collective == ROUNDEL_ALLGATHER)
        return ROUNDEL_OK;
    if (schedule->listed_count == 0)
        ROUNDEL_TRY(spell_out(schedule, error));
    const size_t count = schedule->listed_count;
    const uint32_t rounds = schedule->outline.rounds;

    if (collective == ROUNDEL_ALLREDUCE) {
        ROUNDEL_TRY(roundel_schedule_reserve(schedule, 2 * count, error));
        for (size_t i = 0; i < count; i++) {
            roundel_transfer copy = schedule->listed[i];
            copy.round += rounds;
            copy.forwarded = copy.last = false;
            schedule->listed[schedule->listed_count++] = copy;
        }
    }
    for (size_t i = 0; 2 * i < count; i++) {
        const roundel_transfer early = schedule->listed[i], late = schedule->listed[count - 1 - i];
        schedule->listed[i] = reversed(schedule, late);
        schedule->listed[count - 1 - i] = reversed(schedule, early);
    }
    schedule->outline.collective = collective;
    schedule->outline.rounds = collective == ROUNDEL_ALLREDUCE ? 2 * rounds : rounds;
    return ROUNDEL_OK;
}
