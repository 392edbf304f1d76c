/* Arrays on the heap. Release them with free(). */
#ifndef ROUNDEL_BASE_ARRAY_H
#define ROUNDEL_BASE_ARRAY_H

#include "base/error.h"

#include <stdlib.h>

#define ROUNDEL_LENGTH(array) (sizeof(array) / sizeof *(array))

/* Points `pointer` at `count` zeroed elements, and yields a status. A count of 0 is allowed. */
#define ROUNDEL_ALLOCATE(pointer, count, error)                           \
    (((pointer) = roundel_array_create(count, sizeof *(pointer))) != NULL \
         ? ROUNDEL_OK                                                     \
         : roundel_fail_memory(error))

/* Makes room for `count` elements at `pointer`, which has room for `capacity` (a size_t), and
 * yields a status. It grows by doubling, and leaves the array whole when it fails. */
#define ROUNDEL_RESERVE(pointer, capacity, count, error)                                      \
    ((count) <= (capacity) ||                                                                 \
             ((pointer) = roundel_array_grow(pointer, &(capacity), count, sizeof *(pointer)), \
              (count) <= (capacity))                                                          \
         ? ROUNDEL_OK                                                                         \
         : roundel_fail_memory(error))

/* Zeroed, or NULL. */
void *roundel_array_create(size_t count, size_t size);

/* Returns the array, moved or not. Failure shows as an unchanged capacity. */
void *roundel_array_grow(void *array, size_t *capacity, size_t count, size_t size);

#endif
