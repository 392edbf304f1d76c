/* What a member knows of one peer, and how far it can trust a message from there.
 *
 * A tag proves who wrote a message, but not when. Serials catch repeats. The echo of one of our own
 * recent stamps proves that the sender is alive now and can hear us, with no clock in common.
 *
 * Two hosts under one identity would each vote for themselves. Our datagrams reach only one of
 * them, but both reach us: so an identity gets no new tenure from us while a rival speaks for it.
 */
#ifndef ROUNDEL_LEASE_CONTACT_H
#define ROUNDEL_LEASE_CONTACT_H

#include "lease/message.h"

/* An incarnation that has not proved itself. */
typedef struct {
    uint64_t incarnation;
    uint64_t highest; /* the fencing number by which it shows that it is no replay */
    roundel_time until;
} roundel_rival;

/* All zeros for a peer never heard. */
typedef struct {
    struct {
        uint64_t incarnation, serial;
        roundel_time ahead; /* its clock less ours, by its latest message */
    } current, former;
    uint64_t arrived;   /* bit i: the message i serials before the current one's latest */
    uint64_t sent;      /* the serial of our latest to it */
    roundel_time met;   /* when we took up its current incarnation */
    roundel_time heard; /* when its last fresh message came */
    roundel_time stamp; /* its latest, for us to echo */
    uint16_t rank;
    roundel_rival rivals[2]; /* the latest first; one may have become the current incarnation */
} roundel_contact;

typedef enum {
    ROUNDEL_REPEATED, /* or overtaken where that matters: drop it */
    ROUNDEL_TWINNED,  /* asks for a tenure, but has a live rival: drop it */
    ROUNDEL_UNPROVEN, /* may be a replay: answer it, but do not act on it */
    ROUNDEL_STALE,    /* new, but its sender has not heard from us lately */
    ROUNDEL_FRESH
} roundel_trust;

/* Judges an authentic message from this peer to our `incarnation`, and learns from it. */
roundel_trust roundel_contact_admit(roundel_contact *contact, roundel_time now, roundel_time lease,
                                    uint64_t incarnation, const roundel_message *message);

#endif
