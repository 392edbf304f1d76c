/* Fails each allocation of the core library in turn. The linker routes them here. */
#include "base/array.h"
#include "formats/format.h"
#include "support/scratch.h"

#include <roundel/plan.h>
#include <roundel/simulator.h>
#include <roundel/steps.h>
#include <roundel/verify.h>

static long allowed = -1, live;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
void *__real_realloc(void *block, size_t size), *__real_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__wrap_malloc(size_t size), __real_free(void *block), __wrap_free(void *block);

void *__wrap_realloc(void *block, size_t size)
{
    if (allowed-- == 0)
        return NULL;
    live += block == NULL;
    return __real_realloc(block, size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    if (allowed-- == 0)
        return NULL;
    live++;
    return __real_calloc(count, size);
}

void *__wrap_malloc(size_t size)
{
    return __wrap_realloc(NULL, size);
}

void __wrap_free(void *block)
{
    live -= block != NULL;
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static roundel_error error;

static void fail_each_allocation(roundel_status (*work)(const void *), const void *input)
{
    for (long successes = 0;; successes++) {
        allowed = successes;
        const roundel_status status = work(input);
        const bool failed_one = allowed < 0;
        allowed = -1;
        assert_int_equal(live, 0);
        if (!failed_one) {
            assert_ok(status);
            assert_true(successes > 0);
            return;
        }
        assert_fails(status, ROUNDEL_NO_MEMORY, "memory");
    }
}

typedef struct {
    const char *fabric, *down;
    roundel_plan_options options;
} request;

static roundel_status step_through(const roundel_schedule *schedule)
{
    roundel_steps *steps;
    roundel_step step = {0};
    ROUNDEL_TRY(roundel_steps_create(schedule, 1, &steps, &error));
    roundel_status status = ROUNDEL_OK;
    while (status == ROUNDEL_OK && step.round < roundel_schedule_outline(schedule).rounds)
        status = roundel_steps_next(steps, &step, &error);
    roundel_steps_free(steps);
    return status;
}

static roundel_status plan_and_use(const void *input)
{
    const request *wanted = input;
    roundel_fabric *fabric;
    roundel_schedule *schedule = NULL;
    roundel_report report;
    ROUNDEL_TRY(roundel_fabric_parse(wanted->fabric, wanted->down, &fabric, &error));
    roundel_status status = roundel_plan(fabric, &wanted->options, &schedule, &error);
    if (status == ROUNDEL_OK)
        status = roundel_verify(schedule, &report, &error);
    if (status == ROUNDEL_OK)
        status = step_through(schedule);
    roundel_schedule_free(schedule);
    roundel_fabric_free(fabric);
    return status;
}

TEST(planning_survives_every_failed_allocation)
{
    const char *graph = scratch_file("graph:", "a,b\nx,y\ny,z\nz,w\nw,x\nx,z\nv,w\n");
    const request requests[] = {
        {.fabric = "6x6"},
        {.fabric = "13x20"},
        {.fabric = "1x5"},
        {.fabric = "3x4x4"},
        {.fabric = "2x3x3x3"},
        {.fabric = "mesh:4x4"},
        {.fabric = "mesh:5x5"},
        {.fabric = "mesh:1x4"},
        {.fabric = "cylinder:4x5"},
        {.fabric = "mesh:2x3x3"},
        {.fabric = "4x4", .down = "3,0-1"},
        {.fabric = graph, .down = "x-z"},
    };
    for (size_t i = 0; i < ROUNDEL_LENGTH(requests); i++)
        for (unsigned kind = 0; kind < 6; kind++) {
            request wanted = requests[i];
            wanted.options = (roundel_plan_options){.collective = kind / 2, .minimize = kind % 2};
            fail_each_allocation(plan_and_use, &wanted);
        }
}

static roundel_status import(const void *unused)
{
    (void)unused;
    const roundel_transfer transfers[] = {{2, 0, 1, 0, ROUNDEL_ANY_PORT, .part_count = 1},
                                          {1, 1, 0, 1, ROUNDEL_ANY_PORT, .part_count = 1}};
    roundel_fabric *fabric;
    roundel_schedule *schedule = NULL;
    ROUNDEL_TRY(roundel_fabric_parse("2", NULL, &fabric, &error));
    const roundel_status status = roundel_schedule_import(fabric, (roundel_outline){.parts = 1},
                                                          transfers, 2, &schedule, &error);
    roundel_schedule_free(schedule);
    roundel_fabric_free(fabric);
    return status;
}

TEST(importing_survives_every_failed_allocation)
{
    fail_each_allocation(import, NULL);
}

#ifdef ROUNDEL_HAS_FORMATS
static roundel_status open_nothing(void *context, const char *suffix __attribute__((unused)),
                                   FILE **stream, roundel_error *unused __attribute__((unused)))
{
    *stream = context;
    return ROUNDEL_OK;
}

static roundel_status plan_and_export(const void *format)
{
    roundel_fabric *fabric;
    roundel_schedule *schedule = NULL;
    roundel_report report;
    ROUNDEL_TRY(roundel_fabric_parse("mesh:3x5", NULL, &fabric, &error));
    const roundel_sink sink = {open_nothing, fopen("/dev/null", "w")};
    roundel_status status = roundel_plan(fabric, NULL, &schedule, &error);
    if (status == ROUNDEL_OK)
        status = roundel_verify(schedule, &report, &error);
    if (status == ROUNDEL_OK)
        status = roundel_export(schedule, &report, (roundel_export_options){.format = format}, sink,
                                &error);
    fclose(sink.context);
    roundel_schedule_free(schedule);
    roundel_fabric_free(fabric);
    return status;
}

TEST(exporting_survives_every_failed_allocation)
{
    for (const roundel_format *const *format = roundel_formats; *format; format++)
        fail_each_allocation(plan_and_export, (*format)->name);
}
#endif

static roundel_status elect(const void *path)
{
    roundel_simulator *simulator;
    roundel_outcome outcome;
    ROUNDEL_TRY(path ? roundel_simulator_load(path, &simulator, &error)
                     : roundel_simulator_create(100, NULL, &simulator, &error));
    const roundel_status status =
        roundel_simulator_run(simulator, &(roundel_scenario){.growth = 2}, NULL, &outcome, &error);
    roundel_simulator_destroy(simulator);
    return status;
}

TEST(electing_survives_every_failed_allocation)
{
    fail_each_allocation(elect, NULL);
    /* In UTF-16, which takes one more allocation to read. */
    static const char wide[] = "\xff\xfei\0d\0,\0r\0o\0u\0n\0d\0\n\0007\0,\0001\0";
    fail_each_allocation(elect, scratch_bytes("", wide, sizeof wide - 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planning_survives_every_failed_allocation),
        cmocka_unit_test(importing_survives_every_failed_allocation),
#ifdef ROUNDEL_HAS_FORMATS
        cmocka_unit_test(exporting_survives_every_failed_allocation),
#endif
        cmocka_unit_test(electing_survives_every_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
