/* Reads the tables from their text, and plays them on a model of the router, on every fabric. */
#include "fabric/fabric.h"
#include "formats/exported.h"

#include <stdlib.h>

enum {
    OWN = 1,
    MEMORY = 2,
    FIRST_PORT = 3,
    MOST_PLACES = 32
};

typedef struct {
    unsigned from, sent, action, received;
} port_setting;

typedef struct {
    port_setting ports[MOST_PLACES];
    unsigned loads[MOST_PLACES];
} word;

typedef struct {
    unsigned tables, ports, buffers, rounds, place_bits, packet_bits;
    word *words;
} table;

typedef struct {
    const word *words;
    bool relative; /* the words name packets as node 0 sees them */
    uint64_t places[MOST_PLACES], sent[MOST_PLACES], *memory;
} router;

static unsigned parameter(const char *text, const char *name)
{
    const char *found = strstr(text, name);
    assert_non_null(found);
    return (unsigned)strtoul(found + strlen(name), NULL, 10);
}

static unsigned read_field(const char **text, unsigned bits)
{
    char digits[9] = "", *end;
    *text += **text == '_';
    memcpy(digits, *text, bits / 4);
    *text += bits / 4;
    const unsigned value = (unsigned)strtoul(digits, &end, 16);
    assert_ptr_equal(end, digits + bits / 4);
    return value;
}

static table read_table(const planned *plan, const char *node)
{
    const char *text =
        must_export(plan, (roundel_export_options){.format = "memh", .node = node})->files[0].bytes;
    table read = {parameter(text, " TABLES="),
                  parameter(text, " PORTS="),
                  parameter(text, " BUFFERS="),
                  parameter(text, " ROUNDS="),
                  parameter(text, " PLACE_BITS="),
                  parameter(text, " PACKET_BITS="),
                  NULL};
    assert_true(FIRST_PORT + read.ports + read.buffers <= MOST_PLACES);
    read.words = must_allocate((size_t)read.tables * read.rounds, sizeof(word));
    for (word *next = read.words; next < read.words + read.tables * read.rounds; next++) {
        while (*text == '/')
            text = strchr(text, '\n') + 1;
        for (unsigned slot = read.buffers; slot-- > 0;)
            next->loads[slot] = read_field(&text, read.place_bits);
        for (unsigned port = read.ports; port-- > 0;) {
            next->ports[port].from = read_field(&text, read.place_bits);
            next->ports[port].sent = read_field(&text, read.packet_bits);
            next->ports[port].action = read_field(&text, 4);
            next->ports[port].received = read_field(&text, read.packet_bits);
        }
        assert_int_equal(*text++, '\n');
    }
    assert_int_equal(*text, '\0');
    return read;
}

static uint64_t *cell(const planned *plan, const router *routers, uint32_t node, unsigned packet)
{
    assert_true(packet < plan->fabric->nodes);
    return routers[node].memory + (routers[node].relative
                                       ? roundel_fabric_translate(plan->fabric, packet, 0, node)
                                       : packet);
}

static void send_and_keep(const planned *plan, const table *shape, router *routers, uint32_t node,
                          unsigned round)
{
    router *self = &routers[node];
    const word *setting = &self->words[round];
    const bool gathers = roundel_schedule_outline(plan->schedule).collective == ROUNDEL_ALLGATHER;
    uint64_t before[MOST_PLACES];
    memcpy(before, self->places, sizeof before);
    before[OWN] = round == 0 ? input_of(node, node) : 0;
    for (unsigned port = 0; port < shape->ports; port++) {
        const port_setting *out = &setting->ports[port];
        self->sent[port] = out->from == MEMORY && !gathers ? *cell(plan, routers, node, out->sent)
                                                           : before[out->from];
    }
    for (unsigned slot = 0; slot < shape->buffers; slot++)
        if (setting->loads[slot])
            self->places[FIRST_PORT + shape->ports + slot] = before[setting->loads[slot]];
}

static void receive(const planned *plan, const table *shape, router *routers, uint32_t node,
                    unsigned round)
{
    for (unsigned port = 0; port < shape->ports; port++) {
        const port_setting *in = &routers[node].words[round].ports[port];
        uint64_t *latch = &routers[node].places[FIRST_PORT + port];
        *latch = 0;
        if (!in->action)
            continue;
        const roundel_link link = roundel_fabric_link(plan->fabric, node, port);
        uint64_t *home = cell(plan, routers, node, in->received);
        assert_ptr_equal(
            home - routers[node].memory + routers[link.node].memory,
            cell(plan, routers, link.node, routers[link.node].words[round].ports[link.port].sent));
        *latch = routers[link.node].sent[link.port];
        *home = *latch + (in->action == 2 ? *home : 0);
    }
}

