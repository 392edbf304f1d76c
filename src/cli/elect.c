/* roundel elect: its options. */
#include "cli/elect.h"

#include "base/array.h"
#include "base/number.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum {
    NODES,
    GROWTH,
    WAKE,
    PORTS,
    SEED,
    TRIALS,
    DROP,
    CRASH,
    CRASH_AFTER,
    TRACE,
    FORMAT,
    OUTPUT
};

enum {
    MOST_TRIALS = 100000000
};

extern const cli_command cli_elect_command;

static const cli_elect_format *const formats[] = {&cli_elect_summary, &cli_elect_json,
                                                  &cli_elect_csv};

static cli_choice format_choice(size_t index)
{
    return index < ROUNDEL_LENGTH(formats) ? formats[index]->choice : (cli_choice){0};
}

static const cli_elect_format *pick_format(const cli_arguments *arguments)
{
    const char *ending = arguments->given[OUTPUT] ? strrchr(arguments->values[OUTPUT], '.') : NULL;
    for (size_t i = 0; ending && !arguments->given[FORMAT] && i < ROUNDEL_LENGTH(formats); i++)
        if (strcasecmp(ending + 1, formats[i]->choice.name) == 0)
            return formats[i];
    return formats[arguments->choices[FORMAT]];
}

static cli_choice ports_choice(size_t index)
{
    static const cli_choice choices[] = {
        [ROUNDEL_PORTS_RANDOM] = {"random", "a random order for each node"},
        [ROUNDEL_PORTS_ADVERSARY] = {"adversary", "the order that costs the most messages"},
        {0},
    };
    return choices[index];
}

static roundel_status parse_item(char *item, const char *name, uint64_t least, uint64_t most,
                                 uint64_t *value, roundel_error *error)
{
    item += strspn(item, " ");
    if (item[0] == '0' && strspn(item, "0123456789") == 3)
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "%s: a comma starts a new value, so write 1000 or 1e3, not 1,000",
                            name);
    if (least == 2 && strcasecmp(item, "n") == 0) {
        *value = CLI_GROWTH_N;
        return ROUNDEL_OK;
    }
    return roundel_number_parse(item, name, least, most, value, error);
}

static roundel_status parse_list(const char *text, const char *name, uint64_t least, uint64_t most,
                                 cli_list *list, roundel_error *error)
{
    char *copy = strdup(text), *rest = copy;
    roundel_status status = copy ? ROUNDEL_OK : roundel_fail_memory(error);
    while (rest && status == ROUNDEL_OK) {
        if (list->count == ROUNDEL_LENGTH(list->at))
            status = roundel_fail(error, ROUNDEL_TOO_LARGE, "%s has more than %zu values", name,
                                  list->count);
        else
            status =
                parse_item(strsep(&rest, ","), name, least, most, &list->at[list->count++], error);
    }
    free(copy);
    return status;
}

static roundel_status parse_chance(const char *text, double *chance, roundel_error *error)
{
    char *end;
    *chance = strtod(text, &end);
    const bool is_percent = strcmp(end, "%") == 0;
    if (is_percent)
        *chance /= 100;
    if (end == text || (*end && !is_percent) || !(*chance >= 0 && *chance <= 1))
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "--drop '%.60s' is not a chance from 0 to 1, such as 0.01 or 1%%",
                            text);
    return ROUNDEL_OK;
}

static void parse_wake(const char *text, cli_elect_request *request)
{
    static const char *const names[] = {
        [ROUNDEL_WAKE_ALL] = "all", [ROUNDEL_WAKE_ONE] = "one", [ROUNDEL_WAKE_RANDOM] = "random"};
    for (size_t i = 0; i < ROUNDEL_LENGTH(names); i++) {
        if (strcasecmp(text, names[i]) == 0) {
            request->scenario.wake = (roundel_wake)i;
            return;
        }
    }
    request->wake_file = text;
}

