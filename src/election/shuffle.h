/* A random order of 0 to n - 1 for each 64-bit key, computed one place at a time with no table.
 *
 * It is a Feistel network on a rectangle of at least n cells. A result outside 0 to n - 1 goes
 * through it again (Black and Rogaway's cycle walking), which is rare unless n is tiny. */
#ifndef ROUNDEL_ELECTION_SHUFFLE_H
#define ROUNDEL_ELECTION_SHUFFLE_H

#include <stdint.h>

typedef struct roundel_shuffle {
    uint32_t size;
    uint32_t column_bits;
    uint32_t rows;
    uint32_t steps;
} roundel_shuffle;

static inline roundel_shuffle roundel_shuffle_of(uint32_t size)
{
    /* On a rectangle smaller than this, some orders come up clearly more often than others. */
    enum {
        MIN_SIDE_BITS = 3,
        MIN_SIDE = 1 << MIN_SIDE_BITS
    };
    uint32_t bits = MIN_SIDE_BITS;
    while (UINT64_C(1) << 2 * bits < size)
        bits++;
    uint32_t rows = ((size - 1) >> bits) + 1;
    /* After four steps, two places still share their fate about once in `rows` keys. */
    const uint32_t steps = rows < 256 ? 8 : 4;
    return (roundel_shuffle){size, bits, rows < MIN_SIDE ? MIN_SIDE : rows, steps};
}

/* A hash of `value` under `key`, from 0 to range - 1. */
static inline uint32_t roundel_shuffle_hash(uint64_t key, uint32_t value, uint32_t range)
{
    uint64_t x = (key + value) * UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ x >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return (uint32_t)((x >> 32) * range >> 32);
}

static inline uint32_t roundel_shuffle_at(roundel_shuffle shuffle, uint64_t key, uint32_t place)
{
    const uint32_t columns = UINT32_C(1) << shuffle.column_bits;
    do {
        uint32_t row = place >> shuffle.column_bits;
        uint32_t column = place & (columns - 1);
        /* Rows and columns are below 2^16, so each step hashes other inputs. */
        for (uint32_t step = 0; step < shuffle.steps; step += 2) {
            row += roundel_shuffle_hash(key, step << 16 | column, shuffle.rows);
            row -= row >= shuffle.rows ? shuffle.rows : 0;
            column ^= roundel_shuffle_hash(key, (step + 1) << 16 | row, columns);
        }
        place = row << shuffle.column_bits | column;
    } while (place >= shuffle.size);
    return place;
}

#endif
