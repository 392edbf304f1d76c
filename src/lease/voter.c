#include "lease/voter.h"

#include "base/arithmetic.h"

enum {
    RESERVE = 16 /* fencing numbers saved ahead; a restart skips those that are left */
};

void roundel_voter_start(roundel_voter *voter, roundel_time now, roundel_time lease,
                         roundel_record saved)
{
    *voter = (roundel_voter){.lease = lease,
                             .saved = saved,
                             .quiet_until = now + ROUNDEL_MAX(saved.lease, lease),
                             .floor = saved.ceiling,
                             .granted.member = ROUNDEL_NOBODY};
}

roundel_verdict roundel_voter_vote(roundel_voter *voter, roundel_time now, roundel_tenure tenure,
                                   bool won)
{
    const roundel_tenure last = voter->granted;
    const bool same_owner = tenure.member == last.member && tenure.incarnation == last.incarnation;
    if (now < voter->quiet_until || (now < voter->expiry && !same_owner))
        return ROUNDEL_BUSY;
    if (same_owner && tenure.fence < last.fence)
        return ROUNDEL_OUTRANKED;
    if (voter->saved.lease < voter->lease)
        return ROUNDEL_UNSAVED;

    /* A majority has passed a won tenure's number, so it need not pass again: a holder outlives
     * its voters' restarts, and their full disks. */
    if (!won && tenure.fence <= voter->floor && !roundel_tenure_equal(tenure, last))
        return ROUNDEL_OUTRANKED;
    if (!won && tenure.fence > voter->saved.ceiling)
        return ROUNDEL_UNSAVED;

    voter->granted = tenure;
    voter->expiry = now + voter->lease;
    voter->floor = ROUNDEL_MAX(voter->floor, tenure.fence);
    return ROUNDEL_YES;
}

void roundel_voter_release(roundel_voter *voter, roundel_tenure tenure)
{
    if (roundel_tenure_equal(tenure, voter->granted))
        voter->expiry = 0;
}

roundel_time roundel_voter_free_at(const roundel_voter *voter)
{
    return ROUNDEL_MAX(voter->quiet_until, voter->expiry);
}

bool roundel_voter_wants_saving(const roundel_voter *voter, roundel_time now, uint64_t highest,
                                roundel_record *record)
{
    *record = voter->saved;
    if (record->ceiling < highest + RESERVE / 2)
        record->ceiling = ROUNDEL_MIN(highest + RESERVE, ROUNDEL_MOST_FENCE);
    /* A longer lease stays on record until its grants have run out. */
    if (record->lease < voter->lease || now >= voter->quiet_until)
        record->lease = voter->lease;
    return record->ceiling != voter->saved.ceiling || record->lease != voter->saved.lease;
}
