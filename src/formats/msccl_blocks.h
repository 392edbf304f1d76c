/* Laying a node's tasks out as the thread blocks of an MSCCL program.
 *
 * A block only sends to one peer, or only receives from one, in the schedule's order. So the
 * program cannot deadlock, however little the connections buffer. Both ends of a link move on to
 * its next channel, and a new block, after the same number of transfers. */
#ifndef ROUNDEL_FORMATS_MSCCL_BLOCKS_H
#define ROUNDEL_FORMATS_MSCCL_BLOCKS_H

#include "formats/tasks.h"

/* What both executors can hold. They check few of these limits, and overrun arrays past them. */
enum {
    MSCCL_MOST_GPUS = 1024,     /* an XML element's children */
    MSCCL_MOST_ELEMENTS = 4095, /* algo, every gpu, and one GPU's own tb and step elements */
    MSCCL_MOST_BLOCKS = 128,    /* a dependency names its block in a signed byte */
    MSCCL_MOST_CHANNELS = 32,
    MSCCL_MOST_PEERS = 31, /* of a channel; the loaders read one entry past the last of 32 */
    MSCCL_MOST_STEPS = 256,
    MSCCL_MOST_COUNT = 71,
    MSCCL_MOST_CHUNKS = INT16_MAX,
};

typedef enum {
    MSCCL_SEND,
    MSCCL_RECEIVE,
    MSCCL_RECEIVE_ADD,
    MSCCL_COPY,
    MSCCL_WAIT,
} msccl_type;

typedef struct {
    uint16_t block, step;
} msccl_position;

typedef struct {
    msccl_type type;
    char source, target; /* the buffers 'i', 'o' or 's' */
    uint8_t first_part, part_count;
    uint32_t packet;
    msccl_position after;
    bool waits, awaited;
} msccl_step;

typedef struct {
    uint32_t send, receive; /* the peer, or ROUNDEL_NO_NODE */
    unsigned channel, step_count;
    msccl_step steps[MSCCL_MOST_STEPS + 1]; /* the last takes all that do not fit */
} msccl_block;

typedef struct {
    unsigned block_count, channel_count;
    unsigned longest, step_count; /* the steps of one block, and of all */
    msccl_block blocks[MSCCL_MOST_BLOCKS];
    msccl_position positions[MSCCL_MOST_ELEMENTS]; /* by task */
} msccl_program;

/* Puts up to `run` transfers in a block. It fails past any limit but that on a block's steps; the
 * program is usable if `longest` is within that. */
roundel_status roundel_msccl_lay_out(const roundel_tasks *tasks, unsigned run,
                                     msccl_program *program, roundel_error *error);

/* Fails, and names the limit, if `needed` is above `most`. */
roundel_status roundel_msccl_check(uint64_t needed, unsigned most, const char *what,
                                   roundel_error *error);

#endif
