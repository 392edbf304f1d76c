/* Plans, verifies and elects through the public headers alone. */
#include <roundel/plan.h>
#include <roundel/simulator.h>
#include <roundel/verify.h>
#include <stdio.h>

int main(void)
{
    roundel_fabric *fabric = NULL;
    roundel_schedule *schedule = NULL;
    roundel_simulator *simulator = NULL;
    const roundel_scenario scenario = {.growth = 2};
    roundel_report report;
    roundel_outcome outcome;
    roundel_error error;

    const bool failed = roundel_fabric_parse("9x11", NULL, &fabric, &error) ||
                        roundel_plan(fabric, NULL, &schedule, &error) ||
                        roundel_verify(schedule, &report, &error) ||
                        roundel_simulator_create(100, NULL, &simulator, &error) ||
                        roundel_simulator_run(simulator, &scenario, NULL, &outcome, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    else
        printf("%u rounds, leader %u\n", report.rounds, (unsigned)outcome.leader);
    roundel_simulator_destroy(simulator);
    roundel_schedule_free(schedule);
    roundel_fabric_free(fabric);
    return failed;
}
