/* Where the firmware and the board meet. table.h comes from `roundel plan FABRIC -o table.h`. */
#ifndef BOARD_H
#define BOARD_H

#include "table.h"

enum {
    PART_WORDS = 4,
    PACKET_WORDS = PART_WORDS * ROUNDEL_TABLE_PARTS,
};

typedef uint32_t packet[PACKET_WORDS];

/* The board's links keep the order of their bytes, and take a round's sends without blocking. */
void board_send(uint32_t node, unsigned port, const void *bytes, size_t size);
void board_receive(uint32_t node, unsigned port, void *bytes, size_t size);

/* Plays the node's part. `memory` has a packet for each node: for an all-gather the node's own is
 * filled in, and for a reduction all hold its contributions. */
void firmware_run(uint32_t node, packet *memory);

#endif
