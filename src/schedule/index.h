/* A listed schedule's transfers by node. Nodes that translations map onto each other form a class,
 * which has one list. */
#ifndef ROUNDEL_SCHEDULE_INDEX_H
#define ROUNDEL_SCHEDULE_INDEX_H

#include "schedule/schedule.h"

/* Class c sends or receives the transfers whose positions in the list are entries[first[c]] up to
 * entries[first[c + 1]], in rising order. */
typedef struct {
    uint32_t *first, *entries;
} roundel_index;

/* The schedule must be valid. On failure the index is left as it was. */
roundel_status roundel_index_build(roundel_index *index, const roundel_schedule *schedule,
                                   roundel_error *error);

void roundel_index_free(roundel_index *index);

#endif
