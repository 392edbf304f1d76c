/* Reading a user's text file whole. */
#ifndef ROUNDEL_BASE_FILE_H
#define ROUNDEL_BASE_FILE_H

#include <roundel/base.h>

#define ROUNDEL_FILE_LIMIT ((uint64_t)4 << 30)

/* Reads a file, or standard input for "-", into a string that the caller frees. A byte-order mark
 * is obeyed and dropped. A file with a zero byte, or above the limit, is refused. */
roundel_status roundel_file_read(const char *path, char **text, roundel_error *error);

#endif