/* `words` has a table for each node, or if `relative` one for all. */
static void play(const planned *plan, const table *shape, const word *words, bool relative)
{
    const uint32_t nodes = plan->fabric->nodes;
    router *routers = must_allocate(nodes, sizeof *routers);
    uint64_t *memory = must_allocate((size_t)nodes * nodes, sizeof *memory);
    for (uint32_t node = 0; node < nodes; node++) {
        routers[node] = (router){words + (relative ? 0 : node * shape->rounds), relative,
                                 .memory = memory + node * nodes};
        for (uint32_t packet = 0; packet < nodes; packet++)
            routers[node].memory[packet] =
                has_input(plan, node, packet) ? input_of(node, packet) : 0;
    }
    for (unsigned round = 0; round < shape->rounds; round++) {
        for (uint32_t node = 0; node < nodes; node++)
            send_and_keep(plan, shape, routers, node, round);
        for (uint32_t node = 0; node < nodes; node++)
            receive(plan, shape, routers, node, round);
    }
    for (uint32_t i = 0; i < nodes * nodes; i++)
        if (gets_result(plan, i / nodes, i % nodes))
            assert_int_equal(memory[i], result_of(plan, i % nodes));
    free(routers);
    free(memory);
}

static unsigned count_buffers_used(const table *read)
{
    unsigned used = 0;
    for (size_t i = 0; i < (size_t)read->tables * read->rounds; i++)
        for (unsigned slot = used; slot < read->buffers; slot++)
            used = read->words[i].loads[slot] ? slot + 1 : used;
    return used;
}

static void check_one_file(const planned *plan)
{
    const table all = read_table(plan, NULL);
    const bool gathers = roundel_schedule_outline(plan->schedule).collective == ROUNDEL_ALLGATHER;
    assert_int_equal(all.rounds, plan->report.rounds);
    assert_int_equal(all.buffers, gathers ? plan->report.buffers : 0);
    assert_int_equal(count_buffers_used(&all), all.buffers);
    assert_true(all.tables == 1 || all.tables == plan->fabric->nodes);
    play(plan, &all, all.words, all.tables == 1);
    free(all.words);
}

static void check_a_file_a_node(const planned *plan)
{
    const uint32_t rounds = plan->report.rounds;
    word *words = must_allocate((size_t)plan->fabric->nodes * rounds, sizeof *words);
    table one = {0};
    for (uint32_t node = 0; node < plan->fabric->nodes; node++) {
        const roundel_name name = roundel_fabric_node_name(plan->fabric, node);
        one = read_table(plan, name.text);
        assert_true(one.tables == 1 && one.rounds == rounds);
        memcpy(words + node * rounds, one.words, rounds * sizeof *words);
        free(one.words);
    }
    play(plan, &one, words, false);
    free(words);
}

TEST(plays_on_every_fabric)
{
    for_each_fabric(ROUNDEL_MINIMIZE_BUFFERS, check_one_file);
    for_each_fabric(ROUNDEL_MINIMIZE_BUFFERS, check_a_file_a_node);
    for_each_collective("18x16", NULL, ROUNDEL_MINIMIZE_BUFFERS, check_one_file);
}

TEST(refuses_what_verilog_cannot_hold)
{
    const roundel_export_options memh = {.format = "memh"};
    assert_refused(plan_verified("4x4", NULL, ROUNDEL_ALLGATHER, ROUNDEL_MINIMIZE_LATENCY), memh,
                   "one whole packet");
    assert_refused(plan_verified("1", NULL, ROUNDEL_ALLGATHER, ROUNDEL_MINIMIZE_BUFFERS), memh,
                   "no round");
    assert_refused(plan_verified("4", NULL, ROUNDEL_ALLGATHER, ROUNDEL_MINIMIZE_BUFFERS),
                   (roundel_export_options){.format = "memh", .node = "4"}, "no node '4'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plays_on_every_fabric),
        cmocka_unit_test(refuses_what_verilog_cannot_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
