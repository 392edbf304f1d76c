/* Whole numbers as people type them and spreadsheets save them. */
#ifndef ROUNDEL_BASE_NUMBER_H
#define ROUNDEL_BASE_NUMBER_H

#include <roundel/base.h>

/* Reads a number in [least, most] from all of `text`: 1200, +1200, 1200.0, 12e2 or 1,200,000.
 * It refuses forms that may mean two things (1.200) or have lost digits (1.23E+18).
 * `name` says in the error what the number was for. */
roundel_status roundel_number_parse(const char *text, const char *name, uint64_t least,
                                    uint64_t most, uint64_t *value, roundel_error *error);

/* The same for a value of 32 bits. */
roundel_status roundel_number_parse32(const char *text, const char *name, uint32_t least,
                                      uint32_t most, uint32_t *value, roundel_error *error);

/* The ending of a noun that follows `count`. */
static inline const char *roundel_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
