/* The stored schedule. docs/formats.md describes it. */
#ifndef ROUNDEL_FORMATS_JSON_H
#define ROUNDEL_FORMATS_JSON_H

#include "formats/format.h"

enum {
    ROUNDEL_JSON_VERSION = 1
};

/* Reads and verifies a file's text, which it overwrites. The caller releases `loaded`, also on
 * failure. */
roundel_status roundel_json_read(char *text, roundel_loaded *loaded, roundel_error *error);

#endif
