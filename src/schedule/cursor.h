/* Reading a sealed schedule's stored transfers, a round at a time. This is the one interpreter of
 * words, and takes constant memory. */
#ifndef ROUNDEL_SCHEDULE_CURSOR_H
#define ROUNDEL_SCHEDULE_CURSOR_H

#include "schedule/schedule.h"

typedef struct {
    const roundel_schedule *schedule;
    uint32_t round;
    size_t next_listed;

    roundel_word_reader reader;
    const roundel_operator *coming;
    uint32_t heads[ROUNDEL_MOST_REGISTERS]; /* each register's node in the tree, if any */
    roundel_transfer spelled[2 * ROUNDEL_MOST_AXES];
} roundel_cursor;

void roundel_cursor_start(roundel_cursor *cursor, const roundel_schedule *schedule);

/* Moves on to the next round, and returns how many transfers it has. They last until the next
 * call. A word that is wrong may give ROUNDEL_NO_NODE for a src or dst. */
size_t roundel_cursor_next(roundel_cursor *cursor, const roundel_transfer **transfers);

#endif
