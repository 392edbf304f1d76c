/* Winning, renewing and releasing the lease. */
#include "base/arithmetic.h"
#include "lease/roles.h"

enum {
    LONGEST_REST = 16 /* leases */
};

static roundel_tenure own_tenure(const roundel_member *member)
{
    return (roundel_tenure){member->config.self, member->config.incarnation, member->fence};
}

static roundel_deadlines deadlines(const roundel_member *member)
{
    return roundel_deadlines_from(member->tally.since, member->config.lease);
}

static bool needs_asking(const roundel_member *member, uint16_t voter)
{
    return member->role == ROUNDEL_HOLDING || member->tally.asked[voter] == ROUNDEL_NO_GRANT ||
           member->now - member->tally.asked[voter] >= span(member, ROUNDEL_SPAN_RENEWAL);
}

static void request(roundel_member *member, uint16_t voter)
{
    const uint8_t type = member->role == ROUNDEL_HOLDING ? ROUNDEL_RENEW : ROUNDEL_ASK;
    if (needs_asking(member, voter))
        roundel_member_send(member, voter, (roundel_message){.type = type, .fence = member->fence});
}

static void count_grant(roundel_member *member, uint16_t voter, roundel_time asked)
{
    if (!roundel_tally_add(&member->tally, voter, asked))
        return;
    if (member->role == ROUNDEL_HOLDING) {
        member->host.extend(member->host.context, deadlines(member));
        return;
    }
    become(member, ROUNDEL_HOLDING, 0);
    member->due = member->tally.since + span(member, ROUNDEL_SPAN_RENEWAL);
    member->followed_has_won = false;
    roundel_nomination_forget(&member->nomination);
    member->host.start(member->host.context, member->fence, deadlines(member));
}

/* A refusal tells when to ask again, unless a release or a write is about to end it: so ask at
 * doubling intervals too. */
static void retry_within(roundel_member *member, roundel_time wait)
{
    wait = ROUNDEL_MIN(wait, member->now - member->role_since);
    wait = ROUNDEL_MAX(wait, span(member, ROUNDEL_SPAN_MOMENT));
    member->due = ROUNDEL_MIN(member->due, member->now + wait);
}

static void take_new_fence(roundel_member *member)
{
    member->fence = ++member->highest;
    roundel_tally_clear(&member->tally);
}

static void count_vote(roundel_member *member, uint16_t voter, roundel_verdict verdict,
                       roundel_time asked, roundel_time wait)
{
    if (verdict == ROUNDEL_YES) {
        count_grant(member, voter, asked);
    } else if (member->role == ROUNDEL_ASKING) {
        if (verdict == ROUNDEL_OUTRANKED)
            take_new_fence(member);
        retry_within(member, verdict == ROUNDEL_UNSAVED ? ROUNDEL_END_OF_TIME : wait);
    }
}

static void request_all(roundel_member *member)
{
    const uint16_t self = member->config.self;
    for (uint16_t voter = 0; voter < member->config.members; voter++)
        if (voter != self)
            request(member, voter);
    const roundel_verdict verdict = roundel_voter_vote(
        &member->voter, member->now, own_tenure(member), member->role == ROUNDEL_HOLDING);
    count_vote(member, self, verdict, member->now,
               roundel_voter_free_at(&member->voter) - member->now);
}

static void release(roundel_member *member, roundel_reason reason, uint16_t heir)
{
    roundel_voter_release(&member->voter, own_tenure(member));
    const roundel_message message = {.type = ROUNDEL_RELEASE,
                                     .detail = (uint8_t)reason,
                                     .subject = heir,
                                     .fence = member->fence};
    for (uint16_t voter = 0; voter < member->config.members; voter++)
        if (voter != member->config.self && voter != heir)
            roundel_member_send(member, voter, message);
    if (heir != ROUNDEL_NOBODY)
        roundel_member_send(member, heir, message); /* last, so that it finds the others free */
}

