#include "formats/exported.h"

#include "base/array.h"
#include "base/random.h"
#include "support/scratch.h"

static roundel_status open_in_memory(void *context, const char *suffix, FILE **stream,
                                     roundel_error *error __attribute__((unused)))
{
    exported *result = context;
    if (result->open)
        fclose(result->open);
    assert_true(result->count < ROUNDEL_LENGTH(result->files));
    exported_file *file = &result->files[result->count++];
    snprintf(file->suffix, sizeof file->suffix, "%s", suffix);
    *stream = result->open = open_memstream(&file->bytes, &file->size);
    return ROUNDEL_OK;
}

const exported *export_plan(const planned *plan, roundel_export_options options)
{
    static exported result;
    while (result.count > 0)
        free(result.files[--result.count].bytes);
    result.open = NULL;
    result.status = roundel_export(plan->schedule, &plan->report, options,
                                   (roundel_sink){open_in_memory, &result}, &result.error);
    if (result.open)
        fclose(result.open);
    return &result;
}

const exported *must_export(const planned *plan, roundel_export_options options)
{
    const exported *result = export_plan(plan, options);
    check_status(result->status, ROUNDEL_OK, &result->error, "", __FILE__, __LINE__);
    return result;
}

void assert_refused(planned plan, roundel_export_options options, const char *words)
{
    const exported *result = export_plan(&plan, options);
    assert_int_not_equal(result->status, ROUNDEL_OK);
    check_status(result->status, result->status, &result->error, words, __FILE__, __LINE__);
    assert_int_equal(result->count, 0);
    plan_release(plan);
}

void for_each_collective(const char *fabric, const char *down, roundel_minimize minimize,
                         void (*check)(const planned *))
{
    for (roundel_collective collective = 0; roundel_collective_name(collective); collective++) {
        const planned plan = plan_verified(fabric, down, collective, minimize);
        check(&plan);
        plan_release(plan);
    }
}

void for_each_fabric(roundel_minimize minimize, void (*check)(const planned *))
{
    static const char *const grids[] = {
        "2",        "7",        "2x2",        "5x2",          "1x4",
        "4x4",      "6x6",      "7x5",        "3x2x4",        "mesh:5",
        "mesh:4x4", "mesh:3x5", "mesh:2x3x2", "cylinder:4x4", "cylinder:3x2"};
    for (size_t i = 0; i < ROUNDEL_LENGTH(grids); i++)
        for_each_collective(grids[i], NULL, minimize, check);
    for_each_collective("4x5", "7,0-1", minimize, check);
    const char *uneven = "a,b\nhub,p\nhub,q\nhub,q\nhub,r\nhub,s\np,q\nr,t\nt,u\ns,u\nu,v\n";
    for_each_collective(scratch_file("graph:", uneven), NULL, minimize, check);
}

planned plan_in_crumbs(unsigned parts)
{
    roundel_transfer transfers[2 * ROUNDEL_MOST_PARTS + 4], *next = transfers;
    const uint8_t all = (uint8_t)parts;
    for (uint32_t end = 0; end <= 2; end += 2) {
        for (uint8_t part = 0; part < all; part++)
            *next++ = (roundel_transfer){1, end, 1, end, ROUNDEL_ANY_PORT, part, .part_count = 1};
        *next++ = (roundel_transfer){1, 1, end, 1, ROUNDEL_ANY_PORT, .part_count = all};
        *next++ = (roundel_transfer){2, 1, 2 - end, end, ROUNDEL_ANY_PORT, .part_count = all};
    }
    const roundel_outline outline = {.minimize = ROUNDEL_MINIMIZE_LATENCY, .parts = parts};
    planned plan;
    roundel_error error;
    assert_ok(roundel_fabric_parse("mesh:3", NULL, &plan.fabric, &error));
    assert_ok(roundel_schedule_import(plan.fabric, outline, transfers, (size_t)(next - transfers),
                                      &plan.schedule, &error));
    assert_ok(roundel_verify(plan.schedule, &plan.report, &error));
    return plan;
}

uint64_t input_of(uint32_t node, uint32_t chunk)
{
    return roundel_mix((uint64_t)(node + 1) << 32 | chunk);
}

static uint32_t owner_of(const planned *plan, uint32_t chunk)
{
    return chunk / roundel_schedule_outline(plan->schedule).parts;
}

bool has_input(const planned *plan, uint32_t node, uint32_t chunk)
{
    return roundel_schedule_outline(plan->schedule).collective != ROUNDEL_ALLGATHER ||
           node == owner_of(plan, chunk);
}

bool gets_result(const planned *plan, uint32_t node, uint32_t chunk)
{
    return roundel_schedule_outline(plan->schedule).collective != ROUNDEL_REDUCE_SCATTER ||
           node == owner_of(plan, chunk);
}

uint64_t result_of(const planned *plan, uint32_t chunk)
{
    uint64_t sum = 0;
    for (uint32_t node = roundel_fabric_nodes(plan->fabric); node-- > 0;)
        sum += has_input(plan, node, chunk) ? input_of(node, chunk) : 0;
    return sum;
}

bool are_linked(const planned *plan, uint32_t node, uint32_t peer)
{
    for (unsigned port = 0; port < roundel_fabric_ports(plan->fabric, node); port++)
        if (roundel_fabric_neighbor(plan->fabric, node, port) == peer)
            return true;
    return false;
}

void *must_allocate(size_t count, size_t size)
{
    void *array = roundel_array_create(count, size);
    if (!array)
        abort();
    return array;
}
