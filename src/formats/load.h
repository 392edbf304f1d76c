#ifndef ROUNDEL_FORMATS_LOAD_H
#define ROUNDEL_FORMATS_LOAD_H

#include <roundel/formats.h>

/* roundel_load for a file's text, which it overwrites. */
roundel_status roundel_load_text(char *text, const char *name, const roundel_fabric *fabric,
                                 roundel_loaded *loaded, roundel_error *error);

#endif
