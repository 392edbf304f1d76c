/* An election as a frame for each round in which anything happens. Nodes are seats, by rising id.
 */
#ifndef ROUNDEL_DRAW_FILM_H
#define ROUNDEL_DRAW_FILM_H

#include "draw/svg.h"

#include <roundel/simulator.h>

enum {
    ROUNDEL_NO_SEAT = UINT16_MAX
};

/* The colours of owners. The candidates that capture most have one each, from 0 up. */
enum {
    ROUNDEL_OWN_COLORS = 6,
    ROUNDEL_OTHER_OWNER = ROUNDEL_OWN_COLORS,
    ROUNDEL_FALLEN_OWNER, /* no longer stands */
    ROUNDEL_NO_OWNER,
    ROUNDEL_COLORS
};

typedef enum {
    ROUNDEL_BYSTANDER,
    ROUNDEL_STANDS,
    ROUNDEL_FALLS, /* in this round */
    ROUNDEL_LEADS,
    ROUNDEL_CRASHED
} roundel_film_role;

/* A node at the end of a round. */
typedef struct {
    uint16_t owner; /* or ROUNDEL_NO_SEAT */
    uint8_t role;
} roundel_seat;

typedef struct {
    uint16_t from, to;
    roundel_event_kind kind;
} roundel_film_message;

typedef struct {
    uint64_t round;
    roundel_seat *seats;
    size_t first_message, message_count;
    uint32_t standing;
    uint32_t events[ROUNDEL_EVENT_CRASH + 1]; /* how many of each kind */
} roundel_frame;

typedef struct {
    roundel_outcome outcome;
    uint32_t nodes;
    bool has_crashes;
    uint64_t *ids;                        /* by seat */
    uint8_t *colors;                      /* by seat: the colour that it has while it stands */
    uint16_t colored[ROUNDEL_OWN_COLORS]; /* the seat of each own colour */
    uint8_t colored_count;
    roundel_frame *frames;
    roundel_film_message *messages;
    size_t frame_count, message_count;
} roundel_film;

/* Free the film even if this fails. */
roundel_status roundel_film_record(roundel_simulator *simulator, const roundel_scenario *scenario,
                                   roundel_film *film, roundel_error *error);
void roundel_film_free(roundel_film *film);

/* The colour of a seat's owner in a frame. */
unsigned roundel_film_owner_color(const roundel_film *film, const roundel_frame *frame,
                                  uint32_t seat);

/* Draws a frame around the origin: the nodes on a circle, each tied to its owner. A `detailed` one
 * also has the round's messages and the ids. */
void roundel_draw_ring(FILE *out, const roundel_film *film, const roundel_frame *frame,
                       double radius, bool detailed);

#endif
