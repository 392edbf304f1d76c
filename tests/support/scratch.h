/* Files for a test to read. */
#ifndef ROUNDEL_TESTS_SCRATCH_H
#define ROUNDEL_TESTS_SCRATCH_H

#include "support/test.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

/* Returns `prefix` and the path of a file that holds `bytes`. Both last until the next call. */
static inline const char *scratch_bytes(const char *prefix, const char *bytes, size_t size)
{
    static int descriptor = -1;
    static char path[64];
    if (descriptor >= 0)
        close(descriptor);
    descriptor = memfd_create("scratch", 0);
    assert_int_equal(write(descriptor, bytes, size), size);
    snprintf(path, sizeof path, "%s/dev/fd/%d", prefix, descriptor);
    return path;
}

static inline const char *scratch_file(const char *prefix, const char *text)
{
    return scratch_bytes(prefix, text, strlen(text));
}

#endif
