/* Small integer helpers. */
#ifndef ROUNDEL_BASE_ARITHMETIC_H
#define ROUNDEL_BASE_ARITHMETIC_H

#include <stdint.h>

/* These two may evaluate an argument twice. */
#define ROUNDEL_MIN(a, b) ((a) < (b) ? (a) : (b))
#define ROUNDEL_MAX(a, b) ((a) > (b) ? (a) : (b))

static inline uint64_t roundel_ceil_div(uint64_t a, uint64_t b)
{
    return a / b + (a % b != 0);
}

/* Sums and products that stop at UINT64_MAX, so that one comparison with a limit is enough. */
static inline uint64_t roundel_capped_add(uint64_t a, uint64_t b)
{
    uint64_t sum;
    return __builtin_add_overflow(a, b, &sum) ? UINT64_MAX : sum;
}

static inline uint64_t roundel_capped_mul(uint64_t a, uint64_t b)
{
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

#endif