static roundel_status parse_numbers(const cli_arguments *arguments, cli_elect_request *request,
                                    roundel_error *error)
{
    roundel_scenario *scenario = &request->scenario;
    if (arguments->given[NODES])
        ROUNDEL_TRY(parse_list(arguments->values[NODES], "--nodes", 1, ROUNDEL_SIMULATOR_MAX_NODES,
                               &request->nodes, error));
    ROUNDEL_TRY(parse_list(arguments->values[GROWTH], "--growth", 2, ROUNDEL_ELECTION_MAX_NODES,
                           &request->growths, error));
    ROUNDEL_TRY(
        cli_number(&cli_elect_command, arguments, SEED, 0, UINT64_MAX, &scenario->seed, error));
    ROUNDEL_TRY(
        cli_number(&cli_elect_command, arguments, TRIALS, 1, MOST_TRIALS, &request->trials, error));
    ROUNDEL_TRY(cli_number(&cli_elect_command, arguments, CRASH, 0, ROUNDEL_SIMULATOR_MAX_NODES,
                           &scenario->crashes, error));
    ROUNDEL_TRY(cli_number(&cli_elect_command, arguments, CRASH_AFTER, 0,
                           ROUNDEL_SIMULATOR_MAX_ROUND, &scenario->crash_after, error));
    return parse_chance(arguments->values[DROP], &scenario->drop, error);
}

static roundel_status elect(const cli_arguments *arguments, roundel_error *error)
{
    cli_elect_request request = {
        .scenario.ports = (roundel_wiring)arguments->choices[PORTS],
        .format = pick_format(arguments),
        .traced = arguments->given[TRACE],
    };
    if (roundel_medium_of(arguments->values[OUTPUT], &request.medium))
        request.picture = arguments->values[OUTPUT];
    else
        request.output = arguments->values[OUTPUT];
    parse_wake(arguments->values[WAKE], &request);
    ROUNDEL_TRY(parse_numbers(arguments, &request, error));

    const bool is_one_run =
        request.nodes.count <= 1 && request.growths.count == 1 && request.trials == 1;
    if (request.nodes.count == 0 && !request.wake_file)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "give --nodes N or --wake FILE");
    if (arguments->given[CRASH_AFTER] && !arguments->given[CRASH])
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "--crash-after needs --crash N");
    if (request.traced && (!is_one_run || request.format != &cli_elect_summary))
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "--trace shows one run, as text: leave out lists, --trials, and JSON "
                            "or CSV");
    if (request.picture && !is_one_run)
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "a picture shows one run: leave out lists and --trials");
    return cli_elect_run(&request, error);
}

const cli_command cli_elect_command = {
    .name = "elect",
    .summary = "Simulate a leader election, beside its exact bounds",
    .description =
        "Runs the election of Gafni, Afek and Kleinrock on a simulated complete network\n"
        "of up to 100 million nodes. The highest id among the earliest initiators wins.\n"
        "Exits with 1 if faults leave a run without a leader.\n"
        "\n"
        "A wake-up file has the columns id and round, a row a node. A node with an empty\n"
        "round only answers. Without a file, the ids are 0 to N - 1.\n"
        "\n"
        "Without --format, the ending of the output file picks the format.",
    .examples = "roundel elect --nodes 1000000\n"
                "roundel elect --nodes 4 --trace\n"
                "roundel elect --nodes 48 -o election.html\n"
                "roundel elect --nodes 4096 --growth 2,4,16,64,n --ports adversary\n"
                "roundel elect --nodes 100 --drop 0.1% --trials 1000",
    .options =
        {
            [NODES] = {"nodes", "N,...", "how many nodes; a list sweeps", .letter = 'n'},
            [GROWTH] = {"growth", "C,...", "from 2 to n: fewer rounds for more messages",
                        .fallback = "2"},
            [WAKE] = {"wake", "WHO", "who stands: all, one, random, or a file", .fallback = "all"},
            [PORTS] = {"ports", "ORDER", "where each node's ports lead", "random",
                       .choice = ports_choice},
            [SEED] = {"seed", "S", "the seed of the first trial", .fallback = "1"},
            [TRIALS] = {"trials", "K", "repeat with the next seeds, and give the spread",
                        .fallback = "1"},
            [DROP] = {"drop", "CHANCE", "lose each message with this chance", .fallback = "0"},
            [CRASH] = {"crash", "N", "stop this many random nodes for good", .fallback = "0"},
            [CRASH_AFTER] = {"crash-after", "ROUNDS", "from the first wake-up to the crashes",
                             .fallback = "0"},
            [TRACE] = {"trace", .help = "print every message"},
            [FORMAT] = {"format", "FORMAT", "how to print the results", "summary",
                        .choice = format_choice},
            [OUTPUT] = {"output", "FILE",
                        "write the results there, or draw the run in FILE.svg or FILE.html",
                        .letter = 'o'},
        },
    .run = elect,
};
