#include "base/array.h"

#include "base/arithmetic.h"

void *roundel_array_grow(void *array, size_t *capacity, size_t count, size_t size)
{
    const size_t wanted = ROUNDEL_MAX(count, 2 * *capacity);
    const uint64_t bytes = roundel_capped_mul(wanted, size);
    void *grown = bytes <= PTRDIFF_MAX ? realloc(array, (size_t)bytes) : NULL;
    if (!grown)
        return array;
    *capacity = wanted;
    return grown;
}
