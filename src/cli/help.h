/* Help, made from the table of commands. */
#ifndef ROUNDEL_CLI_HELP_H
#define ROUNDEL_CLI_HELP_H

#include "cli/command.h"

#include <stdio.h>

void cli_print_overview(FILE *stream);
void cli_print_help(const cli_command *command);

#endif
