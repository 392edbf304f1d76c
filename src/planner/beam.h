/* A beam search for the next few rounds of a torus's broadcast tree. */
#ifndef ROUNDEL_PLANNER_BEAM_H
#define ROUNDEL_PLANNER_BEAM_H

#include "planner/front.h"

typedef struct {
    uint32_t rounds;  /* to look ahead */
    uint32_t width;   /* the fronts that are kept after each move */
    uint32_t landing; /* layers before the snake's end, from where the rest must stay compact */
    bool mirrored;    /* once the two heads are each other's image, they must stay so */
    uint64_t salt;    /* breaks ties */
} roundel_beam_options;

/* Sets `*found` if it can go on from `front`. Then `moves` holds the way, by round and lane. */
roundel_status roundel_beam_search(const roundel_front *front, roundel_beam_options options,
                                   roundel_arc *moves, bool *found, roundel_error *error);

#endif
