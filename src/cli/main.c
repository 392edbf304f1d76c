#include "cli/commands.h"
#include "cli/help.h"
#include "cli/output.h"

#include <signal.h>
#include <string.h>

static roundel_status run(const cli_command *command, int argc, char **argv, roundel_error *error)
{
    cli_arguments arguments;
    if (cli_parse(command, argc, argv, &arguments, error) != ROUNDEL_OK) {
        const roundel_error cause = *error;
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "%s; see 'roundel %s --help'", cause.message,
                            command->name);
    }
    if (!arguments.wants_help)
        return command->run(&arguments, error);
    cli_print_help("roundel ", command);
    return ROUNDEL_OK;
}

static roundel_status dispatch(int argc, char **argv, roundel_error *error)
{
    const char *name = argv[0];
    if (strcmp(name, "--version") == 0) {
        printf("roundel %s\n", roundel_version());
        return ROUNDEL_OK;
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) {
        cli_print_overview(stdout);
        return ROUNDEL_OK;
    }
    const cli_command *command;
    ROUNDEL_TRY(cli_find_command(name, &command, error));
    return run(command, argc, argv, error);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        cli_print_overview(stderr);
        return cli_exit_status(ROUNDEL_BAD_INPUT);
    }
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on file size shows as a failed write */
    roundel_error error;
    roundel_status status = dispatch(argc - 1, argv + 1, &error);
    if (status == ROUNDEL_OK)
        status = cli_flush(stdout, "standard output", &error);
    if (status != ROUNDEL_OK) {
        fflush(stdout);
        fprintf(stderr, "roundel: %s\n", error.message);
    }
    return cli_exit_status(status);
}
