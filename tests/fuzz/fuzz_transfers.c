/* A CSV file of transfers. Whatever is accepted must not beat the bound. */
#include "fuzz/fuzz.h"

#include <roundel/formats.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static roundel_fabric *fabric;
    REQUIRE(fabric || roundel_fabric_parse("2x2", "3", &fabric, NULL) == ROUNDEL_OK);
    roundel_loaded loaded;
    if (roundel_load(input_file(data, size), fabric, &loaded, NULL) == ROUNDEL_OK) {
        REQUIRE(loaded.report.rounds >= loaded.report.bound);
        roundel_loaded_free(&loaded);
    }
    return 0;
}
