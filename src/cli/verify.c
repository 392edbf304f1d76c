#include "cli/planning.h"

enum {
    FABRIC,
    DOWN,
};

static roundel_status run(const cli_arguments *arguments, roundel_error *error)
{
    roundel_fabric *fabric;
    roundel_loaded loaded;
    roundel_status status = cli_load(arguments->operands[0], arguments->values[FABRIC],
                                     arguments->values[DOWN], &fabric, &loaded, error);
    if (status == ROUNDEL_OK)
        status = cli_export(&loaded, (roundel_export_options){.format = "summary"}, NULL, error);
    roundel_loaded_free(&loaded);
    roundel_fabric_free(fabric);
    return status;
}

const cli_command cli_verify_command = {
    .name = "verify",
    .summary = "Replay a schedule, and recount all that it claims",
    .description =
        "FILE is roundel's JSON or, with --fabric, a CSV of transfers from any tool, with\n"
        "the columns round,src,dst,packet and, if it likes, port. '-' is standard input.\n"
        "A valid schedule passes even if it is not optimal. For any other the exit status\n"
        "is 1, and the message names the first offending transfer.\n\n" CLI_FABRIC_HELP,
    .examples = "roundel verify plan.json\n"
                "roundel verify transfers.csv --fabric torus:8x8",
    .operand = "FILE",
    .options =
        {
            [FABRIC] = {.name = "fabric", "FABRIC", "the fabric that the schedule must fit"},
            [DOWN] = CLI_DOWN_OPTION,
        },
    .run = run,
};
