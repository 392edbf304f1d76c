#include "lease/tally.h"

void roundel_tally_clear(roundel_tally *tally)
{
    for (unsigned i = 0; i < tally->members; i++)
        tally->asked[i] = ROUNDEL_NO_GRANT;
    tally->since = ROUNDEL_NO_GRANT;
    tally->later = 0;
}

/* Moves `since` to the earliest of the dates past it. */
static void advance(roundel_tally *tally)
{
    roundel_time earliest = ROUNDEL_END_OF_TIME;
    for (unsigned i = 0; i < tally->members; i++)
        if (tally->asked[i] > tally->since && tally->asked[i] < earliest)
            earliest = tally->asked[i];
    tally->since = earliest;
    for (unsigned i = 0; i < tally->members; i++)
        tally->later -= tally->asked[i] == earliest;
}

bool roundel_tally_add(roundel_tally *tally, uint16_t voter, roundel_time asked)
{
    if (asked <= tally->asked[voter])
        return false;
    tally->later += tally->asked[voter] <= tally->since && asked > tally->since;
    tally->asked[voter] = asked;
    if (tally->later < roundel_majority(tally->members))
        return false;
    advance(tally);
    return true;
}
