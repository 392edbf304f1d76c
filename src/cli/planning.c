#include "cli/planning.h"

#include "base/array.h"
#include "cli/output.h"
#include "cli/progress.h"

#include <roundel/plan.h>
#include <string.h>

cli_choice cli_collective_choice(size_t index)
{
    static const char *const help[] = {
        [ROUNDEL_ALLGATHER] = "every node gets every node's packet",
        [ROUNDEL_REDUCE_SCATTER] = "every node gets the sum for its own packet",
        [ROUNDEL_ALLREDUCE] = "every node gets all the sums",
    };
    return (cli_choice){roundel_collective_name((roundel_collective)index),
                        index < ROUNDEL_LENGTH(help) ? help[index] : NULL};
}

cli_choice cli_minimize_choice(size_t index)
{
    static const char *const help[] = {
        [ROUNDEL_MINIMIZE_BUFFERS] = "whole packets, one a link a round",
        [ROUNDEL_MINIMIZE_LATENCY] = "combine and split packets, in diameter rounds",
    };
    return (cli_choice){roundel_minimize_name((roundel_minimize)index),
                        index < ROUNDEL_LENGTH(help) ? help[index] : NULL};
}

roundel_status cli_plan(const cli_arguments *arguments, const roundel_export_options *export,
                        roundel_loaded *planned, roundel_error *error)
{
    *planned = (roundel_loaded){0};
    ROUNDEL_TRY(roundel_fabric_parse(arguments->operands[0], arguments->values[CLI_DOWN],
                                     &planned->fabric, error));
    return cli_plan_fabric(arguments, export, planned, error);
}

roundel_status cli_plan_fabric(const cli_arguments *arguments, const roundel_export_options *export,
                               roundel_loaded *planned, roundel_error *error)
{
    roundel_plan_options options = {
        .collective = (roundel_collective)arguments->choices[CLI_COLLECTIVE],
        .minimize = (roundel_minimize)arguments->choices[CLI_MINIMIZE],
    };
    if (export)
        ROUNDEL_TRY(roundel_export_admit(planned->fabric, options.collective, options.minimize,
                                         *export, error));
    cli_meter meter;
    options.progress = cli_meter_start(&meter, "planning");
    roundel_status status = roundel_plan(planned->fabric, &options, &planned->schedule, error);
    if (status == ROUNDEL_OK)
        status = roundel_verify(planned->schedule, &planned->report, error);
    cli_meter_stop(&meter);
    return status;
}

roundel_status cli_load(const char *path, const char *fabric_text, const char *down,
                        roundel_fabric **fabric, roundel_loaded *loaded, roundel_error *error)
{
    *fabric = NULL;
    *loaded = (roundel_loaded){0};
    if (fabric_text)
        ROUNDEL_TRY(roundel_fabric_parse(fabric_text, down, fabric, error));
    else if (down)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "--down needs --fabric");
    return roundel_load(path, *fabric, loaded, error);
}

static roundel_status open_file(void *context, const char *suffix, FILE **stream,
                                roundel_error *error)
{
    const char *path = *(const char **)context;
    if (*suffix == '\0')
        return cli_output_open(path, stream, error);
    if (!path || strcmp(path, "-") == 0)
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "this format makes several files, so it needs -o PREFIX");
    /* The prefix plan.et gives plan.0.et. */
    const char *ending = strrchr(path, '.');
    const bool repeats = ending && strcmp(ending, strrchr(suffix, '.')) == 0;
    char *name;
    if (asprintf(&name, "%.*s%s", (int)(repeats ? (size_t)(ending - path) : strlen(path)), path,
                 suffix) < 0)
        return roundel_fail_memory(error);
    const roundel_status status = cli_output_open(name, stream, error);
    free(name);
    return status;
}

roundel_status cli_export(const roundel_loaded *loaded, roundel_export_options export,
                          const char *path, roundel_error *error)
{
    const roundel_sink sink = {open_file, &path};
    return cli_output_finish(roundel_export(loaded->schedule, &loaded->report, export, sink, error),
                             error);
}
