/* A command's help, made from its table of options. */
#ifndef ROUNDEL_CLI_HELP_H
#define ROUNDEL_CLI_HELP_H

#include "cli/command.h"

typedef struct {
    char text[64];
} cli_usage;

/* What follows a command's name in its usage. */
cli_usage cli_synopsis(const cli_command *command);

/* `prefix` is what users type before the command's name. */
void cli_print_help(const char *prefix, const cli_command *command);

#endif
