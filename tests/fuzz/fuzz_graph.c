/* A graph file, whose first line doubles as the list of what is down if it starts with a comma.
 * Whatever is accepted must plan. */
#include "fabric/graph.h"
#include "fuzz/fuzz.h"

#include <roundel/plan.h>
#include <roundel/verify.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *down = strndup((const char *)data, size);
    down[*down == ',' ? strcspn(down, "\n") : 0] = '\0';
    roundel_fabric *fabric;
    if (roundel_graph_read(input_file(data, size), down, &fabric, NULL) == ROUNDEL_OK) {
        const roundel_plan_options options = {.collective = size % 3, .minimize = size % 2};
        roundel_schedule *schedule;
        roundel_report report;
        REQUIRE(roundel_plan(fabric, &options, &schedule, NULL) == ROUNDEL_OK);
        REQUIRE(roundel_verify(schedule, &report, NULL) == ROUNDEL_OK);
        REQUIRE(report.rounds >= report.bound);
        roundel_schedule_free(schedule);
        roundel_fabric_free(fabric);
    }
    free(down);
    return 0;
}