void roundel_holder_ask(roundel_member *member)
{
    become(member, ROUNDEL_ASKING, 0);
    take_new_fence(member);
}

void roundel_holder_abandon(roundel_member *member)
{
    if (member->role != ROUNDEL_ASKING)
        return;
    release(member, ROUNDEL_ABANDONED, ROUNDEL_NOBODY);
    become(member, ROUNDEL_FOLLOWING, span(member, ROUNDEL_SPAN_RENEWAL));
}

/* Ends a request or a tenure that has run out of time. Returns whether one goes on. */
static bool goes_on(roundel_member *member)
{
    if (member->role == ROUNDEL_ASKING &&
        member->now >= member->role_since + span(member, ROUNDEL_SPAN_ASKING)) {
        tell(member, (roundel_news){.kind = ROUNDEL_NEWS_REFUSED, .fence = member->fence});
        roundel_holder_abandon(member);
    }
    if (member->role == ROUNDEL_HOLDING && member->now >= deadlines(member).stop) {
        tell(member, (roundel_news){.kind = ROUNDEL_NEWS_LAPSE, .fence = member->fence});
        member->role = ROUNDEL_STOPPING;
        member->due = ROUNDEL_END_OF_TIME;
    }
    return member->role == ROUNDEL_ASKING || member->role == ROUNDEL_HOLDING;
}

void roundel_holder_tick_asking(roundel_member *member)
{
    if (!goes_on(member))
        return;
    member->due = member->now + span(member, ROUNDEL_SPAN_RESEND);
    request_all(member);
}

void roundel_holder_tick_holding(roundel_member *member)
{
    if (!goes_on(member))
        return;
    request_all(member);
    member->due =
        ROUNDEL_MIN(member->now + span(member, ROUNDEL_SPAN_RENEWAL), deadlines(member).stop);
}

void roundel_holder_on_hello(roundel_member *member, uint16_t peer)
{
    if (goes_on(member))
        request(member, peer);
}

void roundel_holder_on_vote(roundel_member *member, const roundel_message *vote)
{
    if (goes_on(member) && vote->fence == member->fence && vote->echo <= member->now)
        count_vote(member, vote->from, vote->detail, vote->echo, vote->wait);
}

/* The best candidate among those that answer: the one that a nomination would find. */
static uint16_t choose_heir(const roundel_member *member)
{
    uint16_t heir = ROUNDEL_NOBODY, best = 0;
    for (uint16_t peer = 0; peer < member->config.members; peer++) {
        const roundel_contact *contact = &member->contacts[peer];
        if (contact->rank > best &&
            member->now < contact->heard + span(member, ROUNDEL_SPAN_HEALTHY)) {
            heir = peer;
            best = contact->rank;
        }
    }
    return heir;
}

/* A job that keeps ending soon earns a rest that doubles. */
static roundel_time next_rest(const roundel_member *member)
{
    const roundel_time lease = member->config.lease, longest = LONGEST_REST * lease;
    if (member->role == ROUNDEL_STOPPING || member->now - member->role_since >= longest)
        return lease;
    return ROUNDEL_MIN(ROUNDEL_MAX(2 * member->rest, lease), longest);
}

void roundel_holder_on_job_end(roundel_member *member, bool seen_dead)
{
    goes_on(member);
    const roundel_reason reason = member->role == ROUNDEL_STOPPING ? ROUNDEL_LAPSED
                                  : member->retired                ? ROUNDEL_SHUT_DOWN
                                                                   : ROUNDEL_JOB_EXITED;
    /* Our voters let us replace our own grant, so only this rest keeps a new job of ours from
     * one that may still be dying. */
    member->rest = next_rest(member);
    member->rest_until = member->now + (seen_dead && reason == ROUNDEL_LAPSED ? 0 : member->rest);
    if (seen_dead)
        release(member, reason, choose_heir(member));
    become(member, ROUNDEL_FOLLOWING, span(member, ROUNDEL_SPAN_RENEWAL));
}
