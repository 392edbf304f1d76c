/* What the files of `roundel elect` share. */
#ifndef ROUNDEL_CLI_ELECT_H
#define ROUNDEL_CLI_ELECT_H

#include "cli/command.h"
#include "draw/draw.h"

#include <roundel/simulator.h>
#include <stdio.h>

/* A running summary of one quantity over trials, by Welford's method. */
typedef struct {
    uint64_t least, most;
    double mean, squares;
} cli_spread;

/* The trials of one size and growth. */
typedef struct {
    roundel_scenario scenario; /* of the first trial; each later one takes the next seed */
    roundel_outcome first, latest;
    uint64_t trials, elected;
    cli_spread rounds, messages;
} cli_series;

void cli_series_add(cli_series *series, const roundel_outcome *outcome);

typedef struct {
    FILE *stream;
    bool is_sweep;
    uint64_t series_done;
} cli_report;

/* A way to print the results. Each function may be NULL. */
typedef struct {
    cli_choice choice;
    void (*after_trial)(const cli_report *report, const cli_series *series);
    void (*after_series)(const cli_report *report, const cli_series *series);
    void (*after_all)(const cli_report *report);
} cli_elect_format;

extern const cli_elect_format cli_elect_summary, cli_elect_json, cli_elect_csv;

enum {
    CLI_GROWTH_N = 0 /* in a list of growths: the number of nodes */
};

typedef struct {
    uint64_t at[1024];
    size_t count;
} cli_list;

/* The command line, parsed. */
typedef struct {
    cli_list nodes, growths;
    roundel_scenario scenario; /* but for its growth */
    const char *wake_file;     /* or NULL */
    uint64_t trials;
    bool traced;
    const cli_elect_format *format;
    const char *output;  /* of the results, or NULL */
    const char *picture; /* or NULL */
    roundel_medium medium;
} cli_elect_request;

roundel_status cli_elect_run(const cli_elect_request *request, roundel_error *error);

/* What a run is held against. */
typedef struct {
    uint64_t worst_rounds, worst_messages; /* exact */
    double paper_rounds, paper_messages;
    uint64_t trivial_messages; /* everybody tells everybody, in one round */
} cli_yardsticks;

cli_yardsticks cli_yardsticks_of(const roundel_election *election);

/* The standard deviation of a sample of `trials`. */
double cli_spread_deviation(const cli_spread *spread, uint64_t trials);

/* An observer's function that prints each event. Its context is a cli_trace. */
typedef struct {
    FILE *stream;
    uint64_t round; /* whose heading was printed last; ROUNDEL_NEVER at first */
} cli_trace;

void cli_trace_event(void *context, const roundel_event *event);

#endif
