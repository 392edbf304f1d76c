/* The inside of a member, shared by the files that play its roles.
 *
 *   FOLLOWING --silence--> STANDING --nominated--> ASKING --majority--> HOLDING --lapse--> STOPPING
 *       |                   |    ^                   ^
 *       |                  PROBING                   |       Every role falls back to FOLLOWING.
 *       +------------- named heir in a release ------+
 */
#ifndef ROUNDEL_LEASE_ROLES_H
#define ROUNDEL_LEASE_ROLES_H

#include "lease/contact.h"
#include "lease/member.h"
#include "lease/nomination.h"
#include "lease/tally.h"

struct roundel_member {
    roundel_member_config config;
    roundel_host host;
    roundel_time now; /* of the event at hand */
    roundel_contact *contacts;
    uint64_t highest; /* of all the fencing numbers heard of */

    roundel_role role;
    roundel_time role_since;
    roundel_time due;

    roundel_voter voter;
    bool saving;
    roundel_tenure followed;    /* the last to renew with us, or to win our vote */
    bool followed_has_won;      /* and has been neither silent nor released since */
    roundel_time healthy_until; /* nobody needs to stand before then */

    roundel_nomination nomination;
    uint32_t next_probe; /* a port */
    bool retired;
    roundel_time rest, rest_until; /* after our job has ended */

    uint64_t fence; /* of our own tenure */
    roundel_tally tally;
};

static inline roundel_time span(const roundel_member *member, roundel_span share)
{
    return roundel_share(member->config.lease, share);
}

static inline void become(roundel_member *member, roundel_role role, roundel_time wait)
{
    member->role = role;
    member->role_since = member->now;
    member->due = member->now + wait;
}

static inline bool has_job(const roundel_member *member)
{
    return member->role == ROUNDEL_HOLDING || member->role == ROUNDEL_STOPPING;
}

static inline uint16_t own_rank(const roundel_member *member)
{
    const bool stands =
        !member->config.witness && !member->retired && member->now >= member->rest_until;
    return stands ? (uint16_t)(member->config.priority + 1) : 0;
}

static inline uint64_t own_id(const roundel_member *member)
{
    return roundel_nomination_id(own_rank(member), member->config.self);
}

static inline void tell(const roundel_member *member, roundel_news news)
{
    member->host.tell(member->host.context, news);
}

/* member.c: fill in all but the type, detail, subject, fence and wait, and send. */
void roundel_member_send(roundel_member *member, uint16_t to, roundel_message message);
void roundel_member_answer(roundel_member *member, const roundel_message *request,
                           roundel_message answer);

/* follower.c: answering those who stand, ask or hold. */
void roundel_follower_on_claim(roundel_member *member, const roundel_message *claim, bool fresh);
void roundel_follower_on_request(roundel_member *member, const roundel_message *request);
void roundel_follower_on_release(roundel_member *member, const roundel_message *release);
void roundel_follower_tick(roundel_member *member);

/* campaign.c: STANDING and PROBING. */
void roundel_campaign_stand(roundel_member *member);
void roundel_campaign_give_way(roundel_member *member, roundel_verdict verdict);
void roundel_campaign_probe(roundel_member *member,
                            unsigned most); /* the next ones round the list */
void roundel_campaign_on_hello(roundel_member *member, uint16_t peer);
void roundel_campaign_tick_standing(roundel_member *member);
void roundel_campaign_tick_probing(roundel_member *member);

/* holder.c: ASKING, HOLDING and STOPPING. */
void roundel_holder_ask(roundel_member *member);
void roundel_holder_abandon(roundel_member *member);
void roundel_holder_on_hello(roundel_member *member, uint16_t peer);
void roundel_holder_on_vote(roundel_member *member, const roundel_message *vote);
void roundel_holder_on_job_end(roundel_member *member, bool seen_dead);
void roundel_holder_tick_asking(roundel_member *member);
void roundel_holder_tick_holding(roundel_member *member);

#endif
