/* What the tests of the exports share: the cases, exporting to memory, and the data to replay. */
#ifndef ROUNDEL_TESTS_EXPORTED_H
#define ROUNDEL_TESTS_EXPORTED_H

#include "support/planned.h"

#include <roundel/formats.h>

typedef struct {
    char suffix[32];
    char *bytes; /* with a zero after them */
    size_t size;
} exported_file;

typedef struct {
    roundel_status status;
    roundel_error error;
    size_t count;
    exported_file files[256];
    FILE *open;
} exported;

/* Keeps the result, also a refusal, until the next call. */
const exported *export_plan(const planned *plan, roundel_export_options options);

/* The same, but a refusal fails the test. */
const exported *must_export(const planned *plan, roundel_export_options options);

/* Checks that the format refuses the plan with these words, before it opens a file. */
void assert_refused(planned plan, roundel_export_options options, const char *words);

/* Calls `check` for the three collectives on one fabric, or on small fabrics of every kind. */
void for_each_collective(const char *fabric, const char *down, roundel_minimize minimize,
                         void (*check)(const planned *));
void for_each_fabric(roundel_minimize minimize, void (*check)(const planned *));

/* An all-gather on a line of three nodes. The middle one gets its neighbours' packets a part at a
 * time and sends them on whole, so one send needs `parts` transfers. */
planned plan_in_crumbs(unsigned parts);

/* A replay's data. A chunk is one part of one packet, numbered packet * parts + part. */
uint64_t input_of(uint32_t node, uint32_t chunk);
uint64_t result_of(const planned *plan, uint32_t chunk);

/* Whether the node starts with an input for the chunk, and whether it must end with the result. */
bool has_input(const planned *plan, uint32_t node, uint32_t chunk);
bool gets_result(const planned *plan, uint32_t node, uint32_t chunk);

bool are_linked(const planned *plan, uint32_t node, uint32_t peer);

/* calloc that cannot fail. */
void *must_allocate(size_t count, size_t size);

#endif
