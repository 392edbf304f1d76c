#include "formats/tasks.h"

#include "base/array.h"
#include "schedule/schedule.h"

#include <string.h>

static roundel_status add_task(roundel_tasks *tasks, const roundel_move *move, bool sends,
                               roundel_error *error)
{
    const roundel_transfer *transfer = &move->transfer;
    ROUNDEL_TRY(ROUNDEL_RESERVE(tasks->list, tasks->capacity, tasks->count + 1, error));
    ROUNDEL_TRY(ROUNDEL_RESERVE(tasks->needs, tasks->need_capacity,
                                tasks->need_count + transfer->part_count, error));
    tasks->list[tasks->count] = (roundel_task){.round = transfer->round,
                                               .peer = sends ? transfer->dst : transfer->src,
                                               .packet = transfer->packet,
                                               .first_need = (uint32_t)tasks->need_count,
                                               .port = (uint16_t)move->port,
                                               .first_part = transfer->first_part,
                                               .part_count = transfer->part_count,
                                               .sends = sends,
                                               .adds = transfer->adds};
    uint32_t *writers = tasks->writers + (size_t)transfer->packet * tasks->schedule->outline.parts +
                        transfer->first_part;
    for (unsigned i = 0; i < transfer->part_count; i++) {
        tasks->needs[tasks->need_count++] = writers[i];
        if (!sends)
            writers[i] = (uint32_t)tasks->count;
    }
    tasks->count++;
    return ROUNDEL_OK;
}

static size_t count_parts(const roundel_schedule *schedule)
{
    return (size_t)schedule->fabric->nodes * schedule->outline.parts;
}

static roundel_status make_list(roundel_tasks *tasks, uint32_t node, roundel_error *error)
{
    ROUNDEL_TRY(roundel_steps_restart(tasks->steps, node, error));
    memset(tasks->writers, 0xff, count_parts(tasks->schedule) * sizeof *tasks->writers);
    tasks->count = tasks->need_count = 0;
    for (roundel_step step = {0}; step.round < tasks->schedule->outline.rounds;) {
        ROUNDEL_TRY(roundel_steps_next(tasks->steps, &step, error));
        for (size_t i = 0; i < step.send_count; i++)
            ROUNDEL_TRY(add_task(tasks, &step.sends[i], true, error));
        for (size_t i = 0; i < step.receive_count; i++)
            ROUNDEL_TRY(add_task(tasks, &step.receives[i], false, error));
    }
    tasks->listed_node = node;
    return ROUNDEL_OK;
}

static roundel_status start(roundel_tasks *tasks, roundel_error *error)
{
    tasks->listed_node = ROUNDEL_NO_NODE;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(tasks->images, tasks->schedule->fabric->nodes, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(tasks->writers, count_parts(tasks->schedule), error));
    return roundel_steps_create(tasks->schedule, 0, &tasks->steps, error);
}

roundel_status roundel_tasks_visit(roundel_tasks *tasks, uint32_t node, roundel_error *error)
{
    const roundel_fabric *fabric = tasks->schedule->fabric;
    const uint32_t copies = tasks->schedule->copies, first_alike = node - node % copies;
    if (!tasks->steps)
        ROUNDEL_TRY(start(tasks, error));
    if (tasks->listed_node != first_alike)
        ROUNDEL_TRY(make_list(tasks, first_alike, error));
    /* A translation moves every run of `copies` nodes in the same way. */
    for (uint32_t i = 0; i < copies; i++)
        tasks->images[i] = roundel_fabric_translate(fabric, i, first_alike, node);
    for (uint32_t i = copies; i < fabric->nodes; i++)
        tasks->images[i] = tasks->images[i - copies] + copies;
    return ROUNDEL_OK;
}

void roundel_tasks_free(roundel_tasks *tasks)
{
    roundel_steps_free(tasks->steps);
    free(tasks->images);
    free(tasks->list);
    free(tasks->needs);
    free(tasks->writers);
}
