#include "base/number.h"

#include "base/array.h"

#include <inttypes.h>
#include <string.h>

#define DIGITS "0123456789"

typedef struct {
    const char *rest;
    uint64_t value;
    bool overflowed;
} reading;

static void push_digit(reading *number, unsigned digit)
{
    number->overflowed |= __builtin_mul_overflow(number->value, 10, &number->value);
    number->overflowed |= __builtin_add_overflow(number->value, digit, &number->value);
}

static size_t take_digits(reading *number)
{
    const char *start = number->rest;
    while (*number->rest >= '0' && *number->rest <= '9')
        push_digit(number, (unsigned)(*number->rest++ - '0'));
    return (size_t)(number->rest - start);
}

static bool starts_group(const char *text, const char *mark)
{
    return strncmp(text, mark, strlen(mark)) == 0 && strspn(text + strlen(mark), DIGITS) == 3;
}

/* Thousands. A lone point or comma before three digits could be a decimal mark, so it stays. */
static void take_groups(reading *number)
{
    static const char *const marks[] = {",", ".", "'", "_", " ", "\u00a0", "\u202f"};
    for (size_t i = 0; i < ROUNDEL_LENGTH(marks); i++) {
        if (!starts_group(number->rest, marks[i]))
            continue;
        if (i < 2 && number->rest[4] != ',' && number->rest[4] != '.')
            return;
        while (starts_group(number->rest, marks[i])) {
            number->rest += strlen(marks[i]);
            take_digits(number);
        }
        return;
    }
}

static void take_exponent(reading *number)
{
    reading exponent = {.rest = number->rest + 1 + (number->rest[1] == '+')};
    if (take_digits(&exponent) == 0 || exponent.overflowed)
        return;
    number->rest = exponent.rest;
    for (; exponent.value > 0 && number->value > 0 && !number->overflowed; exponent.value--)
        push_digit(number, 0);
}

static void take_suffix(reading *number)
{
    if (*number->rest == 'e' || *number->rest == 'E') {
        take_exponent(number);
    } else if (*number->rest == '.' || *number->rest == ',') {
        const size_t zeros = strspn(number->rest + 1, "0");
        if (zeros > 0 && (zeros != 3 || number->value == 0))
            number->rest += 1 + zeros;
    }
}

__attribute__((noinline)) static roundel_status parse_any(const char *text, const char *name,
                                                          uint64_t least, uint64_t most,
                                                          uint64_t *value, roundel_error *error)
{
    const bool negative = *text == '-';
    reading number = {.rest = text + (negative || *text == '+')};
    const size_t digits = take_digits(&number);
    if (*number.rest && digits <= 3 && number.value > 0)
        take_groups(&number);
    take_suffix(&number);

    if (*text == '\0')
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "%s is empty", name);
    if (digits == 0 || *number.rest)
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "%s '%.60s' is not a whole number in plain digits", name, text);
    if (negative || (!number.overflowed && number.value < least))
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "%s '%.60s' must be at least %" PRIu64, name,
                            text, least);
    if (number.overflowed || number.value > most)
        return roundel_fail(error, ROUNDEL_TOO_LARGE, "%s '%.60s' must be at most %" PRIu64, name,
                            text, most);
    *value = number.value;
    return ROUNDEL_OK;
}

roundel_status roundel_number_parse(const char *text, const char *name, uint64_t least,
                                    uint64_t most, uint64_t *value, roundel_error *error)
{
    /* Long tables are all short, plain numbers. */
    uint64_t plain = 0;
    size_t length = 0;
    for (; length < 19 && text[length] >= '0' && text[length] <= '9'; length++)
        plain = 10 * plain + (unsigned)(text[length] - '0');
    if (length == 0 || text[length] || plain < least || plain > most)
        return parse_any(text, name, least, most, value, error);
    *value = plain;
    return ROUNDEL_OK;
}

roundel_status roundel_number_parse32(const char *text, const char *name, uint32_t least,
                                      uint32_t most, uint32_t *value, roundel_error *error)
{
    uint64_t wide;
    ROUNDEL_TRY(roundel_number_parse(text, name, least, most, &wide, error));
    *value = (uint32_t)wide;
    return ROUNDEL_OK;
}
