/* The commands of the program `roundel`, and what is made from their table. */
#ifndef ROUNDEL_CLI_COMMANDS_H
#define ROUNDEL_CLI_COMMANDS_H

#include "cli/command.h"

#include <stdio.h>

#define CLI_TAGLINE "All-gather and leader election in the fewest rounds"

/* All commands of this build, then NULL. */
extern const cli_command *const cli_commands[];

/* The error for a mistyped name suggests the nearest. */
roundel_status cli_find_command(const char *name, const cli_command **command,
                                roundel_error *error);

void cli_print_overview(FILE *stream);
void cli_print_manual(const cli_command *command); /* of the whole program, for NULL */
void cli_print_completion(void);

#endif
