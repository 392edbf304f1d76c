#include "cli/help.h"

#include <stdio.h>
#include <string.h>

enum {
    HELP_COLUMN = 26
};

cli_usage cli_synopsis(const cli_command *command)
{
    cli_usage usage;
    snprintf(usage.text, sizeof usage.text, "[OPTION...]%s%s%s",
             command->takes_command ? " --" : "", command->operand ? " " : "",
             command->operand ? command->operand : "");
    return usage;
}

static void print_option(const cli_option *option)
{
    int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
    width += printf("--%s %s", option->name, option->argument ? option->argument : "");
    printf("%*s %s", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", option->help);
    if (option->fallback)
        printf(" (default: %s)", option->fallback);
    putchar('\n');
    for (size_t i = 0; option->choice && option->choice(i).name; i++)
        printf("          %-*s %s\n", HELP_COLUMN - 8, option->choice(i).name,
               option->choice(i).help);
}

static void print_indented(const char *text)
{
    while (*text) {
        const size_t length = strcspn(text, "\n");
        printf("  %.*s\n", (int)length, text);
        text += length + (text[length] != '\0');
    }
}

void cli_print_help(const char *prefix, const cli_command *command)
{
    printf("Usage: %s%s %s\n\n%s.\n", prefix, command->name, cli_synopsis(command).text,
           command->summary);
    if (command->description)
        printf("\n%s\n", command->description);
    puts("\nOptions:");
    for (int i = 0; i < CLI_MOST_OPTIONS && command->options[i].name; i++)
        print_option(&command->options[i]);
    print_option(&(cli_option){.name = "help", .letter = 'h', .help = "print this help"});
    if (command->examples) {
        puts("\nExamples:");
        print_indented(command->examples);
    }
}
