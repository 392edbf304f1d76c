#include "cli/command.h"

#include "base/number.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    FIRST_LONG_CODE = 256
};

/* A command's options in the two forms that getopt_long takes. */
typedef struct {
    char letters[2 * CLI_MOST_OPTIONS + 4];
    struct option names[CLI_MOST_OPTIONS + 2];
} getopt_tables;

static void make_tables(const cli_command *command, getopt_tables *tables)
{
    char *letter = stpcpy(tables->letters, command->takes_command ? "+:h" : ":h");
    int i = 0;
    for (; i < CLI_MOST_OPTIONS && command->options[i].name; i++) {
        const cli_option *option = &command->options[i];
        tables->names[i] = (struct option){option->name, option->argument != NULL, NULL,
                                           option->letter ? option->letter : FIRST_LONG_CODE + i};
        if (option->letter)
            *letter++ = option->letter;
        if (option->letter && option->argument)
            *letter++ = ':';
    }
    tables->names[i] = (struct option){"help", no_argument, NULL, 'h'};
}

/* All-Reduce, all_reduce and allreduce are one word. */
static bool is_same_word(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "-_");
        b += strspn(b, "-_");
        if (!*a || strncasecmp(a, b, 1) != 0)
            return !*a && !*b;
    }
}

static roundel_status find_choice(const cli_option *option, const char *value, size_t *index,
                                  roundel_error *error)
{
    char names[256] = "";
    for (*index = 0; option->choice(*index).name; ++*index) {
        const char *name = option->choice(*index).name;
        if (is_same_word(name, value))
            return ROUNDEL_OK;
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", *index ? ", " : "",
                 name);
    }
    return roundel_fail(error, ROUNDEL_BAD_INPUT, "--%s '%.60s' is not one of: %s", option->name,
                        value, names);
}

static roundel_status take_option(const getopt_tables *tables, int code, const char *typed,
                                  cli_arguments *arguments, roundel_error *error)
{
    if (code == ':')
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "%s needs a value", typed);
    if (code == '?' && optopt > 0 && optopt < FIRST_LONG_CODE)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "unknown option '-%c'", optopt);
    if (code == '?')
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "unknown option '%.60s'", typed);
    if (code == 'h') {
        arguments->wants_help = true;
        return ROUNDEL_OK;
    }
    int i = 0;
    while (tables->names[i].val != code)
        i++;
    if (arguments->given[i] && optarg)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "--%s is given twice", tables->names[i].name);
    arguments->given[i] = true;
    arguments->values[i] = optarg ? optarg : "";
    return ROUNDEL_OK;
}

static roundel_status check_operands(const cli_command *command, char **operands,
                                     roundel_error *error)
{
    if (!operands[0] && (!command->operand || command->operand[0] == '['))
        return ROUNDEL_OK;
    if (!operands[0])
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "%s is missing", command->operand);
    const char *extra = operands[command->operand != NULL];
    if (extra && !command->takes_command)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "unexpected argument '%.60s'", extra);
    return ROUNDEL_OK;
}

roundel_status cli_parse(const cli_command *command, int argc, char **argv,
                         cli_arguments *arguments, roundel_error *error)
{
    getopt_tables tables = {0};
    make_tables(command, &tables);
    *arguments = (cli_arguments){0};
    for (int code; (code = getopt_long(argc, argv, tables.letters, tables.names, NULL)) != -1;)
        ROUNDEL_TRY(take_option(&tables, code, argv[optind - 1], arguments, error));
    arguments->operands = argv + optind;
    if (arguments->wants_help)
        return ROUNDEL_OK;

    for (int i = 0; i < CLI_MOST_OPTIONS; i++) {
        const cli_option *option = &command->options[i];
        if (!arguments->given[i])
            arguments->values[i] = option->fallback;
        if (option->choice && arguments->values[i])
            ROUNDEL_TRY(find_choice(option, arguments->values[i], &arguments->choices[i], error));
    }
    return check_operands(command, arguments->operands, error);
}

roundel_status cli_number(const cli_command *command, const cli_arguments *arguments, int option,
                          uint64_t least, uint64_t most, uint64_t *value, roundel_error *error)
{
    char name[64];
    snprintf(name, sizeof name, "--%s", command->options[option].name);
    return roundel_number_parse(arguments->values[option], name, least, most, value, error);
}

int cli_exit_status(roundel_status status)
{
    if (status == ROUNDEL_OK)
        return 0;
    return status == ROUNDEL_BAD_INPUT || status == ROUNDEL_TOO_LARGE ? 2 : 1;
}
