/* The input is never written. Each sum is made in the output, or in scratch if the output has no
 * place for it, which is right whether or not the call is in place. */
#include "formats/msccl_blocks.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "schedule/schedule.h"

#include <inttypes.h>

/* The transfers to or from one peer. MSCCL knows no ports, so parallel links are one lane. */
typedef struct {
    unsigned transfers;
    msccl_block *block;
} lane;

typedef struct {
    const roundel_tasks *tasks;
    msccl_program *program;
    unsigned run, peer_count;
    uint32_t peers[ROUNDEL_MOST_PORTS];
    uint16_t peer_at[ROUNDEL_MOST_PORTS]; /* by port, an index into `peers` */
    lane lanes[MSCCL_MOST_PEERS][2];
} layout;

roundel_status roundel_msccl_check(uint64_t needed, unsigned most, const char *what,
                                   roundel_error *error)
{
    if (needed <= most)
        return ROUNDEL_OK;
    return roundel_fail(error, ROUNDEL_TOO_LARGE,
                        "MSCCL's limit is %u %s, and this needs at least %" PRIu64, most, what,
                        needed);
}

static void find_peers(layout *gpu)
{
    const roundel_fabric *fabric = gpu->tasks->schedule->fabric;
    const uint32_t node = gpu->tasks->listed_node;
    for (unsigned port = 0; port < roundel_fabric_ports(fabric, node); port++) {
        const uint32_t peer = roundel_fabric_neighbor(fabric, node, port);
        uint16_t known = 0;
        while (known < gpu->peer_count && gpu->peers[known] != peer)
            known++;
        if (known == gpu->peer_count && peer != ROUNDEL_NO_NODE)
            gpu->peers[gpu->peer_count++] = peer;
        gpu->peer_at[port] = known;
    }
}

static msccl_block *add_block(msccl_program *program, uint32_t send, uint32_t receive,
                              unsigned channel)
{
    msccl_block *block = &program->blocks[program->block_count++];
    block->send = send;
    block->receive = receive;
    block->channel = channel;
    block->step_count = 0;
    program->channel_count = ROUNDEL_MAX(program->channel_count, channel + 1);
    return block;
}

static msccl_position add_step(msccl_program *program, msccl_block *block, msccl_step step)
{
    const unsigned index = ROUNDEL_MIN(block->step_count, (unsigned)MSCCL_MOST_STEPS);
    block->steps[index] = step;
    block->step_count++;
    program->step_count++;
    program->longest = ROUNDEL_MAX(program->longest, block->step_count);
    return (msccl_position){(uint16_t)(block - program->blocks), (uint16_t)index};
}

static roundel_status pick_block(layout *gpu, const roundel_task *task, msccl_block **block,
                                 roundel_error *error)
{
    lane *way = &gpu->lanes[gpu->peer_at[task->port]][task->sends];
    if (way->transfers % gpu->run == 0) {
        const unsigned channel = way->transfers / gpu->run;
        ROUNDEL_TRY(roundel_msccl_check(channel + 1, MSCCL_MOST_CHANNELS, "channels", error));
        ROUNDEL_TRY(roundel_msccl_check(gpu->program->block_count + 1, MSCCL_MOST_BLOCKS,
                                        "thread blocks a GPU", error));
        way->block = add_block(gpu->program, task->sends ? task->peer : ROUNDEL_NO_NODE,
                               task->sends ? ROUNDEL_NO_NODE : task->peer, channel);
    }
    way->transfers++;
    *block = way->block;
    return ROUNDEL_OK;
}

/* The buffer in which a node puts what it receives of a packet. */
static char home(const layout *gpu, uint32_t node, uint32_t packet)
{
    const bool scatters = gpu->tasks->schedule->outline.collective == ROUNDEL_REDUCE_SCATTER;
    return scatters && packet != node ? 's' : 'o';
}

static msccl_step copy_from_input(const layout *gpu, uint32_t packet, unsigned part, unsigned count)
{
    return (msccl_step){.type = MSCCL_COPY,
                        .source = 'i',
                        .target = home(gpu, gpu->tasks->listed_node, packet),
                        .first_part = (uint8_t)part,
                        .part_count = (uint8_t)count,
                        .packet = packet};
}

/* Returns the buffer from which a task reads. A step reads only one, so if some of the parts have
 * begun their sums, it copies the others there. */
