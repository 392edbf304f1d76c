/* A group of real members on simulated hosts, clocks, disks and links. The same seed gives the same
 * run. It checks every start of a job against the promise, and records the first breach. */
#ifndef ROUNDEL_TESTS_LEASE_WORLD_H
#define ROUNDEL_TESTS_LEASE_WORLD_H

#include "base/random.h"
#include "lease/member.h"

enum {
    WORLD_RECORDED = 256 /* messages that an attacker keeps for replay */
};

/* The promise allows a killed job this long to die, and a clock to be 1% off. */
#define WORLD_DYING(lease) ((lease) / 100 * 18)
#define WORLD_MOST_DRIFT 10000

typedef struct world world;

typedef struct {
    world *world;
    roundel_member_config config; /* for its next start; `saved` is the disk */
    roundel_member *member;       /* NULL while it is down */
    roundel_time lease;           /* of this incarnation */
    roundel_time offset, drift;   /* of its clock; the drift in millionths */
    roundel_time due, paused_until;
    roundel_time job_ends; /* when the member is to hear so; ROUNDEL_END_OF_TIME without a job */
    bool seen_dead, leaving, disk_full, reaches_twin;
} world_host;

/* What it takes to end a job whose lease has lapsed. */
typedef enum {
    ENDS_BY_SIGTERM,
    ENDS_BY_SIGKILL,
    ENDS_BY_FUSE /* its warden is stopped, so nobody sees it die */
} world_ending;

typedef struct {
    world_host *host;
    uint64_t fence;
    world_ending ending;
    roundel_time started, dead;
    bool doomed; /* no renewal can put off its death */
} world_job;

typedef struct {
    roundel_message message;
    roundel_time lease;
    unsigned to; /* a host */
} world_datagram;

typedef struct {
    roundel_time time;
    uint32_t slot;
} world_entry;

typedef struct {
    enum {
        DELIVERY,
        WRITE
    } kind;
    world_datagram datagram; /* of a write, `to` and the message's `to_incarnation` alone */
    roundel_record record;
} world_event;

struct world {
    roundel_random random;
    roundel_time now;
    unsigned members;
    world_host *hosts; /* one more than members: a twin of the last, down unless started */
    bool *cut;         /* for each host, the hosts that it cannot reach */
    unsigned loss, duplication, lateness; /* per cent of messages */
    roundel_time delay, long_delay, write_time;

    bool traced;   /* prints every message */
    world_job job; /* the latest */
    unsigned jobs;
    const char *breach;
    uint64_t sent[ROUNDEL_MESSAGE_TYPES], news[ROUNDEL_NEWS_TWINS + 1];
    world_datagram recorded[WORLD_RECORDED];
    size_t datagrams;

    world_entry *queue; /* a heap; past its end lie the free slots */
    world_event *events;
    size_t queued, slots, queue_capacity, event_capacity;
};

/* All hosts are down, with true clocks, on a quick and faultless network. */
world *world_create(uint64_t seed, unsigned members, roundel_time lease);
void world_destroy(world *w);
void world_run(world *w, roundel_time duration);

void world_start(world *w, unsigned host); /* restarts one that is up */
void world_start_all(world *w);
void world_crash(world *w, unsigned host); /* its job lives on as long as the deadlines let it */
void world_shut_down(world *w, unsigned host);
void world_end_job(world *w, bool seen_dead);
void world_replay(world *w);

/* The host whose job runs and has a live member, or -1. */
int world_holder(const world *w);
roundel_message world_report(const world *w, unsigned host);

static inline bool *world_cut(const world *w, unsigned from, unsigned to)
{
    return &w->cut[from * (w->members + 1) + to];
}

/* Scaled by a product, since a division would be the dearest step of the simulation. */
static inline unsigned world_below(world *w, unsigned limit)
{
    return (unsigned)((roundel_random_next(&w->random) >> 32) * limit >> 32);
}

static inline roundel_time world_up_to(world *w, roundel_time most)
{
    return most * world_below(w, 1025) / 1024;
}

#endif
