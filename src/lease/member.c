/* A member's events, each passed to the role that it concerns. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "lease/roles.h"

static roundel_status prepare(roundel_member *member, roundel_error *error)
{
    const uint16_t members = member->config.members;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(member->contacts, members, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(member->tally.asked, members, error));
    return roundel_election_init(&member->nomination.election, members, 2, error);
}

roundel_status roundel_member_create(const roundel_member_config *config, const roundel_host *host,
                                     roundel_time now, roundel_member **created,
                                     roundel_error *error)
{
    roundel_member *member;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(member, 1, error));
    *member = (roundel_member){.config = *config,
                               .host = *host,
                               .now = now,
                               .highest = config->saved.ceiling,
                               .followed.member = ROUNDEL_NOBODY,
                               .tally.members = config->members};
    const roundel_status status = prepare(member, error);
    if (status != ROUNDEL_OK) {
        roundel_member_destroy(member);
        return status;
    }
    /* It starts as if it had just granted the lease to a holder that it will never hear. */
    roundel_voter_start(&member->voter, now, config->lease, config->saved);
    become(member, ROUNDEL_FOLLOWING,
           member->voter.quiet_until - now - config->lease + span(member, ROUNDEL_SPAN_SILENCE));
    *created = member;
    return ROUNDEL_OK;
}

void roundel_member_destroy(roundel_member *member)
{
    if (!member)
        return;
    free(member->contacts);
    free(member->tally.asked);
    free(member);
}

static void sign(const roundel_member *member, roundel_message *message)
{
    message->from = member->config.self;
    message->from_incarnation = member->config.incarnation;
    message->rank = own_rank(member);
    message->stamp = member->now;
    message->highest = member->highest;
}

static void post(roundel_member *member, roundel_message *message)
{
    sign(member, message);
    message->serial = ++member->contacts[message->to].sent;
    member->host.send(member->host.context, message);
}

void roundel_member_send(roundel_member *member, uint16_t to, roundel_message message)
{
    message.to = to;
    message.to_incarnation = member->contacts[to].current.incarnation;
    message.echo = member->contacts[to].stamp;
    post(member, &message);
}

void roundel_member_answer(roundel_member *member, const roundel_message *request,
                           roundel_message answer)
{
    answer.to = request->from;
    answer.to_incarnation = request->from_incarnation;
    answer.echo = request->stamp;
    post(member, &answer);
}

static bool wants_saving(const roundel_member *member, roundel_record *record)
{
    return !member->saving &&
           roundel_voter_wants_saving(&member->voter, member->now, member->highest, record);
}

roundel_time roundel_member_due(const roundel_member *member)
{
    roundel_record record;
    return wants_saving(member, &record) ? member->now : member->due;
}

void roundel_member_tick(roundel_member *member, roundel_time now)
{
    static void (*const tick[ROUNDEL_ROLES])(roundel_member *) = {
        [ROUNDEL_FOLLOWING] = roundel_follower_tick,
        [ROUNDEL_PROBING] = roundel_campaign_tick_probing,
        [ROUNDEL_STANDING] = roundel_campaign_tick_standing,
        [ROUNDEL_ASKING] = roundel_holder_tick_asking,
        [ROUNDEL_HOLDING] = roundel_holder_tick_holding}; /* STOPPING is never due */
    member->now = now;
    if (now >= member->due)
        tick[member->role](member);

    roundel_record record;
    if (wants_saving(member, &record)) {
        member->saving = true;
        member->host.save(member->host.context, record);
    }
}

static void on_request(roundel_member *member, const roundel_message *request, bool fresh)
{
    if (request->type == ROUNDEL_CLAIM)
        roundel_follower_on_claim(member, request, fresh);
    else if (request->type == ROUNDEL_PROBE || !fresh)
        roundel_member_answer(member, request, (roundel_message){.type = ROUNDEL_HELLO});
    else
        roundel_follower_on_request(member, request);
}

static void on_answer(roundel_member *member, const roundel_message *answer, bool fresh)
{
    if (answer->to_incarnation != member->config.incarnation) {
        /* Answers to the incarnation before ours have died out by now. */
        if (member->now > member->voter.quiet_until)
            tell(member, (roundel_news){.kind = ROUNDEL_NEWS_TWINS, .member = member->config.self});
    } else if (answer->type == ROUNDEL_VOTE) {
        roundel_holder_on_vote(member, answer);
    } else if (answer->type == ROUNDEL_HELLO && fresh) {
        roundel_campaign_on_hello(member, answer->from);
        roundel_holder_on_hello(member, answer->from);
    } else if (answer->type == ROUNDEL_ACK && answer->detail != ROUNDEL_YES &&
               answer->echo >= member->role_since) {
        roundel_campaign_give_way(member, answer->detail);
    }
}

void roundel_member_receive(roundel_member *member, roundel_time now,
                            const roundel_message *message)
{
    const roundel_member_config *config = &member->config;
    if (message->to != config->self || message->from == config->self ||
        message->type >= ROUNDEL_QUERY)
        return;
    member->now = now;
    const roundel_trust trust = roundel_contact_admit(&member->contacts[message->from], now,
                                                      config->lease, config->incarnation, message);
    if (trust == ROUNDEL_TWINNED)
        tell(member, (roundel_news){.kind = ROUNDEL_NEWS_TWINS, .member = message->from});
    if (trust == ROUNDEL_TWINNED || trust == ROUNDEL_REPEATED)
        return;
    member->highest = ROUNDEL_MAX(member->highest, message->highest);

    /* A twin that cannot hear us must learn our `highest` from others, to show that it is alive. */
    if (trust == ROUNDEL_UNPROVEN && message->type == ROUNDEL_RENEW)
        roundel_campaign_probe(member, 1);

    switch (message->type) {
    case ROUNDEL_RELEASE:
        roundel_follower_on_release(member, message);
        break;
    case ROUNDEL_HELLO:
    case ROUNDEL_ACK:
    case ROUNDEL_VOTE:
        if (trust != ROUNDEL_UNPROVEN)
            on_answer(member, message, trust == ROUNDEL_FRESH);
        break;
    default:
        on_request(member, message, trust == ROUNDEL_FRESH);
    }
}

void roundel_member_saved(roundel_member *member, roundel_time now, roundel_record record)
{
    member->now = now;
    member->saving = false;
    member->voter.saved = record;
}

void roundel_member_job_ended(roundel_member *member, roundel_time now, bool seen_dead)
{
    member->now = now;
    roundel_holder_on_job_end(member, seen_dead);
}

void roundel_member_retire(roundel_member *member, roundel_time now)
{
    member->now = now;
    member->retired = true;
    roundel_holder_abandon(member);
    if (!has_job(member))
        become(member, ROUNDEL_FOLLOWING, 0);
}

roundel_message roundel_member_report(const roundel_member *member, roundel_time now,
                                      const roundel_message *query)
{
    roundel_message report = {.type = ROUNDEL_REPORT,
                              .detail = (uint8_t)member->role,
                              .subject = ROUNDEL_NOBODY,
                              .to_incarnation = query->from_incarnation,
                              .echo = query->stamp};
    sign(member, &report);
    if (has_job(member)) {
        report.subject = member->config.self;
        report.fence = member->fence;
    } else if (member->followed_has_won) {
        report.subject = member->followed.member;
        report.fence = member->followed.fence;
    }
    report.wait = ROUNDEL_MAX(roundel_voter_free_at(&member->voter) - now, 0);
    return report;
}
