/* Reads the traces from their bytes, by the field numbers of Chakra's schema, and replays them. */
#include "base/arithmetic.h"
#include "formats/exported.h"

#include <stdlib.h>

enum {
    COMPUTE = 4,
    SEND = 5,
    RECEIVE = 6
};
enum {
    PART_BYTES = 1000,
    MOST_PARTS = 80
};

typedef struct {
    const uint8_t *next, *end;
} bytes;

typedef struct operation {
    uint64_t id, type, src, dst, tag, size;
    uint32_t rank;
    size_t need_count;
    struct operation *needs[MOST_PARTS + 1], *send; /* the send that a receive matches */
    bool done;
    uint32_t time; /* at which it ends, if each send takes one unit */
    uint64_t payload[MOST_PARTS];
} operation;

typedef struct {
    const planned *plan;
    uint32_t ranks, chunks;
    operation *all;
    size_t count, first[257]; /* by rank */
    uint64_t *memory;         /* by rank and chunk */
} replay;

static uint64_t read_varint(bytes *in)
{
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        assert_true(in->next < in->end && shift < 64);
        value |= (uint64_t)(*in->next & 0x7f) << shift;
        if (*in->next++ < 0x80)
            return value;
    }
}

static bytes read_delimited(bytes *in)
{
    const uint64_t length = read_varint(in);
    assert_true(length <= (uint64_t)(in->end - in->next));
    in->next += length;
    return (bytes){in->next - length, in->next};
}

static bool equals(bytes text, const char *word)
{
    return (size_t)(text.end - text.next) == strlen(word) &&
           memcmp(text.next, word, strlen(word)) == 0;
}

static void read_attribute(bytes in, operation *node)
{
    assert_int_equal(read_varint(&in), 1 << 3 | 2);
    const bytes name = read_delimited(&in);
    assert_int_equal(read_varint(&in), (equals(name, "comm_size") ? 9 : 7) << 3);
    const uint64_t value = read_varint(&in);
    assert_ptr_equal(in.next, in.end);
    if (equals(name, "comm_size"))
        node->size = value;
    else if (equals(name, "comm_tag"))
        node->tag = value;
    else if (equals(name, node->type == SEND ? "comm_dst" : "comm_src"))
        *(node->type == SEND ? &node->dst : &node->src) = value;
    else
        fail_msg("an unknown attribute");
}

/* A need is an earlier node of the same trace, and is listed once. */
static void read_needs(const replay *run, bytes in, operation *node)
{
    while (in.next < in.end) {
        const uint64_t id = read_varint(&in);
        operation *need = node;
        do
            assert_true(need-- > run->all + run->first[node->rank]);
        while (need->id != id);
        for (size_t i = 0; i < node->need_count; i++)
            assert_ptr_not_equal(node->needs[i], need);
        assert_true(node->need_count <= MOST_PARTS);
        node->needs[node->need_count++] = need;
    }
}

static void read_node(replay *run, bytes in, uint32_t rank)
{
    assert_true(run->count < 3 * run->plan->report.transfers);
    operation *node = &run->all[run->count++];
    node->src = node->dst = node->rank = rank;
    while (in.next < in.end)
        switch (read_varint(&in)) {
        case 1 << 3:
            node->id = read_varint(&in);
            break;
        case 2 << 3 | 2:
            read_delimited(&in);
            break;
        case 3 << 3:
            node->type = read_varint(&in);
            break;
        case 5 << 3 | 2:
            read_needs(run, read_delimited(&in), node);
            break;
        case 10 << 3 | 2:
            read_attribute(read_delimited(&in), node);
            break;
        default:
            fail_msg("an unknown field");
        }
    assert_in_range(node->type, COMPUTE, RECEIVE);
    assert_true(run->count == run->first[rank] + 1 || node->id > node[-1].id);
}

static void read_trace(replay *run, const exported_file *file, uint32_t rank)
{
    char suffix[32];
    sprintf(suffix, ".%u.et", rank);
    assert_string_equal(file->suffix, suffix);
    bytes in = {(const uint8_t *)file->bytes, (const uint8_t *)file->bytes + file->size};
    assert_true(equals(read_delimited(&in), "\x0a\x05"
                                            "0.0.4"));
    while (in.next < in.end)
        read_node(run, read_delimited(&in), rank);
    run->first[rank + 1] = run->count;
}

/* Exactly one send fits each receive. */
static void match(const replay *run, operation *receive)
{
    assert_true(are_linked(run->plan, receive->rank, (uint32_t)receive->src));
    for (size_t i = run->first[receive->src]; i < run->first[receive->src + 1]; i++) {
        operation *send = &run->all[i];
        if (send->type == SEND && send->dst == receive->dst && send->tag == receive->tag) {
            assert_true(!receive->send && send->size == receive->size);
            receive->send = send;
        }
    }
    assert_non_null(receive->send);
}

