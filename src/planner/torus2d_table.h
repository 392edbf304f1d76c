/* The patterns from which the tree of every 2-D torus is spelled. docs/torus.md explains them.
 *
 * They are words of operators with spaces between. An operator names the register that is sent
 * north, east, south and west, and then the one that the buffer keeps, if any. N is the packet that
 * has just arrived travelling north, and so on; B is the buffer, and - is nothing. */
#ifndef ROUNDEL_PLANNER_TORUS2D_TABLE_H
#define ROUNDEL_PLANNER_TORUS2D_TABLE_H

#include <stddef.h>
#include <stdint.h>

#define ROUNDEL_REGISTER_NAMES "NESWB"

/* A pair of stripes, two columns on either side of the core, is seeded in its first three rounds.
 * It then takes `rows` - 3 fills, or two fewer and a turn, which seeds the next pair. */
#define ROUNDEL_STRIPE_FILL "NSSN"
#define ROUNDEL_STRIPE_TURN "NNSS NSSN ENWS WEEW ESWN"

typedef enum {
    ROUNDEL_THIN,    /* the core is the whole torus */
    ROUNDEL_STRIPED, /* the core seeds the first of one or more pairs of stripes */
} roundel_family_kind;

typedef struct {
    uint32_t rows;    /* the fewest that it fits; 0 for a slot that is not used */
    uint32_t repeats; /* of the glider, with that many rows */
    const char *word;
} roundel_finish;

/* The core `start glider^k finish` fills `width` columns. Each glider adds `period` rows. */
typedef struct {
    roundel_family_kind kind;
    uint32_t width;
    uint32_t period; /* 0 for a single torus */
    unsigned buffers;
    const char *start, *glider;
    roundel_finish finishes[4];
} roundel_family;

/* The first that fits a torus, either way round, is the one to use. */
extern const roundel_family roundel_families[];
extern const size_t roundel_family_count;

#endif