static char gather_parts(const layout *gpu, const roundel_task *task, msccl_block *block)
{
    const uint32_t *needs = gpu->tasks->needs + task->first_need;
    unsigned untouched = 0;
    for (unsigned i = 0; i < task->part_count; i++)
        untouched += needs[i] == ROUNDEL_NO_TASK;
    if (untouched == task->part_count)
        return 'i';
    for (unsigned first = 0, end = 0; first < task->part_count; first = ++end) {
        while (end < task->part_count && needs[end] == ROUNDEL_NO_TASK)
            end++;
        if (end > first)
            add_step(gpu->program, block,
                     copy_from_input(gpu, task->packet, task->first_part + first, end - first));
    }
    return home(gpu, gpu->tasks->listed_node, task->packet);
}

/* Lists the last step that a task needs in each block but its own, and returns how many. */
static unsigned find_awaited(const layout *gpu, const roundel_task *task, const msccl_block *block,
                             msccl_position *awaited)
{
    unsigned count = 0;
    for (unsigned i = 0; i < task->part_count; i++) {
        const uint32_t need = gpu->tasks->needs[task->first_need + i];
        if (need == ROUNDEL_NO_TASK)
            continue;
        const msccl_position at = gpu->program->positions[need];
        if (&gpu->program->blocks[at.block] == block)
            continue;
        unsigned known = 0;
        while (known < count && awaited[known].block != at.block)
            known++;
        if (known == count)
            awaited[count++] = at;
        awaited[known].step = ROUNDEL_MAX(awaited[known].step, at.step);
    }
    return count;
}

/* A step waits for one other, so empty steps before it wait for the rest. */
static void add_waits(const layout *gpu, const roundel_task *task, msccl_block *block,
                      msccl_step *step)
{
    msccl_position awaited[MSCCL_MOST_COUNT];
    const unsigned count = find_awaited(gpu, task, block, awaited);
    msccl_step wait = {.type = MSCCL_WAIT, .source = 'i', .target = 'o'};
    for (unsigned i = 0; i < count; i++) {
        msccl_step *waiter = i + 1 < count ? &wait : step;
        waiter->waits = true;
        waiter->after = awaited[i];
        gpu->program->blocks[awaited[i].block].steps[awaited[i].step].awaited = true;
        if (waiter == &wait)
            add_step(gpu->program, block, wait);
    }
}

static msccl_position add_task(const layout *gpu, const roundel_task *task, msccl_block *block)
{
    const uint32_t receiver = task->sends ? task->peer : gpu->tasks->listed_node;
    msccl_step step = {.target = home(gpu, receiver, task->packet),
                       .first_part = task->first_part,
                       .part_count = task->part_count,
                       .packet = task->packet};
    if (task->sends || task->adds) {
        step.type = task->sends ? MSCCL_SEND : MSCCL_RECEIVE_ADD;
        step.source = gather_parts(gpu, task, block);
        add_waits(gpu, task, block, &step);
    } else {
        /* A whole sum may overwrite a partial one at once: it cannot come before that was sent. */
        const bool gathers = gpu->tasks->schedule->outline.collective == ROUNDEL_ALLGATHER;
        step.type = MSCCL_RECEIVE;
        step.source = gathers && task->packet == task->peer ? 'i' : 'o';
    }
    return add_step(gpu->program, block, step);
}

static roundel_status check_elements(const roundel_tasks *tasks, uint64_t own, roundel_error *error)
{
    return roundel_msccl_check(1 + tasks->schedule->fabric->nodes + own, MSCCL_MOST_ELEMENTS,
                               "XML elements a GPU", error);
}

roundel_status roundel_msccl_lay_out(const roundel_tasks *tasks, unsigned run,
                                     msccl_program *program, roundel_error *error)
{
    layout gpu = {.tasks = tasks, .program = program, .run = run};
    find_peers(&gpu);
    ROUNDEL_TRY(roundel_msccl_check(gpu.peer_count, MSCCL_MOST_PEERS, "peers a channel", error));
    ROUNDEL_TRY(check_elements(tasks, tasks->count, error));

    program->block_count = program->channel_count = program->longest = program->step_count = 0;
    const roundel_outline *outline = &tasks->schedule->outline;
    if (outline->collective == ROUNDEL_ALLGATHER || tasks->count == 0)
        add_step(program, add_block(program, ROUNDEL_NO_NODE, ROUNDEL_NO_NODE, 0),
                 copy_from_input(&gpu, tasks->listed_node, 0, outline->parts));
    for (size_t i = 0; i < tasks->count; i++) {
        msccl_block *block;
        ROUNDEL_TRY(pick_block(&gpu, &tasks->list[i], &block, error));
        program->positions[i] = add_task(&gpu, &tasks->list[i], block);
    }
    return check_elements(tasks, program->block_count + program->step_count, error);
}
