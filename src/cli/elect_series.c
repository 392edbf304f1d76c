/* The figures that all formats of `roundel elect` print beside a run. */
#include "base/arithmetic.h"
#include "cli/elect.h"

#include <math.h>

static void add_sample(cli_spread *spread, uint64_t value, uint64_t count)
{
    spread->least = count == 1 ? value : ROUNDEL_MIN(spread->least, value);
    spread->most = ROUNDEL_MAX(spread->most, value);
    const double distance = (double)value - spread->mean;
    spread->mean += distance / (double)count;
    spread->squares += distance * ((double)value - spread->mean);
}

double cli_spread_deviation(const cli_spread *spread, uint64_t trials)
{
    return trials < 2 ? 0 : sqrt(spread->squares / (double)(trials - 1));
}

void cli_series_add(cli_series *series, const roundel_outcome *outcome)
{
    if (series->trials++ == 0)
        series->first = *outcome;
    series->latest = *outcome;
    series->elected += outcome->elected;
    add_sample(&series->rounds, outcome->rounds, series->trials);
    add_sample(&series->messages, outcome->messages, series->trials);
}

cli_yardsticks cli_yardsticks_of(const roundel_election *election)
{
    const double nodes = election->nodes;
    const double growth = fmax(2, fmin(election->growth, nodes)); /* the paper's range */
    const double phases = log(nodes) / log(growth);
    return (cli_yardsticks){
        .worst_rounds = 2 * (uint64_t)election->phases,
        .worst_messages = roundel_election_max_messages(election, election->nodes),
        .paper_rounds = 2 * phases,
        .paper_messages = (growth == 2 ? 3 : 2 * growth) * nodes * phases,
        .trivial_messages = (uint64_t)election->nodes * (election->nodes - 1),
    };
}
