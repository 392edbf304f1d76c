/* Figure 1 of the paper. The comments on the right are its lines, in its order. */
#include <roundel/election.h>

/* The candidate process. Ports are taken in order, so `unused` is every port from used[age / 2]. */

void roundel_candidate_wake(roundel_candidate *candidate, uint64_t id)
{
    *candidate = (roundel_candidate){
        .id = id,
        .state = ROUNDEL_CANDIDATE_STANDING, /* unused := the n links */
        .age = -1,                           /* age := -1 */
    };
}

roundel_claims roundel_candidate_begin_round(roundel_candidate *candidate,
                                             const roundel_election *election)
{
    const roundel_claims none = {0};
    if (candidate->state != ROUNDEL_CANDIDATE_STANDING)
        return none;

    uint32_t age = (uint32_t)++candidate->age; /* age := age + 1 */
    if (age % 2 != 0)                          /* If age is even */
        return none;

    const uint32_t *used = &election->used[age / 2];
    if (used[0] == election->nodes) {                 /* If unused is empty */
        candidate->state = ROUNDEL_CANDIDATE_ELECTED; /* ELECTED, STOP */
        return none;
    }
    candidate->awaited = used[1] - used[0]; /* E := Minimum(c^(age/2), |unused|) */
    return (roundel_claims){
        .claim = {.age = age, .id = candidate->id}, /* Send (age, id) */
        .ports = candidate->awaited,                /* over E links */
        .first_port = used[0],                      /* from unused */
    };
}

void roundel_candidate_receive(roundel_candidate *candidate)
{
    if (candidate->awaited > 0)
        candidate->awaited--; /* Receive all acknowledgement type messages */
}

void roundel_candidate_end_round(roundel_candidate *candidate)
{
    if (candidate->state != ROUNDEL_CANDIDATE_STANDING)
        return;
    if (candidate->age % 2 != 0 && candidate->awaited > 0) /* If received less than E */
        candidate->state = ROUNDEL_CANDIDATE_ELIMINATED;   /* Stop */
}

/* The node process. L* is `port` while the state is CAPTURED, and nil otherwise. */

static uint32_t owner_age(const roundel_elector *elector, uint32_t now)
{
    return now - elector->owner_born; /* Each round: owner-age := owner-age + 1 */
}

bool roundel_elector_wake(roundel_elector *elector, uint32_t now)
{
    if (elector->state != ROUNDEL_ELECTOR_ASLEEP)
        return false;
    elector->state = ROUNDEL_ELECTOR_UNOWNED; /* L* := nil */
    elector->owner_born = now;                /* owner-age := -1, so 0 in this round */
    return true;
}

bool roundel_elector_acknowledge(roundel_elector *elector, uint32_t *port)
{
    if (elector->state != ROUNDEL_ELECTOR_CAPTURED)
        return false;
    *port = elector->port;                  /* Send an acknowledgement over L* */
    elector->state = ROUNDEL_ELECTOR_OWNED; /* L* := nil, unless a larger claim comes */
    return true;
}

/* The figure gives owner-id no first value. It must be below every id, 0 included. */
static bool beats_owner(const roundel_elector *elector, uint32_t now, roundel_claim claim)
{
    if (claim.age != owner_age(elector, now))
        return claim.age > owner_age(elector, now);
    return elector->state == ROUNDEL_ELECTOR_UNOWNED || claim.id > elector->owner_id;
}

/* Keeping the larger of each claim and the owner leaves the figure's (age*, id*), the largest. */
bool roundel_elector_receive(roundel_elector *elector, uint32_t now, roundel_claim claim,
                             uint32_t port)
{
    roundel_elector_wake(elector, now);
    if (!beats_owner(elector, now, claim)) /* If (age*, id*) > (owner-age, owner-id) */
        return false;
    *elector = (roundel_elector){
        .owner_born = now - claim.age, /* owner-age := age* */
        .owner_id = claim.id,          /* owner-id := id* */
        .port = port & 0x3fffffff,     /* L* := the link over which it arrived */
        .state = ROUNDEL_ELECTOR_CAPTURED,
    };
    return true;
}

/* Beyond the paper. Nobody is older than the winner, and its last claims, at age 2K - 2, reach
 * every elector that it does not own yet. So an owner of that age is the winner. */

static bool has_owner_aged(const roundel_elector *elector, uint32_t now, uint32_t age)
{
    return elector->state >= ROUNDEL_ELECTOR_CAPTURED && owner_age(elector, now) >= age;
}

bool roundel_elector_knows_winner(const roundel_elector *elector, const roundel_election *election,
                                  uint32_t now)
{
    return has_owner_aged(elector, now, 2 * election->phases - 2);
}

bool roundel_elector_is_done(const roundel_elector *elector, const roundel_election *election,
                             uint32_t now)
{
    return has_owner_aged(elector, now, 2 * election->phases);
}
