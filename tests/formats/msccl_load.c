#include "formats/msccl_machine.h"

#include <expat.h>
#include <stdlib.h>

static const char *text_of(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(*attributes, name) == 0)
            return attributes[1];
    fail_msg("no attribute %s", name);
    return "";
}

static int number_of(const char **attributes, const char *name, int least, int most)
{
    char *end;
    const long number = strtol(text_of(attributes, name), &end, 10);
    if (*end || number < least || number > most)
        fail_msg("%s is %ld, not %d to %d", name, number, least, most);
    return (int)number;
}

static void load_algo(machine *program, const char **attributes)
{
    const int nodes = (int)roundel_fabric_nodes(program->plan->fabric);
    number_of(attributes, "ngpus", nodes, nodes);
    number_of(attributes, "outofplace", 1, 1);
    number_of(attributes, "minBytes", 0, 0);
    assert_string_equal(text_of(attributes, "proto"), "Simple");
    snprintf(program->collective, sizeof program->collective, "%s", text_of(attributes, "coll"));
    program->chunks = number_of(attributes, "nchunksperloop", 1, INT16_MAX);
    program->channels = number_of(attributes, "nchannels", 1, 32);
    program->in_place = number_of(attributes, "inplace", 0, 1);
}

static void load_gpu(machine *program, const char **attributes)
{
    const int nodes = (int)roundel_fabric_nodes(program->plan->fabric), all = program->chunks;
    const int input = strcmp(program->collective, "allgather") == 0 ? all / nodes : all;
    const int output = strncmp(program->collective, "reduce", 6) == 0 ? all / nodes : all;
    number_of(attributes, "id", program->gpu_count, program->gpu_count);
    assert_true(program->gpu_count < nodes);
    program->gpus[program->gpu_count++] = (machine_gpu){
        .sizes = {number_of(attributes, "i_chunks", input, input),
                  number_of(attributes, "o_chunks", output, output),
                  number_of(attributes, "s_chunks", 0, all)},
        .blocks = &program->blocks[program->block_count],
        .elements = 1 + nodes,
    };
}

static int peer_of(const machine *program, const char **attributes, const char *name)
{
    const int peer = number_of(attributes, name, -1, 1023);
    assert_true(peer < 0 ||
                are_linked(program->plan, (uint32_t)program->gpu_count - 1, (uint32_t)peer));
    return peer;
}

static void load_block(machine *program, machine_gpu *gpu, const char **attributes)
{
    number_of(attributes, "id", gpu->block_count, gpu->block_count);
    assert_true(gpu->block_count++ <= INT8_MAX);
    program->blocks[program->block_count++] = (machine_block){
        .gpu = program->gpu_count - 1,
        .send = peer_of(program, attributes, "send"),
        .receive = peer_of(program, attributes, "recv"),
        .channel = number_of(attributes, "chan", 0, program->channels - 1),
        .steps = &program->steps[program->step_count],
    };
}

static void load_step(machine *program, const char **attributes)
{
    machine_block *block = &program->blocks[program->block_count - 1];
    number_of(attributes, "s", block->step_count, block->step_count);
    assert_true(block->step_count++ < program->most_steps);
    machine_step *step = &program->steps[program->step_count++];
    *step = (machine_step){
        .source = *text_of(attributes, "srcbuf"),
        .target = *text_of(attributes, "dstbuf"),
        .source_offset = number_of(attributes, "srcoff", -1, INT16_MAX),
        .target_offset = number_of(attributes, "dstoff", -1, INT16_MAX),
        .count = number_of(attributes, "cnt", 0, 71),
        .awaited_block = number_of(attributes, "depid", -1, INT8_MAX),
        .awaited_step = number_of(attributes, "deps", -1, program->most_steps - 1),
        .signals = number_of(attributes, "hasdep", 0, 1),
    };
    snprintf(step->type, sizeof step->type, "%s", text_of(attributes, "type"));
    const bool is_wait = strcmp(step->type, "nop") == 0;
    program->waits += is_wait;
    program->sends += strcmp(step->type, "s") == 0;
    program->copies += strcmp(step->type, "cpy") == 0;
    /* The interpreter counts steps by their dependencies, so a chain of them has no gap. */
    if (is_wait || (block->step_count > 1 && strcmp(step[-1].type, "nop") == 0))
        assert_true(step->awaited_block >= 0);
}

static void load_element(void *context, const char *name, const char **attributes)
{
    machine *program = context;
    if (strcmp(name, "algo") == 0) {
        load_algo(program, attributes);
    } else if (strcmp(name, "gpu") == 0) {
        load_gpu(program, attributes);
    } else {
        machine_gpu *gpu = &program->gpus[program->gpu_count - 1];
        assert_true(++gpu->elements < 4096);
        if (strcmp(name, "tb") == 0)
            load_block(program, gpu, attributes);
        else
            load_step(program, attributes);
    }
}

static void connect_sender(const machine *program, machine_block *sender)
{
    const machine_gpu *peer = &program->gpus[sender->send];
    for (machine_block *block = peer->blocks; block < peer->blocks + peer->block_count; block++)
        if (block->receive == sender->gpu && block->channel == sender->channel) {
            assert_true(!block->partner && !sender->partner);
            block->partner = sender;
            sender->partner = block;
        }
}

machine machine_load(const planned *plan, const exported_file *xml, int most_steps)
{
    assert_memory_equal(xml->bytes, "<algo ", 6);
    assert_null(strpbrk(xml->bytes, "\t&"));
    machine program = {
        .plan = plan,
        .most_steps = most_steps,
        .gpus = must_allocate(roundel_fabric_nodes(plan->fabric), sizeof(machine_gpu)),
        .blocks = must_allocate(xml->size / 32, sizeof(machine_block)),
        .steps = must_allocate(xml->size / 64, sizeof(machine_step)),
    };
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &program);
    XML_SetStartElementHandler(parser, load_element);
    assert_int_equal(XML_Parse(parser, xml->bytes, (int)xml->size, true), XML_STATUS_OK);
    XML_ParserFree(parser);
    assert_int_equal(program.gpu_count, roundel_fabric_nodes(plan->fabric));
    for (int i = 0; i < program.block_count; i++)
        if (program.blocks[i].send >= 0)
            connect_sender(&program, &program.blocks[i]);
    return program;
}

void machine_free(machine *program)
{
    free(program->gpus);
    free(program->blocks);
    free(program->steps);
}
