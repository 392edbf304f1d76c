/* Help, made from the table of commands. */
#ifndef ROUNDEL_CLI_HELP_H
#define ROUNDEL_CLI_HELP_H

#include "cli/command.h"

#include <stdio.h>

void cli_print_overview(FILE *stream, const cli_command *const *commands);

/* `prefix` is what users type before the command's name. */
void cli_print_help(const char *prefix, const cli_command *command);

#endif
