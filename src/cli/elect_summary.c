/* The results of `roundel elect`, and its trace, for people. */
#include "cli/elect.h"

#include <inttypes.h>

static void print_verdict(FILE *out, const roundel_outcome *run)
{
    if (run->elected)
        fprintf(out,
                "leader      %" PRIu64 ", elected in round %" PRIu64 ", known to %" PRIu64
                " of %" PRIu32 " nodes\n",
                run->leader, run->first_round + run->rounds, run->informed, run->election.nodes);
    else
        fprintf(out, "leader      none: no leader came out\n");
    if (run->misled > 0)
        fprintf(out, "misled      %" PRIu64 " of %" PRIu32 " nodes take a loser for the leader\n",
                run->misled, run->election.nodes);
    fprintf(out, "initiators  %" PRIu64 "\n", run->initiators);
    fprintf(out, "claims      %" PRIu64 "\n", run->claims);
    fprintf(out, "acks        %" PRIu64 "\n", run->acknowledgements);
    if (run->lost > 0)
        fprintf(out, "lost        %" PRIu64 "\n", run->lost);
    fprintf(out, "bits        %" PRIu64 "\n", run->bits);
}

static void print_exact_row(FILE *out, const char *name, uint64_t rounds, uint64_t messages)
{
    fprintf(out, "%-18s %8" PRIu64 " %16" PRIu64 "\n", name, rounds, messages);
}

static void print_rough_row(FILE *out, const char *name, double rounds, double messages)
{
    fprintf(out, "%-18s %8.1f %16.1f\n", name, rounds, messages);
}

static void print_costs(FILE *out, const cli_series *series)
{
    const cli_spread *rounds = &series->rounds, *messages = &series->messages;
    fprintf(out, "\n%-18s %8s %16s\n", "", "rounds", "messages");
    if (series->trials == 1) {
        print_exact_row(out, "this run", rounds->most, messages->most);
    } else {
        print_exact_row(out, "least", rounds->least, messages->least);
        print_rough_row(out, "mean", rounds->mean, messages->mean);
        print_exact_row(out, "most", rounds->most, messages->most);
        print_rough_row(out, "standard deviation", cli_spread_deviation(rounds, series->trials),
                        cli_spread_deviation(messages, series->trials));
    }
    const cli_yardsticks bound = cli_yardsticks_of(&series->first.election);
    print_exact_row(out, "exact worst case", bound.worst_rounds, bound.worst_messages);
    fprintf(out, "%-18s %8.1f %16.0f\n", "paper's bound", bound.paper_rounds, bound.paper_messages);
    print_exact_row(out, "trivial algorithm", 1, bound.trivial_messages);
}

static void print_phases(FILE *out, const roundel_outcome *run)
{
    fprintf(out, "\n%3s %11s %11s %13s %11s\n", "age", "candidates", "at most", "claims", "acks");
    for (uint32_t i = 0; i <= run->election.phases; i++) {
        const roundel_phase_counts *phase = &run->phases[i];
        fprintf(out, "%3" PRIu32 " %11" PRIu64 " %11" PRIu32 " %13" PRIu64 " %11" PRIu64 "\n",
                2 * i, phase->candidates, roundel_election_max_candidates(&run->election, i),
                phase->claims, phase->acknowledgements);
        if (phase->candidates == 0)
            break;
    }
}

static void print_sweep_row(const cli_report *report, const cli_series *series)
{
    FILE *out = report->stream;
    const bool spread = series->trials > 1;
    const bool faults = series->scenario.drop > 0 || series->scenario.crashes > 0;
    if (report->series_done == 0) {
        fprintf(out, "%9s %9s %6s %12s", "nodes", "growth", "rounds",
                spread ? "mean msgs" : "messages");
        if (spread)
            fprintf(out, " %12s %12s", "least", "most");
        fprintf(out, " %12s %13s %16s%s\n", "worst case", "paper's bound", "trivial",
                faults ? "  elected" : "");
    }
    const cli_yardsticks bound = cli_yardsticks_of(&series->first.election);
    fprintf(out, "%9" PRIu32 " %9" PRIu64 " %6" PRIu64 " %12.0f", series->first.election.nodes,
            series->scenario.growth, series->rounds.most, series->messages.mean);
    if (spread)
        fprintf(out, " %12" PRIu64 " %12" PRIu64, series->messages.least, series->messages.most);
    fprintf(out, " %12" PRIu64 " %13.0f %16" PRIu64, bound.worst_messages, bound.paper_messages,
            bound.trivial_messages);
    if (faults)
        fprintf(out, "  %" PRIu64 " of %" PRIu64, series->elected, series->trials);
    fputc('\n', out);
}

static void print_series(const cli_report *report, const cli_series *series)
{
    FILE *out = report->stream;
    if (report->is_sweep) {
        print_sweep_row(report, series);
        return;
    }
    fprintf(out, "nodes       %" PRIu32 "\n", series->first.election.nodes);
    fprintf(out, "growth      %" PRIu64 "\n", series->scenario.growth);
    if (series->trials == 1)
        print_verdict(out, &series->first);
    else
        fprintf(out, "leader      in %" PRIu64 " of %" PRIu64 " trials\n", series->elected,
                series->trials);
    print_costs(out, series);
    if (series->trials == 1)
        print_phases(out, &series->first);
}

const cli_elect_format cli_elect_summary = {
    .choice = {"summary", "for people"},
    .after_series = print_series,
};

void cli_trace_event(void *context, const roundel_event *event)
{
    cli_trace *trace = context;
    FILE *out = trace->stream;
    if (ferror(out))
        return;
    if (event->round != trace->round)
        fprintf(out, "round %" PRIu64 "\n", event->round);
    trace->round = event->round;

    fprintf(out, "  %" PRIu64 " ", event->node);
    switch (event->kind) {
    case ROUNDEL_EVENT_WAKE:
        fputs("wakes and stands\n", out);
        break;
    case ROUNDEL_EVENT_CLAIM_ACCEPTED:
    case ROUNDEL_EVENT_CLAIM_IGNORED:
    case ROUNDEL_EVENT_CLAIM_LOST:
        fprintf(out, "-> %" PRIu64 "  claim at age %" PRIu32 ": %s\n", event->peer, event->age,
                event->kind == ROUNDEL_EVENT_CLAIM_ACCEPTED  ? "accepted"
                : event->kind == ROUNDEL_EVENT_CLAIM_IGNORED ? "ignored"
                                                             : "lost");
        break;
    case ROUNDEL_EVENT_ACKNOWLEDGEMENT:
    case ROUNDEL_EVENT_ACKNOWLEDGEMENT_LOST:
        fprintf(out, "-> %" PRIu64 "  ack%s\n", event->peer,
                event->kind == ROUNDEL_EVENT_ACKNOWLEDGEMENT ? "" : ": lost");
        break;
    case ROUNDEL_EVENT_ELIMINATED:
    case ROUNDEL_EVENT_ELECTED:
        fprintf(out, "is %s at age %" PRIu32 "\n",
                event->kind == ROUNDEL_EVENT_ELECTED ? "elected" : "eliminated", event->age);
        break;
    case ROUNDEL_EVENT_CRASH:
        fputs("crashes\n", out);
        break;
    }
}
