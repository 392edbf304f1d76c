#include "base/array.h"

#include "base/arithmetic.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    LARGE = 4 << 20
};

/* Large arrays are read at random, and on small pages most of the time goes into faults and walks
 * of the page table. The advice covers whole pages, so that realloc can still move the mapping. */
static void *on_huge_pages(void *array, size_t bytes)
{
#ifdef MADV_HUGEPAGE
    if (array && bytes >= LARGE) {
        const size_t before = (uintptr_t)array % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)array - before, before + bytes, MADV_HUGEPAGE);
    }
#endif
    return array;
}

void *roundel_array_create(size_t count, size_t size)
{
    return on_huge_pages(calloc(count > 0 ? count : 1, size), count * size);
}

void *roundel_array_grow(void *array, size_t *capacity, size_t count, size_t size)
{
    const size_t wanted = ROUNDEL_MAX(count, 2 * *capacity);
    const uint64_t bytes = roundel_capped_mul(wanted, size);
    void *grown = bytes <= PTRDIFF_MAX ? realloc(array, (size_t)bytes) : NULL;
    if (!grown)
        return array;
    *capacity = wanted;
    return on_huge_pages(grown, (size_t)bytes);
}
