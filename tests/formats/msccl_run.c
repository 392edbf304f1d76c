#include "base/random.h"
#include "formats/msccl_machine.h"

#include <stdlib.h>

enum {
    INPUT,
    OUTPUT,
    SCRATCH
};

static uint64_t *chunks_at(const machine_gpu *gpu, char name, int offset, int count)
{
    const char *const names = "ios", *found = strchr(names, name);
    assert_true(found && offset >= 0 && offset + count <= gpu->sizes[found - names]);
    return gpu->buffers[found - names] + offset;
}

/* The block's next step, if it has one that need not wait. */
static const machine_step *ready_step(const machine *program, const machine_block *block)
{
    if (!block || block->next == block->step_count)
        return NULL;
    const machine_step *step = &block->steps[block->next];
    const machine_gpu *gpu = &program->gpus[block->gpu];
    assert_true(step->awaited_block < gpu->block_count);
    if (step->awaited_block >= 0 && gpu->blocks[step->awaited_block].signalled < step->awaited_step)
        return NULL;
    return step;
}

static void finish_step(machine_block *block)
{
    if (block->steps[block->next].signals)
        block->signalled = block->next;
    block->next++;
}

static bool is(const machine_step *step, const char *type)
{
    return step && strcmp(step->type, type) == 0;
}

static bool transfer(const machine *program, machine_block *sender, machine_block *receiver)
{
    const machine_step *send = ready_step(program, sender), *take = ready_step(program, receiver);
    if (!is(send, "s") || !(is(take, "r") || is(take, "rrc")))
        return false;
    const int count = send->count;
    assert_int_equal(take->count, count);
    const machine_gpu *from = &program->gpus[sender->gpu], *to = &program->gpus[receiver->gpu];
    const uint64_t *sent = chunks_at(from, send->source, send->source_offset, count);
    const uint64_t *held =
        is(take, "rrc") ? chunks_at(to, take->source, take->source_offset, count) : NULL;
    uint64_t *target = chunks_at(to, take->target, take->target_offset, count);
    for (int i = 0; i < count; i++)
        target[i] = sent[i] + (held ? held[i] : 0);
    finish_step(sender);
    finish_step(receiver);
    return true;
}

static bool advance(const machine *program, machine_block *block)
{
    const machine_step *step = ready_step(program, block);
    if (!is(step, "cpy") && !is(step, "nop"))
        return block->send >= 0 ? transfer(program, block, block->partner)
                                : transfer(program, block->partner, block);
    const machine_gpu *gpu = &program->gpus[block->gpu];
    if (is(step, "cpy"))
        memmove(chunks_at(gpu, step->target, step->target_offset, step->count),
                chunks_at(gpu, step->source, step->source_offset, step->count),
                (size_t)step->count * sizeof(uint64_t));
    finish_step(block);
    return true;
}

/* Each block that is picked runs as far as it can, which brings out a missing dependency. */
static bool run_blocks(const machine *program, uint64_t seed)
{
    const int count = program->block_count;
    for (int i = 0; i < count; i++) {
        program->blocks[i].next = 0;
        program->blocks[i].signalled = -1;
    }
    for (bool moved = true; moved;) {
        moved = false;
        for (int i = 0; i < 2 * count; i++) {
            seed = roundel_mix(seed + 1);
            while (advance(program,
                           &program->blocks[i < count ? (int)(seed % (uint64_t)count) : i - count]))
                moved = true;
        }
    }
    for (int i = 0; i < count; i++)
        if (program->blocks[i].next < program->blocks[i].step_count)
            return false;
    return true;
}

/* The chunk with which a buffer starts: a short one holds only the GPU's own packet. */
static uint32_t first_chunk(const machine *program, int id, int buffer)
{
    const int size = program->gpus[id].sizes[buffer];
    return size == program->chunks ? 0 : (uint32_t)(id * size);
}

static void set_buffers(const machine *program, int id, uint64_t *memory, bool in_place)
{
    machine_gpu *gpu = &program->gpus[id];
    for (int buffer = INPUT; buffer <= SCRATCH; buffer++)
        gpu->buffers[buffer] = memory +
                               (in_place && buffer == OUTPUT ? INPUT : buffer) * program->chunks +
                               first_chunk(program, id, buffer);
    for (uint32_t i = 0; i < (uint32_t)gpu->sizes[INPUT]; i++)
        gpu->buffers[INPUT][i] = input_of((uint32_t)id, first_chunk(program, id, INPUT) + i);
}

static bool is_right(const machine *program, int id, const uint64_t *results, bool in_place)
{
    const machine_gpu *gpu = &program->gpus[id];
    for (uint32_t i = 0; !in_place && i < (uint32_t)gpu->sizes[INPUT]; i++)
        if (gpu->buffers[INPUT][i] != input_of((uint32_t)id, first_chunk(program, id, INPUT) + i))
            return false;
    return memcmp(gpu->buffers[OUTPUT], results + first_chunk(program, id, OUTPUT),
                  (size_t)gpu->sizes[OUTPUT] * sizeof *results) == 0;
}

bool machine_run(machine *program, bool in_place, uint64_t seed)
{
    const size_t chunks = (size_t)program->chunks;
    uint64_t *results = must_allocate(chunks, sizeof *results);
    uint64_t *memory = must_allocate(3 * chunks * (size_t)program->gpu_count, sizeof *memory);
    for (uint32_t chunk = 0; chunk < chunks; chunk++)
        results[chunk] = result_of(program->plan, chunk);
    for (int id = 0; id < program->gpu_count; id++)
        set_buffers(program, id, memory + 3 * chunks * (size_t)id, in_place);
    bool right = run_blocks(program, seed);
    for (int id = 0; id < program->gpu_count; id++)
        right &= is_right(program, id, results, in_place);
    free(results);
    free(memory);
    return right;
}
