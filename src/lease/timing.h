/* Every span of the protocol, as a share of the lease.
 *
 *   holder   asks      SIGTERM   SIGKILL  the kernel's timer
 *            0 ------- 0.65 ---- 0.75 --- 0.80
 *   voter    grants    stands             has a nominee    may grant to another
 *            0 ------- 0.65 ------------- 0.90 ----------- 1
 *
 * The holder counts from before it asked and a voter from when it granted, so the last fifth of a
 * lease is left for clock drift and for the job's processes to die. The nomination runs while the
 * old grants run out, and adds nothing to a failover. */
#ifndef ROUNDEL_LEASE_TIMING_H
#define ROUNDEL_LEASE_TIMING_H

#include <stdint.h>

/* Nanoseconds on a clock of the member's own, which never steps and counts suspend. */
typedef int64_t roundel_time;

#define ROUNDEL_MILLISECOND ((roundel_time)1000000)
#define ROUNDEL_SECOND (1000 * ROUNDEL_MILLISECOND)
#define ROUNDEL_END_OF_TIME INT64_MAX

#define ROUNDEL_LEASE_SHORTEST (100 * ROUNDEL_MILLISECOND)
#define ROUNDEL_LEASE_LONGEST (3600 * ROUNDEL_SECOND)

/* In thousandths of the lease. Safety rests on the first alone. */
typedef enum {
    ROUNDEL_SPAN_FUSE = 800,       /* from asking until the kernel kills the job */
    ROUNDEL_SPAN_KILL = 750,       /* ... until its warden does */
    ROUNDEL_SPAN_STOP = 650,       /* ... until it gets SIGTERM, and the tenure is over */
    ROUNDEL_SPAN_RENEWAL = 100,    /* between renewals, and between probes */
    ROUNDEL_SPAN_HEALTHY = 300,    /* a holder heard this lately needs no successor */
    ROUNDEL_SPAN_SILENCE = 650,    /* one silent this long does */
    ROUNDEL_SPAN_NOMINATION = 250, /* all phases of a nomination */
    ROUNDEL_SPAN_NOMINEE = 150,    /* a nominee waits for late answers and old grants */
    ROUNDEL_SPAN_OWNED = 500,      /* an elector remembers its owner */
    ROUNDEL_SPAN_ASKING = 500,     /* a nominee asks for the lease before it gives up */
    ROUNDEL_SPAN_RESEND = 50,      /* ... and asks a silent voter again */
    ROUNDEL_SPAN_MOMENT = 4,       /* the shortest wait before any retry */
    ROUNDEL_SPAN_FRESH = 400       /* a request counts if it echoes a stamp this young */
} roundel_span;

static inline roundel_time roundel_share(roundel_time lease, roundel_span span)
{
    return lease / 1000 * span;
}

/* When a holder's job must end, unless the lease is renewed. */
typedef struct {
    roundel_time stop, kill, fuse;
} roundel_deadlines;

static inline roundel_deadlines roundel_deadlines_from(roundel_time asked, roundel_time lease)
{
    return (roundel_deadlines){.stop = asked + roundel_share(lease, ROUNDEL_SPAN_STOP),
                               .kill = asked + roundel_share(lease, ROUNDEL_SPAN_KILL),
                               .fuse = asked + roundel_share(lease, ROUNDEL_SPAN_FUSE)};
}

#endif
