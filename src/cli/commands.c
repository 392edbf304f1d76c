#include "cli/commands.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

extern const cli_command cli_plan_command, cli_verify_command, cli_draw_command, cli_elect_command,
    cli_keygen_command, cli_lead_command, cli_status_command, cli_help_command;

const cli_command *const cli_commands[] = {
#ifdef ROUNDEL_HAS_FORMATS
    &cli_plan_command,   &cli_verify_command,
    &cli_draw_command,
#endif
    &cli_elect_command,
#ifdef ROUNDEL_HAS_LEAD
    &cli_keygen_command, &cli_lead_command,
    &cli_status_command,
#endif
    &cli_help_command,   NULL,
};

/* Whether the two differ by at most one letter added, dropped or changed, or one pair swapped. */
static bool is_near(const char *a, const char *b)
{
    while (*a && tolower((unsigned char)*a) == *b)
        a++, b++;
    if (!*a || !*b)
        return strlen(a) + strlen(b) <= 1;
    return !strcasecmp(a + 1, b) || !strcasecmp(a, b + 1) || !strcasecmp(a + 1, b + 1) ||
           (a[0] == b[1] && a[1] == b[0] && !strcasecmp(a + 2, b + 2));
}

roundel_status cli_find_command(const char *name, const cli_command **command, roundel_error *error)
{
    const cli_command *nearest = NULL;
    for (size_t i = 0; (*command = cli_commands[i]) != NULL; i++) {
        if (strcmp(name, (*command)->name) == 0)
            return ROUNDEL_OK;
        if (is_near(name, (*command)->name))
            nearest = *command;
    }
    if (nearest)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "unknown command '%.60s'; did you mean '%s'?",
                            name, nearest->name);
    return roundel_fail(error, ROUNDEL_BAD_INPUT, "unknown command '%.60s'; see 'roundel --help'",
                        name);
}
