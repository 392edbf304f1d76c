/* The one reader of tables: graphs, maps, peers, wake-ups and transfers.
 *
 * The header is the first row that names every required column, in any order and letter case. It
 * also fixes the separator: comma, semicolon, tab, bar or spaces. Title rows above it, empty rows,
 * rows that start with #, repeats of the header and unknown columns are passed over. Cells are
 * trimmed, and may be quoted as in RFC 4180. Lines end in LF, CRLF or CR.
 *
 * It needs only libc, because the MPI libraries read graphs and maps on compute nodes. */
#ifndef ROUNDEL_BASE_TABLE_H
#define ROUNDEL_BASE_TABLE_H

#include <roundel/base.h>

enum {
    ROUNDEL_TABLE_COLUMNS = 12
};

typedef struct {
    /* In the order of the reader's columns. NULL where the file lacks an optional column, and ""
     * where a cell is empty. They last until the read ends. */
    const char *cells[ROUNDEL_TABLE_COLUMNS];
    size_t line;
} roundel_row;

typedef struct {
    const char *columns[ROUNDEL_TABLE_COLUMNS]; /* the required ones first */
    unsigned required;
    bool header_optional; /* without a header, the file holds the required columns in order */
    bool names_are_data;  /* a later row like the header is data: nodes may be called a and b */

    /* Called for each row. An error ends the read, and gets the file and line put before it. */
    roundel_status (*take)(void *context, const roundel_row *row, roundel_error *error);
    void *context;
} roundel_table;

/* Reads the file at `path`, or standard input for "-". */
roundel_status roundel_table_read(const roundel_table *table, const char *path,
                                  roundel_error *error);

/* Reads `text`, which it overwrites. `name` stands for the file in errors. */
roundel_status roundel_table_parse(const roundel_table *table, char *text, const char *name,
                                   roundel_error *error);

#endif
