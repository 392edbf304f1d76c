/* One member of a group that runs a job on at most one host: the whole protocol, free of I/O.
 *
 * Events come in through the calls below, each with the time, which never runs backwards. Actions
 * go out through `roundel_host`, whose functions must not call back into the member. */
#ifndef ROUNDEL_LEASE_MEMBER_H
#define ROUNDEL_LEASE_MEMBER_H

#include "lease/voter.h"

#include <roundel/base.h>

typedef struct {
    uint16_t members, self;
    uint16_t priority;
    bool witness;
    roundel_time lease;
    uint64_t incarnation; /* not 0, and never used before */
    roundel_record saved; /* what the disk holds, or zeros for a new member */
} roundel_member_config;

/* Why leadership moves, for the log. */
typedef struct {
    enum {
        ROUNDEL_NEWS_HOLDER,   /* `member` holds the tenure `fence` */
        ROUNDEL_NEWS_SILENCE,  /* that holder has fallen silent */
        ROUNDEL_NEWS_RELEASE,  /* it has let go, for `reason` */
        ROUNDEL_NEWS_LAPSE,    /* no majority renewed our own tenure in time */
        ROUNDEL_NEWS_REFUSED,  /* nominated, we got no majority */
        ROUNDEL_NEWS_ISOLATED, /* no majority answers */
        ROUNDEL_NEWS_TWINS     /* two hosts use the identity of `member`, which may be ours */
    } kind;
    uint16_t member;
    uint64_t fence;
    roundel_reason reason;
} roundel_news;

typedef struct {
    void *context;
    /* The message may be lost, delayed or repeated. */
    void (*send)(void *context, const roundel_message *message);
    /* Writes to disk until that succeeds, then calls roundel_member_saved. One at a time. */
    void (*save)(void *context, roundel_record record);
    /* Starts the job. It must end by the deadlines whatever becomes of the caller, and
     * roundel_member_job_ended must follow, also when it fails to start. */
    void (*start)(void *context, uint64_t fence, roundel_deadlines deadlines);
    void (*extend)(void *context, roundel_deadlines deadlines);
    void (*tell)(void *context, roundel_news news);
} roundel_host;

typedef struct roundel_member roundel_member;

roundel_status roundel_member_create(const roundel_member_config *config, const roundel_host *host,
                                     roundel_time now, roundel_member **created,
                                     roundel_error *error);
void roundel_member_destroy(roundel_member *member);

/* When the next tick is due, or ROUNDEL_END_OF_TIME. Any event may change it. */
roundel_time roundel_member_due(const roundel_member *member);
void roundel_member_tick(roundel_member *member, roundel_time now);

/* Takes a message that roundel_wire_decode has passed. */
void roundel_member_receive(roundel_member *member, roundel_time now,
                            const roundel_message *message);

void roundel_member_saved(roundel_member *member, roundel_time now, roundel_record record);

/* The lease is released only if every process of the job was `seen_dead`; otherwise it runs out. */
void roundel_member_job_ended(roundel_member *member, roundel_time now, bool seen_dead);

/* Never stands again. A holder goes on renewing until its job has ended. */
void roundel_member_retire(roundel_member *member, roundel_time now);

/* The answer to a query. */
roundel_message roundel_member_report(const roundel_member *member, roundel_time now,
                                      const roundel_message *query);

#endif
