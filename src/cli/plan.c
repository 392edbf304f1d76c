#include "cli/planning.h"
#include "draw/draw.h"
#include "formats/format.h"
#include "formats/word_text.h"

#include <string.h>
#include <strings.h>

enum {
    FORMAT = CLI_PLANNING_OPTION_COUNT,
    OUTPUT,
    NODE,
    PACKET_BYTES,
    EXPLAIN,
};

extern const cli_command cli_plan_command;

static cli_choice format_choice(size_t index)
{
    const roundel_format *format = roundel_formats[index];
    return format ? (cli_choice){format->name, format->help} : (cli_choice){0};
}

/* Nobody who types `-o plan.json` or `-o plan.svg` wants the summary in it. */
static roundel_status pick_format(const cli_arguments *arguments, const roundel_format **format,
                                  roundel_error *error)
{
    *format = roundel_formats[arguments->choices[FORMAT]];
    const char *ending = arguments->given[OUTPUT] ? strrchr(arguments->values[OUTPUT], '.') : NULL;
    if (!ending || arguments->given[FORMAT])
        return ROUNDEL_OK;
    if (roundel_medium_of(ending, &(roundel_medium){0}))
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "'roundel draw' makes %s files", ending);
    for (size_t i = 0; roundel_formats[i]; i++)
        if (strcasecmp(ending, roundel_formats[i]->ending) == 0) {
            *format = roundel_formats[i];
            break;
        }
    return ROUNDEL_OK;
}

static roundel_status run(const cli_arguments *arguments, roundel_error *error)
{
    const roundel_format *format;
    ROUNDEL_TRY(pick_format(arguments, &format, error));
    const char *path = arguments->values[OUTPUT];
    if (arguments->given[EXPLAIN] && format != &roundel_summary_format &&
        (!path || strcmp(path, "-") == 0))
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "--explain prints to standard output, so the %s needs -o FILE",
                            format->name);
    roundel_export_options export = {.format = format->name, .node = arguments->values[NODE]};
    if (arguments->given[PACKET_BYTES])
        ROUNDEL_TRY(cli_number(&cli_plan_command, arguments, PACKET_BYTES, 1, INT64_MAX,
                               &export.packet_bytes, error));
    roundel_loaded planned;
    roundel_status status = cli_plan(arguments, &export, &planned, error);
    if (status == ROUNDEL_OK)
        status = cli_export(&planned, export, path, error);
    if (status == ROUNDEL_OK && arguments->given[EXPLAIN])
        roundel_word_explain(planned.schedule, stdout);
    roundel_loaded_free(&planned);
    return status;
}

const cli_command cli_plan_command = {
    .name = "plan",
    .summary = "Plan a collective for a fabric, and check the plan",
    .description =
        CLI_FABRIC_HELP "\n\nWithout --format, the ending of the output file picks the format.",
    .examples = "roundel plan 16x8 --explain\n"
                "roundel plan torus:4x4x8 --collective allreduce -o plan.json\n"
                "roundel plan mesh:8x8 --down 9-10 --format csv",
    .operand = "FABRIC",
    .options =
        {
            CLI_PLANNING_OPTIONS,
            [FORMAT] = {"format", "NAME", "what to write", "summary", 0, format_choice},
            [OUTPUT] =
                {.name = "output", "FILE", "write there, whole or not at all", .letter = 'o'},
            [NODE] = {.name = "node", "NAME", "for c and memh: only this node's table"},
            [PACKET_BYTES] = {.name = "packet-bytes",
                              "N",
                              "for chakra: a packet's size (default: 1048576)"},
            [EXPLAIN] = {.name = "explain",
                         .help = "print a torus's tree as a word over operators"},
        },
    .run = run,
};
