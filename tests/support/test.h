/* What every test program includes. */
#ifndef ROUNDEL_TESTS_TEST_H
#define ROUNDEL_TESTS_TEST_H

#include <roundel/base.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

/* cmocka.h needs the headers above. */
#include <cmocka.h>

/* A test case: `TEST(name) { ... }`, listed in main as `cmocka_unit_test(name)`. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Both take a call that was handed `&error`, a roundel_error of the caller's. */
#define assert_ok(call) check_status(call, ROUNDEL_OK, &error, "", __FILE__, __LINE__)
#define assert_fails(call, status, words) \
    check_status(call, status, &error, words, __FILE__, __LINE__)

static inline void check_status(roundel_status actual, roundel_status expected,
                                const roundel_error *error, const char *words, const char *file,
                                int line)
{
    if (actual == expected && (actual == ROUNDEL_OK || strstr(error->message, words)))
        return;
    print_error("expected %s \"%s\", got %s \"%s\"\n", roundel_status_text(expected), words,
                roundel_status_text(actual), actual == ROUNDEL_OK ? "" : error->message);
    _fail(file, line);
    __builtin_unreachable();
}

/* Whether this run is part of the long suite. */
static inline bool is_long_run(int argc, char **argv)
{
    return argc > 1 && strcmp(argv[1], "long") == 0;
}

#endif
