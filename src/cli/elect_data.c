/* The results of `roundel elect` for programs. They hold only numbers, so nothing needs quoting,
 * and ids take all 64 bits, which is more than jansson's integers hold. */
#include "base/array.h"
#include "cli/elect.h"

#include <inttypes.h>

typedef struct {
    const char *name;
    uint64_t value;
    bool missing;
} field;

/* The members of a JSON object, and the columns of the CSV. */
typedef struct {
    field at[17];
} fields;

static fields fields_of(const cli_series *series, const roundel_outcome *run, uint64_t trial)
{
    const cli_yardsticks bound = cli_yardsticks_of(&run->election);
    return (fields){{
        {"nodes", .value = run->election.nodes},
        {"growth", .value = series->scenario.growth},
        {"seed", .value = series->scenario.seed + trial},
        {"leader", .value = run->leader, .missing = !run->elected},
        {"rounds", .value = run->rounds},
        {"messages", .value = run->messages},
        {"claims", .value = run->claims},
        {"acknowledgements", .value = run->acknowledgements},
        {"lost", .value = run->lost},
        {"bits", .value = run->bits},
        {"initiators", .value = run->initiators},
        {"informed", .value = run->informed},
        {"misled", .value = run->misled},
        {"first_round", .value = run->first_round},
        {"worst_rounds", .value = bound.worst_rounds},
        {"worst_messages", .value = bound.worst_messages},
        {"trivial_messages", .value = bound.trivial_messages},
    }};
}

static void print_value(FILE *out, field item, const char *if_missing)
{
    if (item.missing)
        fputs(if_missing, out);
    else
        fprintf(out, "%" PRIu64, item.value);
}

static void print_csv_row(const cli_report *report, const cli_series *series)
{
    FILE *out = report->stream;
    const fields row = fields_of(series, &series->latest, series->trials - 1);
    if (report->series_done == 0 && series->trials == 1) {
        for (size_t i = 0; i < ROUNDEL_LENGTH(row.at); i++)
            fprintf(out, "%s,", row.at[i].name);
        fputs("paper_rounds,paper_messages\n", out);
    }
    for (size_t i = 0; i < ROUNDEL_LENGTH(row.at); i++) {
        print_value(out, row.at[i], "");
        fputc(',', out);
    }
    const cli_yardsticks bound = cli_yardsticks_of(&series->latest.election);
    fprintf(out, "%.2f,%.2f\n", bound.paper_rounds, bound.paper_messages);
}

const cli_elect_format cli_elect_csv = {
    .choice = {"csv", "a row for each trial"},
    .after_trial = print_csv_row,
};

static void print_json_spread(FILE *out, const char *name, const cli_spread *spread,
                              uint64_t trials)
{
    fprintf(out,
            ",\n    \"%s\": {\"least\": %" PRIu64 ", \"mean\": %.3f, \"most\": %" PRIu64
            ", \"deviation\": %.3f}",
            name, spread->least, spread->mean, spread->most, cli_spread_deviation(spread, trials));
}

static void print_json_phases(FILE *out, const roundel_outcome *run)
{
    fputs("  \"phases\": [", out);
    for (uint32_t i = 0; i <= run->election.phases; i++)
        fprintf(out,
                "%s\n    {\"age\": %" PRIu32 ", \"candidates\": %" PRIu64 ", \"claims\": %" PRIu64
                ", \"acknowledgements\": %" PRIu64 "}",
                i > 0 ? "," : "", 2 * i, run->phases[i].candidates, run->phases[i].claims,
                run->phases[i].acknowledgements);
    fputs("\n  ],\n", out);
}

static void print_json_object(const cli_report *report, const cli_series *series)
{
    FILE *out = report->stream;
    if (report->is_sweep)
        fputs(report->series_done == 0 ? "[" : ", ", out);
    fputs("{\n  \"version\": 1,\n", out);
    const fields members = fields_of(series, &series->first, 0);
    for (size_t i = 0; i < ROUNDEL_LENGTH(members.at); i++) {
        fprintf(out, "  \"%s\": ", members.at[i].name);
        print_value(out, members.at[i], "null");
        fputs(",\n", out);
    }
    const cli_yardsticks bound = cli_yardsticks_of(&series->first.election);
    fprintf(out, "  \"paper_rounds\": %.2f,\n  \"paper_messages\": %.2f,\n", bound.paper_rounds,
            bound.paper_messages);
    print_json_phases(out, &series->first);
    fprintf(out, "  \"trials\": {\n    \"count\": %" PRIu64 ",\n    \"elected\": %" PRIu64,
            series->trials, series->elected);
    print_json_spread(out, "rounds", &series->rounds, series->trials);
    print_json_spread(out, "messages", &series->messages, series->trials);
    fputs("\n  }\n}", out);
}

static void end_json(const cli_report *report)
{
    fputs(report->is_sweep ? "]\n" : "\n", report->stream);
}

const cli_elect_format cli_elect_json = {
    .choice = {"json", "an object, or an array of them for a sweep"},
    .after_series = print_json_object,
    .after_all = end_json,
};
