/* Seeded random numbers (Steele, Lea and Flood's SplitMix64): the same on every machine, and of no
 * use for secrets. */
#ifndef ROUNDEL_BASE_RANDOM_H
#define ROUNDEL_BASE_RANDOM_H

#include <stdint.h>

/* Any seed will do: `roundel_random random = {seed};` */
typedef struct {
    uint64_t state;
} roundel_random;

/* A bijection in which every bit of the result depends on every bit of `x`. */
static inline uint64_t roundel_mix(uint64_t x)
{
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27) * 0x94d049bb133111ebU;
    return x ^ x >> 31;
}

static inline uint64_t roundel_random_next(roundel_random *random)
{
    random->state += 0x9e3779b97f4a7c15U;
    return roundel_mix(random->state);
}

/* A number in [0, limit), with a bias below limit / 2^64. */
static inline uint64_t roundel_random_below(roundel_random *random, uint64_t limit)
{
    return roundel_random_next(random) % limit;
}

#endif
