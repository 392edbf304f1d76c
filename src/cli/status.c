#include "base/arithmetic.h"
#include "base/array.h"
#include "cli/group.h"
#include "lead/survey.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>

enum {
    TIMEOUT = CLI_GROUP_OPTIONS,
    FORMAT
};

extern const cli_command cli_status_command;

typedef struct {
    const roundel_peers *peers;
    const roundel_answer *answers;
    const roundel_message *holder; /* its own report, or NULL */
    unsigned reachable;
} findings;

static const char *role_of(const roundel_answer *answer)
{
    static const char *const roles[ROUNDEL_ROLES] = {
        [ROUNDEL_FOLLOWING] = "follower", [ROUNDEL_PROBING] = "isolated",
        [ROUNDEL_STANDING] = "candidate", [ROUNDEL_ASKING] = "nominee",
        [ROUNDEL_HOLDING] = "holder",     [ROUNDEL_STOPPING] = "stopping"};
    static const char *const absences[] = {[ROUNDEL_NO_ANSWER] = "unreachable",
                                           [ROUNDEL_NO_ADDRESS] = "unresolved",
                                           [ROUNDEL_OTHER_PEERS] = "other-peers"};
    if (answer->kind != ROUNDEL_ANSWERED)
        return absences[answer->kind];
    const roundel_message *report = &answer->report;
    return report->detail == ROUNDEL_FOLLOWING && report->rank == 0 ? "voter"
                                                                    : roles[report->detail];
}

static const char *name_of(const findings *found, size_t member)
{
    return member == ROUNDEL_NOBODY ? NULL : found->peers->endpoints[member].name;
}

static void print_row(const findings *found, size_t member, int width)
{
    const roundel_answer *answer = &found->answers[member];
    const roundel_message *report = &answer->report;
    printf("%-*s  ", width, name_of(found, member));
    if (answer->kind != ROUNDEL_ANSWERED) {
        puts(role_of(answer));
        return;
    }
    char priority[8] = "-", lease[16];
    if (report->rank > 0)
        snprintf(priority, sizeof priority, "%u", report->rank - 1U);
    snprintf(lease, sizeof lease, "%gs", (double)answer->lease / ROUNDEL_SECOND);
    printf("%-11s  %-8s  %-6s  ", role_of(answer), priority, lease);
    if (report->subject == ROUNDEL_NOBODY)
        puts("-");
    else
        printf("%s, fence %" PRIu64 "\n", name_of(found, report->subject), report->fence);
}

static roundel_status print_summary(const findings *found, roundel_error *error)
{
    (void)error;
    if (found->holder)
        printf("holder %s, fence %" PRIu64, name_of(found, found->holder->from),
               found->holder->fence);
    else
        printf("no holder");
    printf("; %u of %zu members reachable\n\n", found->reachable, found->peers->count);

    size_t width = strlen("member");
    for (size_t i = 0; i < found->peers->count; i++)
        width = ROUNDEL_MAX(width, strlen(name_of(found, i)));
    printf("%-*s  role         priority  lease   follows\n", (int)width, "member");
    for (size_t i = 0; i < found->peers->count; i++)
        print_row(found, i, (int)width);
    return ROUNDEL_OK;
}

static json_t *number_if(bool known, uint64_t number)
{
    return known ? json_integer((json_int_t)number) : json_null();
}

static json_t *describe(const findings *found, size_t member)
{
    const roundel_answer *answer = &found->answers[member];
    const roundel_message *report = &answer->report;
    const bool reachable = answer->kind == ROUNDEL_ANSWERED;
    const char *follows = reachable ? name_of(found, report->subject) : NULL;
    return json_pack("{ss sb ss so so ss? so}", "member", name_of(found, member), "reachable",
                     reachable, "role", role_of(answer), "priority",
                     number_if(reachable && report->rank > 0, report->rank - 1U), "lease_ms",
                     number_if(reachable, (uint64_t)(answer->lease / ROUNDEL_MILLISECOND)),
                     "follows", follows, "fence", number_if(follows, report->fence));
}

static roundel_status print_json(const findings *found, roundel_error *error)
{
    json_t *members = json_array();
    bool whole = true;
    for (size_t i = 0; i < found->peers->count; i++)
        whole &= json_array_append_new(members, describe(found, i)) == 0;
    const roundel_message *holder = found->holder;
    json_t *all =
        json_pack("{ss? so si so}", "holder", holder ? name_of(found, holder->from) : NULL, "fence",
                  number_if(holder, holder ? holder->fence : 0), "reachable", (int)found->reachable,
                  "members", members);
    if (all && whole) {
        json_dumpf(all, stdout, JSON_INDENT(2));
        putchar('\n');
    }
    json_decref(all);
    return all && whole ? ROUNDEL_OK : roundel_fail_memory(error);
}

static const struct {
    cli_choice choice;
    roundel_status (*print)(const findings *found, roundel_error *error);
} formats[] = {
    {{"summary", "a table for people"}, print_summary},
    {{"json", "the same for programs"}, print_json},
    {{NULL, NULL}, NULL},
};

static cli_choice format_choice(size_t index)
{
    return formats[index].choice;
}

static roundel_status conclude(const roundel_peers *peers, const roundel_answer *answers,
                               size_t format, roundel_error *error)
{
    findings found = {.peers = peers, .answers = answers};
    for (size_t i = 0; i < peers->count; i++) {
        const roundel_message *report = &answers[i].report;
        if (answers[i].kind != ROUNDEL_ANSWERED)
            continue;
        found.reachable++;
        /* The lease may have moved between two answers. */
        if (report->detail == ROUNDEL_HOLDING &&
            (!found.holder || report->fence > found.holder->fence))
            found.holder = report;
    }
    ROUNDEL_TRY(formats[format].print(&found, error));
    if (found.holder)
        return ROUNDEL_OK;
    return roundel_fail(error, ROUNDEL_FAILED,
                        found.reachable ? "no holder answers"
                                        : "no member answers for this key and list of peers");
}

static roundel_status ask(const cli_arguments *arguments, roundel_peers *peers,
                          roundel_error *error)
{
    roundel_time timeout;
    roundel_group group;
    roundel_answer *answers;
    ROUNDEL_TRY(cli_duration(&cli_status_command, arguments, TIMEOUT, ROUNDEL_MILLISECOND, &timeout,
                             error));
    ROUNDEL_TRY(cli_read_group(arguments, 0, peers, &group, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(answers, peers->count, error));
    roundel_status status = roundel_survey(peers, &group, timeout, answers, error);
    if (status == ROUNDEL_OK)
        status = conclude(peers, answers, arguments->choices[FORMAT], error);
    free(answers);
    return status;
}

static roundel_status show_status(const cli_arguments *arguments, roundel_error *error)
{
    roundel_peers peers = {0};
    const roundel_status status = ask(arguments, &peers, error);
    roundel_peers_free(&peers);
    return status;
}

const cli_command cli_status_command = {
    .name = "status",
    .summary = "Show who holds a group's lease, and who is reachable",
    .description = "Asks every member, from any host that has the key. Exits with 1 if no member\n"
                   "says that it holds the lease. A member with another key does not answer.",
    .examples = "roundel status --peers a:7400,b:7400,c:7400 --key group.key",
    .options =
        {
            CLI_GROUP_OPTION_TABLE,
            [TIMEOUT] = {"timeout", "TIME", .help = "how long to wait for a silent member",
                         .fallback = "500ms"},
            [FORMAT] = {"format", "FORMAT", "how to print it", "summary", .choice = format_choice},
        },
    .run = show_status,
};
