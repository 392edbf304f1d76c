/* A member's one vote. With the holder's tally, this is all that safety rests on. */
#ifndef ROUNDEL_LEASE_VOTER_H
#define ROUNDEL_LEASE_VOTER_H

#include "lease/message.h"

#include <stdbool.h>

/* One incarnation's hold on the lease under one fencing number. */
typedef struct {
    uint16_t member;
    uint64_t incarnation;
    uint64_t fence;
} roundel_tenure;

/* What a voter keeps on disk: bounds on its grants, so that no grant has to wait for a write. */
typedef struct {
    uint64_t ceiling;   /* no tenure with a higher fencing number got its vote */
    roundel_time lease; /* no grant that may still be live is longer */
} roundel_record;

typedef struct {
    roundel_time lease;
    roundel_record saved;
    roundel_time quiet_until; /* the grants of earlier incarnations may live until then */
    uint64_t floor;           /* a new tenure needs a higher fencing number */
    roundel_tenure granted;   /* the last one, live or not */
    roundel_time expiry;
} roundel_voter;

/* `saved` is what the disk holds, or zeros for a new member. */
void roundel_voter_start(roundel_voter *voter, roundel_time now, roundel_time lease,
                         roundel_record saved);

/* Grants a lease from `now`, or says why not. `won` tells a renewal from a first request. */
roundel_verdict roundel_voter_vote(roundel_voter *voter, roundel_time now, roundel_tenure tenure,
                                   bool won);

/* Ends the grant to `tenure`, and no other. */
void roundel_voter_release(roundel_voter *voter, roundel_tenure tenure);

/* When it may grant to a new owner. */
roundel_time roundel_voter_free_at(const roundel_voter *voter);

/* Whether the disk should be written, to stay well ahead of `highest`; and if so with what.
 * Once that is on disk, and not before, the caller copies it to `saved`. */
bool roundel_voter_wants_saving(const roundel_voter *voter, roundel_time now, uint64_t highest,
                                roundel_record *record);

static inline bool roundel_tenure_equal(roundel_tenure a, roundel_tenure b)
{
    return a.member == b.member && a.incarnation == b.incarnation && a.fence == b.fence;
}

#endif