/* A tag is twice the first chunk, plus one for a partial sum. */
static void move_data(const replay *run, operation *node)
{
    const operation *arrival = node->type == COMPUTE ? node->needs[0] : node;
    const operation *message = arrival->send ? arrival->send : arrival;
    const uint64_t first = message->tag / 2, count = message->size / PART_BYTES;
    assert_true(message->size % PART_BYTES == 0 && count <= MOST_PARTS &&
                first + count <= run->chunks);
    uint64_t *chunks = run->memory + (size_t)node->rank * run->chunks + first;
    for (uint64_t i = 0; i < count; i++)
        if (node->type == SEND)
            node->payload[i] = chunks[i];
        else if (node->type == COMPUTE)
            chunks[i] += message->payload[i];
        else if (message->tag % 2 == 0)
            chunks[i] = message->payload[i];
}

static bool try_to_run(const replay *run, operation *node)
{
    if (node->done || (node->send && !node->send->done))
        return false;
    uint32_t start = node->send ? node->send->time : 0;
    for (size_t i = 0; i < node->need_count; i++) {
        if (!node->needs[i]->done)
            return false;
        start = ROUNDEL_MAX(start, node->needs[i]->time);
    }
    move_data(run, node);
    node->time = start + (node->type == SEND);
    return node->done = true;
}

/* Going backwards runs each node as early as its needs allow. Returns when the last one ends. */
static uint32_t run_all(const replay *run)
{
    uint32_t end = 0;
    for (size_t left = run->count, before; left > 0;) {
        before = left;
        for (size_t i = run->count; i-- > 0;)
            if (try_to_run(run, &run->all[i])) {
                left--;
                end = ROUNDEL_MAX(end, run->all[i].time);
            }
        assert_true(left < before);
    }
    return end;
}

static void check(const planned *plan)
{
    const roundel_outline outline = roundel_schedule_outline(plan->schedule);
    replay run = {.plan = plan, .ranks = roundel_fabric_nodes(plan->fabric)};
    run.chunks = run.ranks * outline.parts;
    run.all = must_allocate(3 * plan->report.transfers, sizeof *run.all);
    run.memory = must_allocate((size_t)run.ranks * run.chunks, sizeof *run.memory);
    /* A packet that the parts do not divide is rounded up. */
    const exported *traces = must_export(
        plan, (roundel_export_options){.format = "chakra",
                                       .packet_bytes = (PART_BYTES - 1) * outline.parts + 1});
    assert_int_equal(traces->count, run.ranks);
    for (uint32_t rank = 0; rank < run.ranks; rank++)
        read_trace(&run, &traces->files[rank], rank);

    uint64_t sends = 0, receives = 0;
    for (size_t i = 0; i < run.count; i++) {
        sends += run.all[i].type == SEND;
        receives += run.all[i].type == RECEIVE;
        if (run.all[i].type == RECEIVE)
            match(&run, &run.all[i]);
    }
    assert_true(sends == plan->report.transfers && receives == sends);

    for (uint32_t i = 0; i < run.ranks * run.chunks; i++)
        if (has_input(plan, i / run.chunks, i % run.chunks))
            run.memory[i] = input_of(i / run.chunks, i % run.chunks);
    const uint32_t least = outline.minimize == ROUNDEL_MINIMIZE_BUFFERS
                               ? roundel_fabric_bound(plan->fabric)
                               : roundel_fabric_diameter(plan->fabric);
    assert_in_range(run_all(&run), least, outline.rounds);
    for (uint32_t i = 0; i < run.ranks * run.chunks; i++)
        if (gets_result(plan, i / run.chunks, i % run.chunks))
            assert_int_equal(run.memory[i], result_of(plan, i % run.chunks));
    free(run.all);
    free(run.memory);
}

TEST(replays_on_every_fabric)
{
    for_each_fabric(ROUNDEL_MINIMIZE_BUFFERS, check);
    for_each_fabric(ROUNDEL_MINIMIZE_LATENCY, check);
}

TEST(a_long_message_takes_two_bytes_of_length)
{
    const planned plan = plan_in_crumbs(MOST_PARTS);
    check(&plan);
    plan_release(plan);
}

static planned plan_ring(const char *size)
{
    return plan_verified(size, NULL, ROUNDEL_ALLGATHER, ROUNDEL_MINIMIZE_BUFFERS);
}

TEST(refuses_what_it_cannot_trace)
{
    const roundel_export_options chakra = {.format = "chakra"};
    assert_refused(plan_ring("1"), chakra, "empty trace");
    assert_refused(plan_ring("11586"), chakra, "the limit is 134217728");
    assert_refused(plan_ring("4"),
                   (roundel_export_options){.format = "chakra", .packet_bytes = INT64_MAX},
                   "1 TiB");
    assert_refused(plan_ring("4"), (roundel_export_options){.format = "chakra", .node = "1"},
                   "one node");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replays_on_every_fabric),
        cmocka_unit_test(a_long_message_takes_two_bytes_of_length),
        cmocka_unit_test(refuses_what_it_cannot_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
