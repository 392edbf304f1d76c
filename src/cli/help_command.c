#include "base/array.h"
#include "cli/commands.h"
#include "cli/help.h"

void cli_print_overview(FILE *stream)
{
    fputs("Usage: roundel COMMAND [OPTION...]\n\n" CLI_TAGLINE ".\n\nCommands:\n", stream);
    for (const cli_command *const *command = cli_commands; *command; command++)
        fprintf(stream, "  %-8s %s\n", (*command)->name, (*command)->summary);
    fputs(
        "\n'roundel COMMAND --help' describes a command; 'roundel --version' gives the version.\n",
        stream);
}

enum {
    TEXT,
    MANUAL,
    BASH,
};

static cli_choice format_choice(size_t index)
{
    static const cli_choice formats[] = {
        [TEXT] = {"text", "for the terminal"},
        [MANUAL] = {"man", "a manual page"},
        [BASH] = {"bash", "the shell's completion of all commands"},
    };
    return index < ROUNDEL_LENGTH(formats) ? formats[index] : (cli_choice){0};
}

static roundel_status run(const cli_arguments *arguments, roundel_error *error)
{
    const cli_command *command = NULL;
    if (arguments->operands[0])
        ROUNDEL_TRY(cli_find_command(arguments->operands[0], &command, error));
    if (arguments->choices[0] == TEXT && command)
        cli_print_help("roundel ", command);
    else if (arguments->choices[0] == TEXT)
        cli_print_overview(stdout);
    else if (arguments->choices[0] == MANUAL)
        cli_print_manual(command);
    else
        cli_print_completion();
    return ROUNDEL_OK;
}

const cli_command cli_help_command = {
    .name = "help",
    .summary = "Describe a command",
    .examples = "roundel help plan\n"
                "source <(roundel help --format bash)",
    .operand = "[COMMAND]",
    .options = {{"format", "NAME", "what to write", "text", 0, format_choice}},
    .run = run,
};
