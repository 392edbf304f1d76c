#include "draw/draw.h"

#include "cli/output.h"
#include "cli/planning.h"

#include <string.h>
#include <sys/stat.h>

enum {
    FABRIC = CLI_PLANNING_OPTION_COUNT,
    PACKET,
    OUTPUT,
};

/* No fabric has a dot or a slash before its colon. */
static bool is_file(const char *operand)
{
    struct stat file;
    return strcmp(operand, "-") == 0 || strcspn(operand, "./") < strcspn(operand, ":") ||
           (stat(operand, &file) == 0 && !S_ISDIR(file.st_mode));
}

static roundel_status plan(const cli_arguments *arguments, roundel_medium medium,
                           roundel_loaded *planned, roundel_error *error)
{
    if (arguments->given[FABRIC])
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "--fabric goes with a file of transfers");
    ROUNDEL_TRY(roundel_fabric_parse(arguments->operands[0], arguments->values[CLI_DOWN],
                                     &planned->fabric, error));
    ROUNDEL_TRY(roundel_draw_check(planned->fabric, medium, error));
    return cli_plan_fabric(arguments, NULL, planned, error);
}

static roundel_status load(const cli_arguments *arguments, roundel_fabric **fabric,
                           roundel_loaded *loaded, roundel_error *error)
{
    if (arguments->given[CLI_COLLECTIVE] || arguments->given[CLI_MINIMIZE])
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "%s is drawn as it is: --collective and --minimize go with a fabric",
                            arguments->operands[0]);
    return cli_load(arguments->operands[0], arguments->values[FABRIC], arguments->values[CLI_DOWN],
                    fabric, loaded, error);
}

static roundel_status draw(const cli_arguments *arguments, roundel_medium medium,
                           const roundel_schedule *schedule, roundel_error *error)
{
    uint32_t packet = ROUNDEL_NO_NODE;
    if (arguments->given[PACKET])
        ROUNDEL_TRY(roundel_fabric_find(roundel_schedule_fabric(schedule),
                                        arguments->values[PACKET], &packet, error));
    FILE *stream;
    ROUNDEL_TRY(cli_output_open(arguments->values[OUTPUT], &stream, error));
    return roundel_draw_schedule(stream, medium, schedule, packet, error);
}

static roundel_status run(const cli_arguments *arguments, roundel_error *error)
{
    const char *path = arguments->values[OUTPUT];
    roundel_medium medium = ROUNDEL_SVG;
    if (!path || (strcmp(path, "-") != 0 && !roundel_medium_of(path, &medium)))
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "give -o FILE.svg or -o FILE.html");

    roundel_fabric *fabric = NULL;
    roundel_loaded loaded = {0};
    roundel_status status = is_file(arguments->operands[0])
                                ? load(arguments, &fabric, &loaded, error)
                                : plan(arguments, medium, &loaded, error);
    if (status == ROUNDEL_OK)
        status = cli_output_finish(draw(arguments, medium, loaded.schedule, error), error);
    roundel_loaded_free(&loaded);
    roundel_fabric_free(fabric);
    return status;
}

const cli_command cli_draw_command = {
    .name = "draw",
    .summary = "Draw a schedule as a picture, or as a page that plays it",
    .description =
        "An .svg shows one packet's tree, for up to 16,384 nodes (2,048 in a graph). An\n"
        ".html page plays the whole schedule, for up to 2,048 nodes, and needs no other\n"
        "file. FILE is a schedule, as for roundel verify.\n\n" CLI_FABRIC_HELP,
    .examples = "roundel draw 9x13 -o tree.svg\n"
                "roundel draw mesh:8x8 --down 27 --collective allreduce -o play.html\n"
                "roundel draw plan.json --packet 0 -o tree.svg",
    .operand = "FABRIC|FILE",
    .options =
        {
            CLI_PLANNING_OPTIONS,
            [FABRIC] = {.name = "fabric", "FABRIC", "the fabric of a CSV file of transfers"},
            [PACKET] = {.name = "packet",
                        "NODE",
                        "whose packet to show (default: one in the middle)"},
            [OUTPUT] = {.name = "output",
                        "FILE",
                        "FILE.svg or FILE.html; - is SVG on standard output",
                        .letter = 'o'},
        },
    .run = run,
};
