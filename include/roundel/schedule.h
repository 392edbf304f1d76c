/* A schedule: which packet crosses which link in which round.
 *
 * Every node has a packet, which bears its number. In an all-gather the packet starts at that node
 * and is copied to all. In a reduce-scatter every node has a contribution to every packet, and the
 * sum ends at the packet's node. An all-reduce is the one and then the other.
 *
 * A schedule borrows its fabric, which must outlive it. It never changes, so threads may share it.
 */
#ifndef ROUNDEL_SCHEDULE_H
#define ROUNDEL_SCHEDULE_H

#include <roundel/fabric.h>

typedef enum {
    ROUNDEL_ALLGATHER,
    ROUNDEL_REDUCE_SCATTER,
    ROUNDEL_ALLREDUCE,
} roundel_collective;

typedef enum {
    ROUNDEL_MINIMIZE_BUFFERS, /* the paper's model: a link carries one whole packet a round */
    ROUNDEL_MINIMIZE_LATENCY, /* a link carries any number of packets, or parts of them */
} roundel_minimize;

enum {
    ROUNDEL_ANY_PORT = UINT16_MAX,
    ROUNDEL_MOST_PARTS = 255,
    ROUNDEL_MOST_ROUNDS = 1 << 28, /* summed over the packets that are stored */
    ROUNDEL_MOST_LISTED = 1 << 27, /* transfers that are stored one by one */
};

typedef struct {
    uint32_t round; /* from 1 */
    uint32_t src, dst, packet;
    uint16_t port;                  /* of src */
    uint8_t first_part, part_count; /* out of the schedule's parts; 0 and 1 for a whole packet */
    bool adds;                      /* src hands over its partial sum, and dst adds it to its own */

    /* The library sets these two in an all-gather of whole packets. */
    bool forwarded; /* dst will send the packet on */
    bool last;      /* src sends it in no later round */
} roundel_transfer;

typedef struct {
    roundel_collective collective;
    roundel_minimize minimize;
    unsigned parts; /* the equal parts of a packet; 1 unless it minimizes latency */
    uint32_t rounds;
} roundel_outline;

typedef struct roundel_schedule roundel_schedule;

/* The words of the command line, such as "reduce-scatter" and "latency"; NULL past the last. */
ROUNDEL_API const char *roundel_collective_name(roundel_collective collective);
ROUNDEL_API const char *roundel_minimize_name(roundel_minimize minimize);

/* Makes a schedule of transfers from elsewhere, in any order, for roundel_verify to judge. It
 * ignores `outline.rounds`. A transfer with ROUNDEL_ANY_PORT takes a link to its dst that is free.
 */
ROUNDEL_API roundel_status roundel_schedule_import(const roundel_fabric *fabric,
                                                   roundel_outline outline,
                                                   const roundel_transfer *transfers, size_t count,
                                                   roundel_schedule **schedule,
                                                   roundel_error *error);

/* Accepts NULL. */
ROUNDEL_API void roundel_schedule_free(roundel_schedule *schedule);

ROUNDEL_API roundel_outline roundel_schedule_outline(const roundel_schedule *schedule);

ROUNDEL_API const roundel_fabric *roundel_schedule_fabric(const roundel_schedule *schedule);

#endif
