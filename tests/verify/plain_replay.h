/* A second opinion on the verifier: every packet at every node, round by round, with no use of
 * symmetry, and with sums that list their contributions. */
#ifndef ROUNDEL_TESTS_PLAIN_REPLAY_H
#define ROUNDEL_TESTS_PLAIN_REPLAY_H

#include <roundel/schedule.h>

enum {
    PLAIN_NODES = 64,
    PLAIN_PARTS = 6,
};

typedef struct {
    bool valid;
    uint32_t rounds, buffers; /* the buffers only for an all-gather of whole packets */
} plain_verdict;

plain_verdict plain_replay(const roundel_fabric *fabric, roundel_outline outline,
                           const roundel_transfer *transfers, size_t count);

#endif
