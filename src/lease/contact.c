#include "lease/contact.h"

#include <stdbool.h>

enum {
    WINDOW = 64 /* the bits of `arrived` */
};

static bool is_for_the_lease(const roundel_message *message)
{
    return message->type == ROUNDEL_ASK || message->type == ROUNDEL_RENEW;
}

static void meet(roundel_contact *contact, roundel_time now, uint64_t incarnation)
{
    contact->former = contact->current;
    contact->current.incarnation = incarnation;
    contact->current.serial = 0;
    contact->arrived = 0;
    contact->met = now;
}

static void take_latest(roundel_contact *contact, roundel_time now, const roundel_message *message)
{
    const uint64_t step = message->serial - contact->current.serial;
    contact->arrived = (step < WINDOW ? contact->arrived << step : 0) | 1;
    contact->current.serial = message->serial;
    contact->current.ahead = message->stamp - now;
    contact->stamp = message->stamp;
    contact->rank = message->rank;
}

/* A request for the lease may have been overtaken by its own release, and must not undo that. */
static bool take_overtaken(roundel_contact *contact, const roundel_message *message)
{
    const uint64_t lag = contact->current.serial - message->serial;
    if (lag >= WINDOW || contact->arrived >> lag & 1 || is_for_the_lease(message))
        return false;
    contact->arrived |= UINT64_C(1) << lag;
    return true;
}

/* A dead incarnation's messages are old by its clock, if we knew that. And they are behind in
 * fencing numbers, since its successor skipped some as it started. */
static void note_rival(roundel_contact *contact, roundel_time now, roundel_time lease,
                       const roundel_message *message)
{
    roundel_rival rival = {message->from_incarnation, message->highest, now + lease};
    if (rival.incarnation == contact->former.incarnation) {
        const roundel_time written = message->stamp - contact->former.ahead;
        if (message->serial <= contact->former.serial ||
            written < now - roundel_share(lease, ROUNDEL_SPAN_FRESH))
            return;
        rival.highest = ROUNDEL_MOST_FENCE;
    }
    if (contact->rivals[0].incarnation != rival.incarnation)
        contact->rivals[1] = contact->rivals[0];
    contact->rivals[0] = rival;
}

static bool has_rival(const roundel_contact *contact, roundel_time now, const roundel_message *ask)
{
    for (const roundel_rival *rival = contact->rivals; rival < contact->rivals + 2; rival++)
        if (now < rival->until && rival->incarnation != ask->from_incarnation &&
            rival->highest + 1 >= ask->fence)
            return true;
    return false;
}

roundel_trust roundel_contact_admit(roundel_contact *contact, roundel_time now, roundel_time lease,
                                    uint64_t incarnation, const roundel_message *message)
{
    const bool hears_us = message->to_incarnation == incarnation && message->echo <= now;

    if (message->from_incarnation != contact->current.incarnation) {
        /* Only one that has outlived our meeting with the current one takes its place. */
        if (!hears_us || message->echo < contact->met) {
            if (message->type == ROUNDEL_CLAIM || is_for_the_lease(message))
                note_rival(contact, now, lease, message);
            return ROUNDEL_UNPROVEN;
        }
        meet(contact, now, message->from_incarnation);
    }
    if (message->serial > contact->current.serial)
        take_latest(contact, now, message);
    else if (!take_overtaken(contact, message))
        return ROUNDEL_REPEATED;

    if (!hears_us || now - message->echo > roundel_share(lease, ROUNDEL_SPAN_FRESH))
        return ROUNDEL_STALE;
    contact->heard = now;
    return message->type == ROUNDEL_ASK && has_rival(contact, now, message) ? ROUNDEL_TWINNED
                                                                            : ROUNDEL_FRESH;
}
