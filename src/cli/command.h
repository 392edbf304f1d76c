/* What a command declares, and what it is handed. Parsing and help both come from here. */
#ifndef ROUNDEL_CLI_COMMAND_H
#define ROUNDEL_CLI_COMMAND_H

#include "base/error.h"

enum {
    CLI_MOST_OPTIONS = 24
};

/* One of the fixed values that an option takes. */
typedef struct {
    const char *name; /* NULL past the last one */
    const char *help;
} cli_choice;

typedef struct {
    const char *name;
    const char *argument; /* its name in the help; NULL for a flag */
    const char *help;
    const char *fallback; /* the default, if any */
    char letter;
    cli_choice (*choice)(size_t index); /* if set, the value must be one of these */
} cli_option;

/* Options are indexed as in the command's table. */
typedef struct {
    const char *values[CLI_MOST_OPTIONS]; /* the default or NULL if not given; "" for a flag */
    size_t choices[CLI_MOST_OPTIONS];     /* the index of the value among the option's choices */
    bool given[CLI_MOST_OPTIONS];
    char **operands; /* ends with NULL */
    bool wants_help;
} cli_arguments;

typedef struct {
    const char *name;
    const char *summary;     /* one line */
    const char *description; /* paragraphs, wrapped at 80 columns */
    const char *examples;    /* one command a line */
    const char *operand;     /* the name of its one operand, if any; in brackets if optional */
    bool takes_command;      /* the operand is a command line, whose options are not ours */
    cli_option options[CLI_MOST_OPTIONS];

    /* Results go to standard output. `main` prints the error and picks the exit status. */
    roundel_status (*run)(const cli_arguments *arguments, roundel_error *error);
} cli_command;

/* Parses a command's part of the command line; argv[0] is its name. */
roundel_status cli_parse(const cli_command *command, int argc, char **argv,
                         cli_arguments *arguments, roundel_error *error);

/* Reads the value of a numeric option, which must have one. */
roundel_status cli_number(const cli_command *command, const cli_arguments *arguments, int option,
                          uint64_t least, uint64_t most, uint64_t *value, roundel_error *error);

/* 0 for success, 2 for bad usage or input, and 1 for the rest. */
int cli_exit_status(roundel_status status);

#endif
