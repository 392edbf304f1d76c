/* Output files that appear whole or not at all. */
#ifndef ROUNDEL_CLI_OUTPUT_H
#define ROUNDEL_CLI_OUTPUT_H

#include <roundel/base.h>
#include <stdio.h>

/* Starts the file at `path`, or standard output for NULL or "-", and ends the one before it.
 * A regular file is written under a temporary name, which a fatal signal removes. */
roundel_status cli_output_open(const char *path, FILE **stream, roundel_error *error);

/* Ends the output. If `status`, that of writing it, is success and every byte is on disk, all the
 * files opened take their names. Otherwise the old ones stay. Returns the status of the whole. */
roundel_status cli_output_finish(roundel_status status, roundel_error *error);

/* Flushes a stream, and fails if any write to it has. */
roundel_status cli_flush(FILE *stream, const char *name, roundel_error *error);

#endif
