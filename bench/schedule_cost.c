/* What the C calls cost: planning, verifying, and stepping through one node's rounds. The floor is
 * a bare pass that allocates and writes the verifier's 12 bytes for each transfer that is stored.
 * Usage: schedule_cost buffers|latency FABRIC... */
#include "base/array.h"
#include "clock.h"
#include "schedule/schedule.h"

#include <math.h>
#include <roundel/plan.h>
#include <roundel/steps.h>
#include <roundel/verify.h>
#include <stdio.h>
#include <string.h>

enum {
    PLAN,
    VERIFY,
    STEP,
    FLOOR,
    STAGES,
    REPEATS = 3
};

static roundel_status step_through(const roundel_schedule *schedule, roundel_error *error)
{
    roundel_steps *steps;
    roundel_step step = {0};
    ROUNDEL_TRY(roundel_steps_create(schedule, 1, &steps, error));
    roundel_status status = ROUNDEL_OK;
    while (status == ROUNDEL_OK && step.round < schedule->outline.rounds)
        status = roundel_steps_next(steps, &step, error);
    roundel_steps_free(steps);
    return status;
}

static roundel_status bare_pass(uint64_t transfers, roundel_error *error)
{
    uint32_t *words;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(words, 3 * transfers, error));
    for (uint64_t i = 0; i < transfers; i++)
        ((volatile uint32_t *)words)[3 * i] = 1;
    free(words);
    return ROUNDEL_OK;
}

/* Keeps the least time of a stage, and starts the next. */
static void lap(double *least, double *start)
{
    *least = fmin(*least, nanoseconds() - *start);
    *start = nanoseconds();
}

static roundel_status time_once(const roundel_fabric *fabric, roundel_minimize goal, double *least,
                                uint64_t *stored, roundel_error *error)
{
    roundel_schedule *schedule;
    roundel_report report = {0};
    double start = nanoseconds();
    ROUNDEL_TRY(roundel_plan(fabric, &(roundel_plan_options){.minimize = goal}, &schedule, error));
    lap(&least[PLAN], &start);
    roundel_status status = roundel_verify(schedule, &report, error);
    lap(&least[VERIFY], &start);
    if (status == ROUNDEL_OK)
        status = step_through(schedule, error);
    lap(&least[STEP], &start);
    *stored = report.transfers / schedule->copies;
    if (status == ROUNDEL_OK)
        status = bare_pass(*stored, error);
    lap(&least[FLOOR], &start);
    roundel_schedule_free(schedule);
    return status;
}

static roundel_status print_row(const char *text, roundel_minimize goal, roundel_error *error)
{
    roundel_fabric *fabric;
    ROUNDEL_TRY(roundel_fabric_parse(text, NULL, &fabric, error));
    double least[STAGES] = {INFINITY, INFINITY, INFINITY, INFINITY};
    uint64_t stored = 0;
    roundel_status status = ROUNDEL_OK;
    for (int i = 0; status == ROUNDEL_OK && i < REPEATS; i++)
        status = time_once(fabric, goal, least, &stored, error);
    if (status == ROUNDEL_OK)
        printf("| %s | %s | %ju | %.3f | %.3f | %.3f | %.1f | %.1f |\n", fabric->name,
               roundel_minimize_name(goal), (uintmax_t)stored, least[PLAN] / 1e6,
               least[VERIFY] / 1e6, least[STEP] / 1e6, least[VERIFY] / (double)stored,
               least[FLOOR] / (double)stored);
    roundel_fabric_free(fabric);
    return status;
}

int main(int argc, char **argv)
{
    for (int i = 2; i < argc; i++) {
        const bool latency = strcmp(argv[1], "latency") == 0;
        roundel_error error;
        if (print_row(argv[i], latency ? ROUNDEL_MINIMIZE_LATENCY : ROUNDEL_MINIMIZE_BUFFERS,
                      &error)) {
            fprintf(stderr, "schedule_cost: %s\n", error.message);
            return 1;
        }
    }
    return 0;
}
