#include "cli/group.h"
#include "lead/daemon.h"
#include "lead/job.h"

#include <unistd.h>

enum {
    SELF = CLI_GROUP_OPTIONS,
    LISTEN,
    STATE,
    LEASE,
    GRACE,
    PRIORITY,
    WITNESS,
    CONTAIN
};

extern const cli_command cli_lead_command;

static const struct {
    cli_choice choice;
    unsigned allowed;
} containments[] = {
    {{"auto", "the first of the two that works here"},
     ROUNDEL_PID_NAMESPACE | ROUNDEL_USER_NAMESPACE | ROUNDEL_TRACE},
    {{"namespace", "in a PID namespace of its own"},
     ROUNDEL_PID_NAMESPACE | ROUNDEL_USER_NAMESPACE},
    {{"trace", "under ptrace, with the host's process numbers"}, ROUNDEL_TRACE},
    {{NULL, NULL}, 0},
};

static cli_choice containment_choice(size_t index)
{
    return containments[index].choice;
}

static roundel_status read_options(const cli_arguments *arguments, roundel_daemon_options *options,
                                   roundel_error *error)
{
    if (!arguments->given[WITNESS] && !arguments->operands[0])
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "give a COMMAND after --, or --witness");
    if (options->listen && !options->self)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "--listen needs --self");
    uint64_t priority;
    roundel_time lease;
    ROUNDEL_TRY(cli_number(&cli_lead_command, arguments, PRIORITY, 0, ROUNDEL_MOST_PRIORITY,
                           &priority, error));
    options->priority = (uint16_t)priority;
    ROUNDEL_TRY(cli_duration(&cli_lead_command, arguments, GRACE, 0, &options->grace, error));
    ROUNDEL_TRY(
        cli_duration(&cli_lead_command, arguments, LEASE, ROUNDEL_LEASE_SHORTEST, &lease, error));
    return cli_read_group(arguments, lease, options->peers, &options->group, error);
}

static roundel_status lead(const cli_arguments *arguments, roundel_error *error)
{
    roundel_peers peers = {0};
    roundel_daemon_options options = {
        .peers = &peers,
        .self = arguments->values[SELF],
        .listen = arguments->values[LISTEN],
        .state_folder = arguments->values[STATE],
        .command = arguments->given[WITNESS] ? NULL : arguments->operands,
        .containments = containments[arguments->choices[CONTAIN]].allowed,
        .log = STDERR_FILENO,
    };
    roundel_status status = read_options(arguments, &options, error);
    if (status == ROUNDEL_OK)
        status = roundel_daemon_run(&options, error);
    roundel_peers_free(&peers);
    return status;
}

const cli_command cli_lead_command = {
    .name = "lead",
    .summary = "Run a command on at most one host of a group",
    .description =
        "Start the same line on every host. The one that a majority grants the lease\n"
        "runs COMMAND, with a number in ROUNDEL_FENCE that is higher than any before.\n"
        "When that host fails, another takes over within about one lease, and only once\n"
        "the old job and all its descendants are dead.\n"
        "\n"
        "When the job exits, the host releases the lease, rests, and goes on voting.\n"
        "SIGTERM, SIGINT or SIGHUP stops the job, releases the lease and exits with 0.",
    .examples = "roundel lead --peers a:7400,b:7400,c:7400 --key group.key -- ./scheduler\n"
                "roundel lead --peers-file peers.txt --key group.key --witness",
    .operand = "[COMMAND...]",
    .takes_command = true,
    .options =
        {
            CLI_GROUP_OPTION_TABLE,
            [SELF] = {"self", "HOST:PORT",
                      .help = "which peer this is, if the addresses do not tell"},
            [LISTEN] = {"listen", "HOST:PORT",
                        .help = "where its datagrams arrive, if not there (NAT)"},
            [STATE] = {"state", "DIR",
                       .help = "instead of /var/lib/roundel or ~/.local/state/roundel"},
            [LEASE] = {"lease", "TIME", .help = "the same on all members", .fallback = "3s"},
            [GRACE] = {"grace", "TIME", .help = "from SIGTERM to SIGKILL, at most",
                       .fallback = "10s"},
            [PRIORITY] = {"priority", "N", .help = "the highest candidate wins", .fallback = "0"},
            [WITNESS] = {"witness", .help = "vote, but never run the job"},
            [CONTAIN] = {"contain", "HOW", "how the job is held", "auto",
                         .choice = containment_choice},
        },
    .run = lead,
};
