/* The file in which a member keeps its voter's record. */
#ifndef ROUNDEL_LEAD_STATE_H
#define ROUNDEL_LEAD_STATE_H

#include "lease/voter.h"

#include <limits.h>
#include <roundel/base.h>

typedef struct {
    char path[PATH_MAX];
    int lock; /* -1 until it is held */
} roundel_state;

/* Locks and reads the file of the member `name` in `folder`, or in the user's or the system's own
 * for NULL. A missing file gives a record of zeros; a damaged one is refused and left alone.
 * Close it whether or not this succeeds. */
roundel_status roundel_state_open(roundel_state *state, const char *folder, const char *name,
                                  roundel_record *record, roundel_error *error);
void roundel_state_close(roundel_state *state);

/* Blocks until the record is on disk. A failure leaves the old one whole. Safe on any thread. */
roundel_status roundel_state_write(const roundel_state *state, roundel_record record,
                                   roundel_error *error);

#endif
