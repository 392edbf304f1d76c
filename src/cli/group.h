/* The options that name a group, which `lead` and `status` share. */
#ifndef ROUNDEL_CLI_GROUP_H
#define ROUNDEL_CLI_GROUP_H

#include "cli/command.h"
#include "lead/peers.h"

/* They come first in a command's table. */
enum {
    CLI_PEERS,
    CLI_PEERS_FILE,
    CLI_KEY,
    CLI_GROUP_OPTIONS
};

#define CLI_GROUP_OPTION_TABLE                                                             \
    [CLI_PEERS] = {"peers", "LIST", .help = "all members as HOST:PORT,..., in any order"}, \
    [CLI_PEERS_FILE] = {"peers-file", "FILE",                                              \
                        .help = "the same from a file, one HOST:PORT a line"},             \
    [CLI_KEY] = {"key", "FILE", .help = "the group's secret, from 'roundel keygen'"}

/* Free `peers`, which must start empty, whether or not this succeeds. */
roundel_status cli_read_group(const cli_arguments *arguments, roundel_time lease,
                              roundel_peers *peers, roundel_group *group, roundel_error *error);

/* Reads an option's value such as 250ms, 1.5s, 2m or 1h, from `least` to an hour. */
roundel_status cli_duration(const cli_command *command, const cli_arguments *arguments, int option,
                            roundel_time least, roundel_time *duration, roundel_error *error);

#endif
