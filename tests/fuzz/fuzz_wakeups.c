/* A file of wake-ups. Whatever is accepted must elect. */
#include "fuzz/fuzz.h"

#include <roundel/simulator.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    roundel_simulator *simulator;
    if (roundel_simulator_load(input_file(data, size), &simulator, NULL) != ROUNDEL_OK)
        return 0;
    const roundel_scenario scenario = {.growth = 2, .seed = size};
    roundel_outcome outcome;
    REQUIRE(roundel_simulator_run(simulator, &scenario, NULL, &outcome, NULL) == ROUNDEL_OK);
    REQUIRE(outcome.elected && outcome.informed == roundel_simulator_nodes(simulator));
    roundel_simulator_destroy(simulator);
    return 0;
}
