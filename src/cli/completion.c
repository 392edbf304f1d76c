/* Completion for bash. Where it offers nothing, the shell falls back on file names. */
#include "cli/commands.h"

static void print_choices(const cli_command *command, const cli_option *option)
{
    printf("    %s:--%s) words='", command->name, option->name);
    for (size_t i = 0; option->choice && option->choice(i).name; i++)
        printf("%s ", option->choice(i).name);
    puts("' ;;");
}

static void print_command(const cli_command *command)
{
    for (int i = 0; i < CLI_MOST_OPTIONS && command->options[i].name; i++)
        if (command->options[i].argument)
            print_choices(command, &command->options[i]);
    printf("    %s:*) [[ $2 != -* ]] || words='", command->name);
    for (int i = 0; i < CLI_MOST_OPTIONS && command->options[i].name; i++)
        printf("--%s ", command->options[i].name);
    puts("--help' ;;");
}

void cli_print_completion(void)
{
    fputs("_roundel() {\n"
          "    local words=\n"
          "    case ${COMP_WORDS[1]}:$3 in\n"
          "    *:\"$1\" | help:help) words='",
          stdout);
    for (const cli_command *const *command = cli_commands; *command; command++)
        printf("%s ", (*command)->name);
    puts("' ;;");
    for (const cli_command *const *command = cli_commands; *command; command++)
        print_command(*command);
    puts("    esac\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n"
         "}\n"
         "complete -o default -F _roundel roundel");
}
