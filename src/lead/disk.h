/* Small files that survive a power cut, whole or not at all. Failures come back as errno values. */
#ifndef ROUNDEL_LEAD_DISK_H
#define ROUNDEL_LEAD_DISK_H

#include <stdbool.h>

/* Makes `text` the contents of a file that only its owner can read. Unless it may `replace` one,
 * it fails with EEXIST if anything has that name. Safe on any thread. */
int roundel_disk_write(const char *path, const char *text, bool replace);

/* Makes a folder and those above it, as needed. */
int roundel_disk_make_folders(const char *path);

#endif
