/* What members say to each other. */
#ifndef ROUNDEL_LEASE_MESSAGE_H
#define ROUNDEL_LEASE_MESSAGE_H

#include "lease/timing.h"

enum {
    ROUNDEL_MOST_MEMBERS = 1000,
    ROUNDEL_MOST_PRIORITY = 10000,
    ROUNDEL_NOBODY = 0xffff /* in place of a member's index */
};

/* Fencing numbers fit a double, so that no program that passes them on can round them. */
#define ROUNDEL_MOST_FENCE ((UINT64_C(1) << 53) - 1)

static inline unsigned roundel_majority(unsigned members)
{
    return members / 2 + 1;
}

/* The numbers of all four enumerations go on the wire. */
typedef enum {
    ROUNDEL_PROBE,   /* can you hear me? */
    ROUNDEL_HELLO,   /* yes; also the answer to a request that was not fresh: echo this and retry */
    ROUNDEL_CLAIM,   /* the paper's candidate message */
    ROUNDEL_ACK,     /* the paper's acknowledgement, or in `detail` why there is none */
    ROUNDEL_ASK,     /* grant me a new tenure under `fence` */
    ROUNDEL_RENEW,   /* extend the tenure `fence`, which I have won */
    ROUNDEL_VOTE,    /* the answer to both, in `detail`; if busy, for `wait` more */
    ROUNDEL_RELEASE, /* the tenure `fence` is over, for the reason in `detail`; `subject` is next */
    ROUNDEL_QUERY,   /* from `roundel status`, which is no member */
    ROUNDEL_REPORT,  /* my role in `detail`; `subject` holds `fence`, by my grant for `wait` more */
    ROUNDEL_MESSAGE_TYPES
} roundel_message_type;

typedef enum {
    ROUNDEL_YES,
    ROUNDEL_BUSY,      /* another has the lease, or may have from before a restart */
    ROUNDEL_OUTRANKED, /* by another candidate, or by a higher fencing number */
    ROUNDEL_UNSAVED,   /* the disk does not cover this grant yet */
    ROUNDEL_VERDICTS
} roundel_verdict;

typedef enum {
    ROUNDEL_JOB_EXITED,
    ROUNDEL_SHUT_DOWN,
    ROUNDEL_LAPSED,    /* no majority renewed it in time */
    ROUNDEL_ABANDONED, /* it was never won */
    ROUNDEL_REASONS
} roundel_reason;

typedef enum {
    ROUNDEL_FOLLOWING,
    ROUNDEL_PROBING, /* cut off from a majority: stands again once one answers */
    ROUNDEL_STANDING,
    ROUNDEL_ASKING,
    ROUNDEL_HOLDING,
    ROUNDEL_STOPPING, /* the lease has lapsed, and the job is not yet seen dead */
    ROUNDEL_ROLES
} roundel_role;

typedef struct {
    uint8_t type, detail;
    uint16_t from, to, subject;
    uint16_t rank;             /* the sender's priority plus one; 0 while it will not stand */
    uint64_t from_incarnation; /* random, and new at each start */
    uint64_t to_incarnation;   /* as far as the sender knows */
    uint64_t serial;           /* counts the messages of an incarnation to one peer */
    roundel_time stamp;        /* the sender's clock */
    roundel_time echo;         /* the recipient's latest stamp; in an answer, the request's */
    uint64_t fence;
    uint64_t highest; /* the highest fencing number that the sender has heard of */
    roundel_time wait;
} roundel_message;

#endif
