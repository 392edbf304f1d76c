/* The grants that one tenure has, each dated from before it was asked for. */
#ifndef ROUNDEL_LEASE_TALLY_H
#define ROUNDEL_LEASE_TALLY_H

#include "lease/message.h"

#include <stdbool.h>

#define ROUNDEL_NO_GRANT ((roundel_time)-1)

typedef struct {
    uint16_t members;
    roundel_time *asked; /* for each voter, the date of its latest grant; the caller's array */
    roundel_time since;  /* the latest date that a majority has reached, or ROUNDEL_NO_GRANT */
    unsigned later;      /* voters past that date: always short of a majority */
} roundel_tally;

void roundel_tally_clear(roundel_tally *tally);

/* Counts a grant, however often and late it comes. Returns whether `since` has moved on. */
bool roundel_tally_add(roundel_tally *tally, uint16_t voter, roundel_time asked);

#endif
