#include "schedule/schedule.h"

#include "base/array.h"

#include <inttypes.h>

const char *roundel_collective_name(roundel_collective collective)
{
    static const char *const names[] = {"allgather", "reduce-scatter", "allreduce"};
    return collective < ROUNDEL_LENGTH(names) ? names[collective] : NULL;
}

const char *roundel_minimize_name(roundel_minimize minimize)
{
    static const char *const names[] = {"buffers", "latency"};
    return minimize < ROUNDEL_LENGTH(names) ? names[minimize] : NULL;
}

roundel_status roundel_schedule_create(const roundel_fabric *fabric, roundel_schedule **schedule,
                                       roundel_error *error)
{
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(*schedule, 1, error));
    **schedule = (roundel_schedule){.fabric = fabric, .outline.parts = 1, .copies = 1};
    return ROUNDEL_OK;
}

void roundel_schedule_free(roundel_schedule *schedule)
{
    if (!schedule)
        return;
    roundel_word_free(&schedule->word);
    free(schedule->listed);
    free(schedule);
}

roundel_outline roundel_schedule_outline(const roundel_schedule *schedule)
{
    return schedule->outline;
}

const roundel_fabric *roundel_schedule_fabric(const roundel_schedule *schedule)
{
    return schedule->fabric;
}

void roundel_schedule_make_symmetric(roundel_schedule *schedule)
{
    schedule->copies = schedule->fabric->period;
}

roundel_word *roundel_schedule_start_word(roundel_schedule *schedule, unsigned buffers)
{
    roundel_schedule_make_symmetric(schedule);
    schedule->word.ports = schedule->fabric->most_ports;
    schedule->word.buffers = buffers;
    return &schedule->word;
}

static roundel_status check_list(const roundel_fabric *fabric, uint64_t count, roundel_error *error)
{
    if (count <= ROUNDEL_MOST_LISTED)
        return ROUNDEL_OK;
    return roundel_fail(error, ROUNDEL_TOO_LARGE,
                        "this schedule for %s may need a list of %" PRIu64
                        " transfers, and the limit is %d",
                        fabric->name, count, ROUNDEL_MOST_LISTED);
}

roundel_status roundel_schedule_admit(const roundel_fabric *fabric, roundel_outline outline,
                                      uint32_t copies, roundel_error *error)
{
    const uint64_t trees = (uint64_t)(fabric->nodes / copies) * outline.parts *
                           (outline.collective == ROUNDEL_ALLREDUCE ? 2 : 1);
    return check_list(fabric, trees * (fabric->nodes - 1), error);
}

roundel_status roundel_schedule_reserve(roundel_schedule *schedule, uint64_t count,
                                        roundel_error *error)
{
    ROUNDEL_TRY(check_list(schedule->fabric, count, error));
    return ROUNDEL_RESERVE(schedule->listed, schedule->listed_capacity, (size_t)count, error);
}

roundel_status roundel_schedule_add(roundel_schedule *schedule, roundel_transfer transfer,
                                    roundel_error *error)
{
    ROUNDEL_TRY(roundel_schedule_reserve(schedule, schedule->listed_count + 1, error));
    schedule->listed[schedule->listed_count++] = transfer;
    return ROUNDEL_OK;
}

roundel_status roundel_schedule_send(roundel_schedule *schedule, uint32_t round, uint32_t packet,
                                     uint32_t src, unsigned port, roundel_error *error)
{
    const roundel_transfer transfer = {.round = round,
                                       .src = src,
                                       .dst = roundel_fabric_link(schedule->fabric, src, port).node,
                                       .packet = packet,
                                       .port = (uint16_t)port,
                                       .part_count = 1};
    return roundel_schedule_add(schedule, transfer, error);
}

roundel_transfer roundel_schedule_translate(const roundel_schedule *schedule,
                                            roundel_transfer transfer, uint32_t from, uint32_t to)
{
    if (schedule->copies > 1) {
        transfer.src = roundel_fabric_translate(schedule->fabric, transfer.src, from, to);
        transfer.dst = roundel_fabric_translate(schedule->fabric, transfer.dst, from, to);
        transfer.packet = roundel_fabric_translate(schedule->fabric, transfer.packet, from, to);
    }
    return transfer;
}

static roundel_status import_all(roundel_schedule *schedule, const roundel_transfer *transfers,
                                 size_t count, roundel_error *error)
{
    const roundel_outline *outline = &schedule->outline;
    const unsigned most_parts =
        outline->minimize == ROUNDEL_MINIMIZE_LATENCY ? ROUNDEL_MOST_PARTS : 1;
    if (outline->collective > ROUNDEL_ALLREDUCE || outline->minimize > ROUNDEL_MINIMIZE_LATENCY)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "no such collective or goal");
    if (outline->parts < 1 || outline->parts > most_parts)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "%u parts; this kind of schedule has 1 to %u",
                            outline->parts, most_parts);
    ROUNDEL_TRY(roundel_schedule_reserve(schedule, count, error));
    for (size_t i = 0; i < count; i++)
        ROUNDEL_TRY(roundel_schedule_add(schedule, transfers[i], error));
    return roundel_schedule_seal(schedule, error);
}

roundel_status roundel_schedule_import(const roundel_fabric *fabric, roundel_outline outline,
                                       const roundel_transfer *transfers, size_t count,
                                       roundel_schedule **schedule, roundel_error *error)
{
    roundel_schedule *draft;
    ROUNDEL_TRY(roundel_schedule_create(fabric, &draft, error));
    draft->outline = outline;
    const roundel_status status = import_all(draft, transfers, count, error);
    if (status == ROUNDEL_OK)
        *schedule = draft;
    else
        roundel_schedule_free(draft);
    return status;
}
