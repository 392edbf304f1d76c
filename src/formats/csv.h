/* Transfers as a table: the format `csv`, and the long list inside a JSON file. */
#ifndef ROUNDEL_FORMATS_CSV_H
#define ROUNDEL_FORMATS_CSV_H

#include "formats/format.h"

/* A spreadsheet takes a cell that starts with one of these for a formula. Such a name is written
 * with an apostrophe before it, and so is one that starts with an apostrophe. */
#define ROUNDEL_CSV_GUARDED "=+-@'"

typedef enum {
    ROUNDEL_CSV_FILE,    /* every transfer, and nodes by name */
    ROUNDEL_CSV_IN_JSON, /* the stored transfers, nodes by number, and line ends escaped */
} roundel_csv_form;

roundel_status roundel_csv_write(const roundel_schedule *schedule, roundel_csv_form form, FILE *out,
                                 roundel_error *error);

/* Fills and seals an empty schedule, and finds its outline from the columns. It overwrites `text`.
 */
roundel_status roundel_csv_read(roundel_schedule *schedule, roundel_csv_form form, char *text,
                                const char *name, roundel_error *error);

#endif
