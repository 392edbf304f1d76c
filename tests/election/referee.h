/* An independent check of a simulated run. */
#ifndef ROUNDEL_TESTS_REFEREE_H
#define ROUNDEL_TESTS_REFEREE_H

#include <roundel/simulator.h>

/* Runs a scenario without faults on nodes with the ids 0 to n - 1. Beside it runs Figure 1, word
 * for word, on the same port orders. Every event, and every count of the outcome, must agree. */
roundel_outcome referee_run(roundel_simulator *simulator, const roundel_scenario *scenario);

#endif
