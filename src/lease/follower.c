/* How a member answers those who stand, ask or hold, and when it stands itself. */
#include "lease/roles.h"

static roundel_tenure tenure_of(const roundel_message *message)
{
    return (roundel_tenure){message->from, message->from_incarnation, message->fence};
}

static uint64_t id_of(const roundel_message *message)
{
    return roundel_nomination_id(message->rank, message->from);
}

static void tell_of_followed(const roundel_member *member, roundel_news news)
{
    news.member = member->followed.member;
    news.fence = member->followed.fence;
    tell(member, news);
}

void roundel_follower_on_claim(roundel_member *member, const roundel_message *claim, bool fresh)
{
    roundel_message answer = {.type = ROUNDEL_ACK};
    if (member->role == ROUNDEL_ASKING || member->role == ROUNDEL_HOLDING ||
        member->now < member->healthy_until) {
        answer.detail = ROUNDEL_BUSY;
    } else if (!roundel_nomination_admits(&member->nomination, member->now, id_of(claim))) {
        answer.detail = ROUNDEL_OUTRANKED;
    } else if (!fresh) {
        answer.type = ROUNDEL_HELLO; /* so neither a replay nor a deaf host can capture anyone */
    } else {
        roundel_nomination_yield(&member->nomination, member->now, id_of(claim),
                                 member->now + span(member, ROUNDEL_SPAN_OWNED));
        roundel_campaign_give_way(member, ROUNDEL_OUTRANKED);
    }
    roundel_member_answer(member, claim, answer);
}

static void follow(roundel_member *member, roundel_tenure tenure, bool won)
{
    const bool known = member->followed_has_won && roundel_tenure_equal(tenure, member->followed);
    member->followed = tenure;
    member->followed_has_won = won;
    if (won && !known)
        tell_of_followed(member, (roundel_news){.kind = ROUNDEL_NEWS_HOLDER});
    member->healthy_until = member->now + span(member, ROUNDEL_SPAN_HEALTHY);
    roundel_nomination_forget(&member->nomination);
    if (!has_job(member))
        become(member, ROUNDEL_FOLLOWING, span(member, ROUNDEL_SPAN_SILENCE));
}

void roundel_follower_on_request(roundel_member *member, const roundel_message *request)
{
    const bool won = request->type == ROUNDEL_RENEW;
    if (won || id_of(request) > own_id(member))
        roundel_holder_abandon(member); /* of two nominees the lower yields, so no vote splits */

    const roundel_verdict verdict =
        roundel_voter_vote(&member->voter, member->now, tenure_of(request), won);
    if (won || (verdict == ROUNDEL_YES && member->role != ROUNDEL_ASKING))
        follow(member, tenure_of(request), won);

    roundel_message vote = {
        .type = ROUNDEL_VOTE, .detail = (uint8_t)verdict, .fence = request->fence};
    if (verdict == ROUNDEL_BUSY)
        vote.wait = roundel_voter_free_at(&member->voter) - member->now;
    roundel_member_answer(member, request, vote);
}

/* A release needs no proof of freshness: the tenure that it names never comes back. */
void roundel_follower_on_release(roundel_member *member, const roundel_message *release)
{
    roundel_voter_release(&member->voter, tenure_of(release));
    if (!roundel_tenure_equal(tenure_of(release), member->followed))
        return;
    if (release->detail != ROUNDEL_ABANDONED)
        tell_of_followed(member,
                         (roundel_news){.kind = ROUNDEL_NEWS_RELEASE, .reason = release->detail});
    member->followed.member = ROUNDEL_NOBODY;
    member->followed_has_won = false;
    member->healthy_until = 0;

    if (member->role == ROUNDEL_ASKING || has_job(member))
        return;
    if (release->subject == member->config.self && own_rank(member) > 0)
        roundel_holder_ask(member);
    else if (member->role == ROUNDEL_FOLLOWING)
        become(member, ROUNDEL_FOLLOWING,
               release->subject == ROUNDEL_NOBODY ? 0 : span(member, ROUNDEL_SPAN_RENEWAL));
}

void roundel_follower_tick(roundel_member *member)
{
    if (member->followed_has_won && member->now >= member->healthy_until) {
        tell_of_followed(member, (roundel_news){.kind = ROUNDEL_NEWS_SILENCE});
        member->followed_has_won = false;
    }
    if (own_rank(member) > 0)
        roundel_campaign_stand(member);
    else
        member->due = member->now < member->rest_until ? member->rest_until : ROUNDEL_END_OF_TIME;
}
