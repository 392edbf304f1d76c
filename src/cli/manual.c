/* Manual pages in roff. */
#include "cli/commands.h"
#include "cli/help.h"

/* Prints text and ends the line. With `literal`, empty lines stay as they are. */
static void print_text(const char *text, bool literal)
{
    for (const char *c = text; *c; c++) {
        const bool starts_line = c == text || c[-1] == '\n';
        if (starts_line && *c == '\n' && !literal)
            fputs(".PP", stdout);
        if (starts_line && *c == '.')
            fputs("\\&", stdout);
        if (*c == '-' || *c == '\\')
            putchar('\\');
        if (*c == '\'')
            fputs("\\(aq", stdout);
        else
            putchar(*c == '\\' ? 'e' : *c);
    }
    putchar('\n');
}

static void print_option(const cli_option *option)
{
    fputs(".TP\n\\fB", stdout);
    if (option->letter)
        printf("\\-%c, ", option->letter);
    printf("\\-\\-%s\\fR \\fI%s\\fR\n", option->name, option->argument ? option->argument : "");
    print_text(option->help, false);
    if (option->fallback)
        printf("(default: %s)\n", option->fallback);
    for (size_t i = 0; option->choice && option->choice(i).name; i++) {
        printf(".br\n\\fB%s\\fR: ", option->choice(i).name);
        print_text(option->choice(i).help, false);
    }
}

static void print_command(const cli_command *command)
{
    printf("roundel\\-%s \\- %s\n.SH SYNOPSIS\n.B roundel %s\n", command->name, command->summary,
           command->name);
    const cli_usage usage = cli_synopsis(command);
    print_text(usage.text, false);
    if (command->description) {
        puts(".SH DESCRIPTION");
        print_text(command->description, false);
    }
    if (command->options[0].name)
        puts(".SH OPTIONS");
    for (int i = 0; i < CLI_MOST_OPTIONS && command->options[i].name; i++)
        print_option(&command->options[i]);
    if (command->examples) {
        puts(".SH EXAMPLES\n.nf");
        print_text(command->examples, true);
        puts(".fi");
    }
    puts(".SH SEE ALSO\n.BR roundel (1)");
}

static void print_program(void)
{
    puts("roundel \\- " CLI_TAGLINE
         "\n.SH SYNOPSIS\n.B roundel\nCOMMAND [OPTION...]\n.SH COMMANDS");
    for (const cli_command *const *command = cli_commands; *command; command++)
        printf(".TP\n.BR roundel\\-%s (1)\n%s.\n", (*command)->name, (*command)->summary);
    puts(
        ".SH EXIT STATUS\n"
        "0 for success, 1 for a schedule that fails its check or a run that failed, and 2 for bad\n"
        "usage or an unreadable input.\n"
        ".SH SEE ALSO\n.BR roundel\\-bench (1),\n.BR libroundel (7)");
}

void cli_print_manual(const cli_command *command)
{
    printf(".TH roundel%s%s 1 \"\" \"roundel %s\"\n.SH NAME\n", command ? "-" : "",
           command ? command->name : "", roundel_version());
    if (command)
        print_command(command);
    else
        print_program();
}
