/* Pictures of schedules and elections: a still SVG, or a page that plays in a browser. Both are one
 * file that refers to nothing else. Failed writes are left in the stream's error flag. */
#ifndef ROUNDEL_DRAW_DRAW_H
#define ROUNDEL_DRAW_DRAW_H

#include <roundel/schedule.h>
#include <roundel/simulator.h>
#include <stdio.h>

typedef enum {
    ROUNDEL_SVG,
    ROUNDEL_HTML
} roundel_medium;

enum {
    ROUNDEL_DRAW_MOST_NODES = 16384,
    ROUNDEL_DRAW_MOST_LINKS = 65536,
    ROUNDEL_DRAW_MOST_GRAPH_NODES = 2048,
    ROUNDEL_PAGE_MOST_NODES = 2048,
    ROUNDEL_PAGE_MOST_ROUNDS = 8192,
    ROUNDEL_PAGE_MOST_TRANSFERS = 1 << 23,

    ROUNDEL_FILM_MOST_NODES = 4096,
    ROUNDEL_FILM_MOST_MESSAGES = 250000,
    ROUNDEL_FILM_MOST_FRAMES = 128,
};

/* The medium that a file's name asks for, if any. */
bool roundel_medium_of(const char *path, roundel_medium *medium);

/* Refuses a fabric that is too large to draw, so that nobody plans it in vain. */
roundel_status roundel_draw_check(const roundel_fabric *fabric, roundel_medium medium,
                                  roundel_error *error);

/* Draws the tree of one packet, or with ROUNDEL_NO_NODE that of one in the middle. A page starts
 * with that packet and has all the others. Fails for a schedule that does not pass roundel_verify.
 */
roundel_status roundel_draw_schedule(FILE *out, roundel_medium medium,
                                     const roundel_schedule *schedule, uint32_t packet,
                                     roundel_error *error);

/* Runs an election and draws it. */
roundel_status roundel_draw_election(FILE *out, roundel_medium medium, roundel_simulator *simulator,
                                     const roundel_scenario *scenario, roundel_error *error);

#endif
