/* roundel elect: running every size, growth and trial of a request. */
#include "base/arithmetic.h"
#include "cli/elect.h"
#include "cli/output.h"
#include "cli/progress.h"

#include <inttypes.h>

typedef struct {
    const cli_elect_request *request;
    roundel_simulator *loaded; /* from the wake-up file, if there is one */
    cli_report report;
    cli_meter meter;
    roundel_progress progress;
    uint64_t runs, runs_done, leaderless;
} sweep;

typedef roundel_status visitor(sweep *self, roundel_simulator *simulator,
                               const roundel_scenario *scenario, roundel_error *error);

static roundel_status visit_growths(sweep *self, roundel_simulator *simulator, visitor *visit,
                                    roundel_error *error)
{
    const cli_list *growths = &self->request->growths;
    roundel_scenario scenario = self->request->scenario;
    for (size_t i = 0; i < growths->count; i++) {
        scenario.growth = growths->at[i];
        if (scenario.growth == CLI_GROWTH_N)
            scenario.growth = ROUNDEL_MAX(roundel_simulator_nodes(simulator), 2);
        ROUNDEL_TRY(visit(self, simulator, &scenario, error));
    }
    return ROUNDEL_OK;
}

static roundel_status visit_all(sweep *self, visitor *visit, roundel_error *error)
{
    if (self->loaded)
        return visit_growths(self, self->loaded, visit, error);
    const cli_list *nodes = &self->request->nodes;
    for (size_t i = 0; i < nodes->count; i++) {
        roundel_simulator *simulator;
        ROUNDEL_TRY(roundel_simulator_create(nodes->at[i], NULL, &simulator, error));
        const roundel_status status = visit_growths(self, simulator, visit, error);
        roundel_simulator_destroy(simulator);
        ROUNDEL_TRY(status);
    }
    return ROUNDEL_OK;
}

static roundel_status check_series(sweep *self, roundel_simulator *simulator,
                                   const roundel_scenario *scenario, roundel_error *error)
{
    self->runs += self->request->trials;
    return roundel_simulator_check(simulator, scenario, error);
}

/* Turns the progress of one run into that of all. */
static void report_progress(void *context, uint64_t done, uint64_t total)
{
    enum {
        STEPS = 1000
    };
    const sweep *self = context;
    roundel_progress_report(self->progress, STEPS * self->runs_done + STEPS * done / total,
                            STEPS * self->runs);
}

static void print(sweep *self, void (*printer)(const cli_report *, const cli_series *),
                  const cli_series *series)
{
    if (!printer)
        return;
    cli_meter_stop(&self->meter);
    printer(&self->report, series);
}

static roundel_status run_once(sweep *self, roundel_simulator *simulator,
                               const roundel_scenario *scenario, roundel_outcome *outcome,
                               roundel_error *error)
{
    cli_trace trace = {self->report.stream, ROUNDEL_NEVER};
    const roundel_observer tracer = {.event = cli_trace_event, .context = &trace};
    const roundel_observer meter = {.progress = {report_progress, self}};
    const bool traced = self->request->traced;
    ROUNDEL_TRY(
        roundel_simulator_run(simulator, scenario, traced ? &tracer : &meter, outcome, error));
    if (traced)
        fputc('\n', trace.stream);
    return ROUNDEL_OK;
}

static roundel_status run_series(sweep *self, roundel_simulator *simulator,
                                 const roundel_scenario *scenario, roundel_error *error)
{
    const cli_elect_request *request = self->request;
    cli_series series = {.scenario = *scenario};
    for (roundel_scenario trial = *scenario; series.trials < request->trials; trial.seed++) {
        roundel_outcome outcome;
        report_progress(self, 0, 1);
        ROUNDEL_TRY(run_once(self, simulator, &trial, &outcome, error));
        cli_series_add(&series, &outcome);
        self->runs_done++;
        self->leaderless += !outcome.elected;
        print(self, request->format->after_trial, &series);
        if (ferror(self->report.stream))
            return cli_output_finish(ROUNDEL_OK, error); /* which names the failure */
    }
    print(self, request->format->after_series, &series);
    self->report.series_done++;
    return ROUNDEL_OK;
}

static roundel_status draw_series(sweep *self, roundel_simulator *simulator,
                                  const roundel_scenario *scenario, roundel_error *error)
{
    FILE *stream;
    ROUNDEL_TRY(cli_output_open(self->request->picture, &stream, error));
    return roundel_draw_election(stream, self->request->medium, simulator, scenario, error);
}

static roundel_status load_wake_file(sweep *self, roundel_error *error)
{
    const cli_elect_request *request = self->request;
    ROUNDEL_TRY(roundel_simulator_load(request->wake_file, &self->loaded, error));
    const uint32_t rows = roundel_simulator_nodes(self->loaded);
    if (request->nodes.count > 1 || (request->nodes.count == 1 && request->nodes.at[0] != rows))
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "--nodes disagrees with %s, which has %" PRIu32
                            " nodes; list every node there, and leave --nodes out",
                            request->wake_file, rows);
    return ROUNDEL_OK;
}

/* Every part of a sweep is checked before any of it runs. */
static roundel_status run_sweep(sweep *self, roundel_error *error)
{
    const cli_elect_request *request = self->request;
    if (request->wake_file)
        ROUNDEL_TRY(load_wake_file(self, error));
    ROUNDEL_TRY(visit_all(self, check_series, error));
    if (request->picture)
        ROUNDEL_TRY(visit_all(self, draw_series, error));

    self->report.is_sweep = self->runs > request->trials;
    ROUNDEL_TRY(cli_output_open(request->output, &self->report.stream, error));
    ROUNDEL_TRY(visit_all(self, run_series, error));
    if (request->format->after_all)
        request->format->after_all(&self->report);
    return ROUNDEL_OK;
}

roundel_status cli_elect_run(const cli_elect_request *request, roundel_error *error)
{
    sweep self = {.request = request};
    self.progress = cli_meter_start(&self.meter, "electing");
    const roundel_status status = run_sweep(&self, error);
    cli_meter_stop(&self.meter);
    roundel_simulator_destroy(self.loaded);
    ROUNDEL_TRY(cli_output_finish(status, error));

    if (self.leaderless == 0)
        return ROUNDEL_OK;
    char count[64] = "";
    if (self.runs > 1)
        snprintf(count, sizeof count, " of %" PRIu64 " of the %" PRIu64 " runs", self.leaderless,
                 self.runs);
    return roundel_fail(error, ROUNDEL_FAILED,
                        "no leader came out%s: the winner needs an answer from every node", count);
}
