/* The file that holds a group's secret: one line, "roundel-key-1:" and 64 hexadecimal digits. */
#ifndef ROUNDEL_LEAD_KEY_H
#define ROUNDEL_LEAD_KEY_H

#include "lease/wire.h"

#include <roundel/base.h>

/* Never replaces a file. */
roundel_status roundel_key_generate(const char *path, roundel_error *error);

/* Refuses a file that all users can read or write. Also makes libsodium ready. */
roundel_status roundel_key_read(const char *path, uint8_t key[ROUNDEL_KEY_SIZE],
                                roundel_error *error);

#endif
