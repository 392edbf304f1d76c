/* What a simulated message costs, beside one step of a bare loop of random updates to an array of
 * the simulator's size, on the same kind of pages. Usage: election_cost NODES... */
#include "base/array.h"
#include "base/number.h"
#include "base/random.h"
#include "clock.h"

#include <inttypes.h>
#include <math.h>
#include <roundel/simulator.h>
#include <stdio.h>
#include <string.h>

enum {
    REPEATS = 2,
    NODE_BYTES = 56
};

static const struct {
    const char *name;
    roundel_scenario scenario;
} cases[] = {
    {"all wake", {.growth = 2}},
    {"all wake, growth 4", {.growth = 4}},
    {"random wake-ups", {.growth = 2, .wake = ROUNDEL_WAKE_RANDOM}},
    {"one wakes", {.growth = 2, .wake = ROUNDEL_WAKE_ONE}},
    {"adversary", {.growth = 2, .ports = ROUNDEL_PORTS_ADVERSARY}},
};

static uint64_t random_index(roundel_random *random, uint64_t count)
{
    return (roundel_random_next(random) >> 32) * count >> 32;
}

/* With `prefetch`, a second copy of the generator runs ahead: a harder mark than the bare loop. */
static inline double time_update(uint64_t *words, uint64_t count, uint64_t seed, bool prefetch)
{
    enum {
        STEPS = 20000000,
        AHEAD = 48
    };
    roundel_random random = {seed}, ahead = {seed};
    for (int step = 0; step < AHEAD; step++)
        roundel_random_next(&ahead);
    const double start = nanoseconds();
    for (int step = 0; step < STEPS; step++) {
        if (prefetch)
            __builtin_prefetch(&words[random_index(&ahead, count)], 1);
        words[random_index(&random, count)]++;
    }
    return (nanoseconds() - start) / STEPS;
}

/* The three take turns, and each keeps its best time. */
static roundel_status print_row(roundel_simulator *simulator, uint64_t *words, size_t index,
                                roundel_error *error)
{
    const uint64_t nodes = roundel_simulator_nodes(simulator);
    double run = INFINITY, bare = INFINITY, prefetched = INFINITY;
    const uint64_t count = nodes * NODE_BYTES / sizeof *words;
    roundel_outcome outcome;
    for (uint64_t i = 0; i < REPEATS; i++) {
        const double start = nanoseconds();
        ROUNDEL_TRY(
            roundel_simulator_run(simulator, &cases[index].scenario, NULL, &outcome, error));
        run = fmin(run, nanoseconds() - start);
        bare = fmin(bare, time_update(words, count, i, false));
        prefetched = fmin(prefetched, time_update(words, count, i, true));
    }
    const double message = run / (double)outcome.messages;
    printf("| %" PRIu64 " | %s | %" PRIu64 " | %.3g | %.1f | %.1f | %.1f | %.1f | %.1f |\n", nodes,
           cases[index].name, outcome.messages, run / 1e9, message, bare, message / bare,
           prefetched, message / prefetched);
    return ROUNDEL_OK;
}

static roundel_status print_rows(const char *size, roundel_error *error)
{
    uint64_t nodes;
    roundel_simulator *simulator;
    ROUNDEL_TRY(roundel_number_parse(size, "nodes", 1, ROUNDEL_SIMULATOR_MAX_NODES, &nodes, error));
    ROUNDEL_TRY(roundel_simulator_create(nodes, NULL, &simulator, error));
    uint64_t *words = roundel_array_create(nodes, NODE_BYTES);
    roundel_status status = words ? ROUNDEL_OK : roundel_fail_memory(error);
    if (words)
        memset(words, 1, nodes * NODE_BYTES);
    for (size_t i = 0; i < ROUNDEL_LENGTH(cases) && status == ROUNDEL_OK; i++)
        status = print_row(simulator, words, i, error);
    free(words);
    roundel_simulator_destroy(simulator);
    return status;
}

int main(int argc, char **argv)
{
    puts("| Nodes | Run | Messages | Seconds | ns a message | ns a bare update | Ratio |"
         " ns a prefetched update | Ratio |\n"
         "| ---: | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    for (int i = 1; i < argc; i++) {
        roundel_error error;
        if (print_rows(argv[i], &error) != ROUNDEL_OK) {
            fprintf(stderr, "election_cost: %s\n", error.message);
            return 1;
        }
    }
    return 0;
}
