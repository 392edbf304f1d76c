/* A stored schedule. Whatever is accepted must be written again and read back the same. */
#include "fuzz/fuzz.h"

#include <roundel/formats.h>

static roundel_status open_given(void *given, const char *suffix, FILE **stream,
                                 roundel_error *error)
{
    (void)suffix, (void)error;
    *stream = given;
    return ROUNDEL_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    roundel_loaded first, second;
    if (roundel_load(input_file(data, size), NULL, &first, NULL) != ROUNDEL_OK)
        return 0;
    char *text;
    FILE *stream = open_memstream(&text, &size);
    const roundel_sink sink = {open_given, stream};
    REQUIRE(roundel_export(first.schedule, &first.report,
                           (roundel_export_options){.format = "json"}, sink, NULL) == ROUNDEL_OK);
    fclose(stream);
    REQUIRE(roundel_load(input_file((uint8_t *)text, size), NULL, &second, NULL) == ROUNDEL_OK);
    REQUIRE(second.report.transfers == first.report.transfers);
    REQUIRE(first.report.rounds >= first.report.bound);
    roundel_loaded_free(&first);
    roundel_loaded_free(&second);
    free(text);
    return 0;
}
