#include "mpi/quantity.h"

#include "base/error.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS ",; \t\r\n"

typedef struct {
    const char *name;
    double factor;
} unit;

static const struct {
    const char *example;
    unit units[13]; /* ends with a NULL name */
} dimensions[] = {
    /* clang-format off */
    [ROUNDEL_SECONDS] = {"a time such as 500ns, 1.5us or 2ms",
        {{"s", 1}, {"ms", 1e-3}, {"us", 1e-6}, {"µs", 1e-6}, {"ns", 1e-9}}},
    [ROUNDEL_BYTES] = {"a size such as 512, 64KiB or 1MiB",
        {{"", 1}, {"B", 1}, {"kB", 1e3}, {"MB", 1e6}, {"GB", 1e9},
         {"K", 0x1p10}, {"M", 0x1p20}, {"G", 0x1p30},
         {"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}}},
    [ROUNDEL_BYTES_A_SECOND] = {"a rate such as 25GB/s or 100Gbit/s",
        {{"B/s", 1}, {"kB/s", 1e3}, {"MB/s", 1e6}, {"GB/s", 1e9}, {"TB/s", 1e12},
         {"MiB/s", 0x1p20}, {"GiB/s", 0x1p30},
         {"kbit/s", 1e3 / 8}, {"Mbit/s", 1e6 / 8}, {"Gbit/s", 1e9 / 8}, {"Tbit/s", 1e12 / 8}}},
    /* clang-format on */
};

roundel_status roundel_quantity_read(const char **text, roundel_dimension dimension, double *value,
                                     roundel_error *error)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return roundel_fail_memory(error);
    char *name;
    const double number = strtod_l(*text, &name, plain);
    freelocale(plain);

    const bool sound = name != *text && number >= 0 && number < 1e18;
    name += strspn(name, " ");
    const size_t length = strcspn(name, SEPARATORS);
    for (const unit *known = dimensions[dimension].units; sound && known->name; known++) {
        const bool named = strlen(known->name) == length && !strncmp(name, known->name, length);
        if (named || (number == 0 && length == 0)) {
            *value = number * known->factor;
            *text = name + length + strspn(name + length, SEPARATORS);
            return ROUNDEL_OK;
        }
    }
    return roundel_fail(error, ROUNDEL_BAD_INPUT, "expected %s at '%.30s'",
                        dimensions[dimension].example, *text);
}
