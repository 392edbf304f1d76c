#include "cli/group.h"

#include "base/array.h"
#include "lead/key.h"

#include <string.h>

roundel_status cli_read_group(const cli_arguments *arguments, roundel_time lease,
                              roundel_peers *peers, roundel_group *group, roundel_error *error)
{
    const char *list = arguments->values[CLI_PEERS], *file = arguments->values[CLI_PEERS_FILE];
    if (!list == !file)
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "give either --peers HOST:PORT,... or --peers-file FILE");
    if (!arguments->values[CLI_KEY])
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "give --key FILE; 'roundel keygen FILE' makes one");
    ROUNDEL_TRY(list ? roundel_peers_parse(peers, list, error)
                     : roundel_peers_read(peers, file, error));
    ROUNDEL_TRY(roundel_key_read(arguments->values[CLI_KEY], group->key, error));
    group->settings = roundel_peers_settings(peers, lease);
    return ROUNDEL_OK;
}

static double microseconds_in(const char *unit)
{
    static const struct {
        const char *name;
        double microseconds;
    } units[] = {{"ms", 1e3}, {"s", 1e6}, {"m", 60e6}, {"h", 3600e6}};
    for (size_t i = 0; i < ROUNDEL_LENGTH(units); i++)
        if (strcmp(unit, units[i].name) == 0)
            return units[i].microseconds;
    return 0;
}

roundel_status cli_duration(const cli_command *command, const cli_arguments *arguments, int option,
                            roundel_time least, roundel_time *duration, roundel_error *error)
{
    const char *text = arguments->values[option], *name = command->options[option].name;
    char *unit;
    const double number = strtod(text, &unit), scale = microseconds_in(unit);
    if ((unit == text || scale == 0) && strcmp(text, "0") != 0)
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "--%s '%.60s' is not a time with a unit, such as 250ms or 3s", name,
                            text);
    /* In whole microseconds, so that 0.3s on one host is 300ms on another. */
    const double microseconds = number * scale + 0.5;
    *duration = microseconds >= 0 && microseconds < 1e15 ? (roundel_time)microseconds * 1000 : -1;
    if (*duration < least || *duration > ROUNDEL_LEASE_LONGEST)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "--%s '%.60s' is not from %gms to 1h", name,
                            text, (double)least / ROUNDEL_MILLISECOND);
    return ROUNDEL_OK;
}
