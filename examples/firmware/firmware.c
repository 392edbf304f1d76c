/* All that a node needs to run any of roundel's schedules. */
#include "board.h"

#include <string.h>

void firmware_run(uint32_t node, packet *memory)
{
    packet places[ROUNDEL_AT_BUFFER(ROUNDEL_TABLE_BUFFERS)];
    memcpy(places[ROUNDEL_AT_OWN], memory[node], sizeof(packet));

    for (const roundel_row *row = roundel_rows(node); row->action != ROUNDEL_END; row++) {
        const size_t words = (size_t)row->part_count * PART_WORDS, size = words * sizeof(uint32_t);
        uint32_t *home = memory[roundel_row_packet(node, row)] + row->first_part * PART_WORDS;
        const uint32_t *source = row->place == ROUNDEL_AT_MEMORY ? home : places[row->place];

        if (row->action == ROUNDEL_SEND) {
            board_send(node, row->port, source, size);
        } else if (row->action == ROUNDEL_KEEP) {
            memcpy(places[ROUNDEL_AT_BUFFER(row->port)], source, size);
        } else {
            uint32_t *arrived = places[ROUNDEL_AT_PORT(row->port)];
            board_receive(node, row->port, arrived, size);
            for (size_t i = 0; i < words; i++)
                home[i] = arrived[i] + (row->action == ROUNDEL_ADD ? home[i] : 0);
        }
    }
}
