/* The generic broadcast tree of a torus as a word over expansion operators, after Šoch and Tvrdík.
 *
 * A node has a register for each port and then one for each buffer. Register p holds the packet
 * that arrived in the last round travelling in the direction of port p; at the start all of those
 * hold the node's own. An operator is one round's setting of the router: for each port, the
 * register that it sends, and for each buffer, the register that it keeps. All nodes use the same
 * setting, so in the tree of one packet a register is a position: the head of a branch.
 *
 * A word is tight if each packet that a buffer keeps is sent later. A planner's words must be. */
#ifndef ROUNDEL_SCHEDULE_WORD_H
#define ROUNDEL_SCHEDULE_WORD_H

#include <roundel/fabric.h>

enum {
    ROUNDEL_MOST_WORD_BUFFERS = 8,
    ROUNDEL_MOST_REGISTERS = 2 * ROUNDEL_MOST_AXES + ROUNDEL_MOST_WORD_BUFFERS,
    ROUNDEL_WORD_DEPTH = 8,
    ROUNDEL_IDLE = UINT8_MAX,
};

typedef struct {
    uint8_t
        source[ROUNDEL_MOST_REGISTERS]; /* for each register, the one it reads, or ROUNDEL_IDLE */
} roundel_operator;

typedef enum {
    ROUNDEL_LETTER,
    ROUNDEL_OPEN,
    ROUNDEL_CLOSE,
} roundel_symbol_kind;

typedef struct {
    roundel_symbol_kind kind;
    uint32_t index;  /* of a letter's operator, or of the symbol that a close pairs with */
    uint32_t repeat; /* at least 1 */
} roundel_symbol;

/* Starts as all zero but for `ports` and `buffers`. */
typedef struct {
    unsigned ports, buffers;
    roundel_operator *operators;
    roundel_symbol *symbols;
    size_t operator_count, operator_capacity, symbol_count, symbol_capacity;

    /* The groups that are open, and the rounds so far at each depth: length[0] is the word's. */
    unsigned depth;
    uint32_t opened[ROUNDEL_WORD_DEPTH];
    uint64_t length[ROUNDEL_WORD_DEPTH + 1];
} roundel_word;

/* Adds an operator of `ports` + `buffers` sources to the table. The first is G1, with index 0. */
roundel_status roundel_word_define(roundel_word *word, const uint8_t *sources, uint32_t *index,
                                   roundel_error *error);

/* These add to the end of the word. What is repeated 0 times is left out. */
roundel_status roundel_word_append(roundel_word *word, uint32_t index, uint32_t repeat,
                                   roundel_error *error);
roundel_status roundel_word_open(roundel_word *word, roundel_error *error);
roundel_status roundel_word_close(roundel_word *word, uint32_t repeat, roundel_error *error);

void roundel_word_free(roundel_word *word);

/* A place in a word. Starts as all zero. */
typedef struct {
    size_t symbol;
    uint32_t done; /* repeats of the current letter */
    unsigned depth;
    uint32_t passes[ROUNDEL_WORD_DEPTH]; /* through each open group */
} roundel_word_reader;

/* The next round's operator, or NULL at the end. */
const roundel_operator *roundel_word_next(const roundel_word *word, roundel_word_reader *reader);

#endif
