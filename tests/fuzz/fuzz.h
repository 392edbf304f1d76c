/* What the fuzzers share. */
#ifndef ROUNDEL_TESTS_FUZZ_H
#define ROUNDEL_TESTS_FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

/* The path of a file that holds the input. */
static inline const char *input_file(const uint8_t *data, size_t size)
{
    static char path[32];
    static int descriptor;
    if (!*path) {
        descriptor = memfd_create("input", 0);
        snprintf(path, sizeof path, "/dev/fd/%d", descriptor);
    }
    REQUIRE(ftruncate(descriptor, 0) == 0 && pwrite(descriptor, data, size, 0) == (ssize_t)size);
    return path;
}

#endif
