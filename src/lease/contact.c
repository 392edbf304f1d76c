#include "lease/contact.h"

#include <stdbool.h>

enum {
    WINDOW = 64 /* the bits of `arrived` */
};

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
    if (lag >= WINDOW || contact->arrived >> lag & 1 || message->type == ROUNDEL_ASK ||
        message->type == ROUNDEL_RENEW)
        return false;
    contact->arrived |= UINT64_C(1) << lag;
    return true;
}

/* Whether the former incarnation, going by its clock, has only just written a new message, with
 * the current one alive too. After a restart that soon stops; from a twin it does not. */
static bool shows_twins(const roundel_contact *contact, roundel_time now, roundel_time lease,
                        const roundel_message *message)
{
    const roundel_time written = message->stamp - contact->former.ahead;
    return message->from_incarnation == contact->former.incarnation &&
           message->serial > contact->former.serial &&
           now - written < roundel_share(lease, ROUNDEL_SPAN_FRESH) && now < contact->heard + lease;
}

roundel_trust roundel_contact_admit(roundel_contact *contact, roundel_time now, roundel_time lease,
                                    uint64_t incarnation, const roundel_message *message)
{
    const bool hears_us = message->to_incarnation == incarnation && message->echo <= now;

    if (shows_twins(contact, now, lease, message))
        contact->shunned_until = now + lease;
    if (now < contact->shunned_until)
        return ROUNDEL_TWINNED;

    if (message->from_incarnation != contact->current.incarnation) {
        /* Only one that has outlived our meeting with the current one takes its place. */
        if (!hears_us || message->echo < contact->met)
            return ROUNDEL_UNPROVEN;
        meet(contact, now, message->from_incarnation);
    }
    if (message->serial > contact->current.serial)
        take_latest(contact, now, message);
    else if (!take_overtaken(contact, message))
        return ROUNDEL_REPEATED;

    if (!hears_us || now - message->echo > roundel_share(lease, ROUNDEL_SPAN_FRESH))
        return ROUNDEL_STALE;
    contact->heard = now;
    return ROUNDEL_FRESH;
}
