/* What the commands that plan a schedule share. */
#ifndef ROUNDEL_CLI_PLANNING_H
#define ROUNDEL_CLI_PLANNING_H

#include "cli/command.h"

#include <roundel/formats.h>

#define CLI_FABRIC_HELP                                                                \
    "FABRIC is torus:16x8 (or just 16x8), torus:4x4x8, mesh:8x8, cylinder:8x16 (the\n" \
    "last axis wraps) or graph:FILE (a CSV file with the columns a,b, a link a row)."

#define CLI_DOWN_OPTION                                                       \
    {                                                                         \
        "down", "LIST", "failed links and nodes, as in 0-1,12", NULL, 0, NULL \
    }

/* The first rows of such a command's options. */
enum {
    CLI_COLLECTIVE,
    CLI_MINIMIZE,
    CLI_DOWN,
    CLI_PLANNING_OPTION_COUNT,
};

#define CLI_PLANNING_OPTIONS                                                       \
    {"collective", "NAME", "what to plan", "allgather", 0, cli_collective_choice}, \
        {"minimize", "GOAL", "what to spare", "buffers", 0, cli_minimize_choice}, CLI_DOWN_OPTION

cli_choice cli_collective_choice(size_t index);
cli_choice cli_minimize_choice(size_t index);

/* Plans for the fabric that the operand names, and verifies the plan. The caller releases
 * `planned` with roundel_loaded_free, also on failure. If `export` is given, what it cannot hold is
 * refused before planning. */
roundel_status cli_plan(const cli_arguments *arguments, const roundel_export_options *export,
                        roundel_loaded *planned, roundel_error *error);

/* The same for `planned->fabric`, which is parsed already. */
roundel_status cli_plan_fabric(const cli_arguments *arguments, const roundel_export_options *export,
                               roundel_loaded *planned, roundel_error *error);

/* Reads a schedule, for the fabric that --fabric and --down give, if they do. The caller releases
 * `loaded` and then `fabric`, also on failure. */
roundel_status cli_load(const char *path, const char *fabric_text, const char *down,
                        roundel_fabric **fabric, roundel_loaded *loaded, roundel_error *error);

/* Writes a schedule in a format to `path`, or to standard output for NULL. */
roundel_status cli_export(const roundel_loaded *loaded, roundel_export_options export,
                          const char *path, roundel_error *error);

#endif
