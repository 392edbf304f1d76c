#include "base/file.h"
#include "formats/csv.h"
#include "formats/json.h"

#include <stdlib.h>
#include <string.h>

static roundel_status load_json(char *text, const char *name, const roundel_fabric *fabric,
                                roundel_loaded *loaded, roundel_error *error)
{
    roundel_status status = roundel_json_read(text, loaded, error);
    if (status == ROUNDEL_OK && fabric && !roundel_fabric_equal(fabric, loaded->fabric))
        status = roundel_fail(error, ROUNDEL_INVALID_SCHEDULE,
                              "it is for %s%s, whose links are not those of the fabric given",
                              loaded->fabric->name, loaded->fabric->down ? " with parts down" : "");
    if (status != ROUNDEL_OK)
        roundel_error_locate(error, "%s", name);
    return status;
}

static roundel_status load_csv(char *text, const char *name, const roundel_fabric *fabric,
                               roundel_loaded *loaded, roundel_error *error)
{
    if (!fabric)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "%s: %s", name,
                            *text ? "not roundel's JSON, and a CSV of transfers needs --fabric"
                                  : "the file is empty");
    ROUNDEL_TRY(roundel_schedule_create(fabric, &loaded->schedule, error));
    ROUNDEL_TRY(roundel_csv_read(loaded->schedule, ROUNDEL_CSV_FILE, text, name, error));
    const roundel_status status = roundel_verify(loaded->schedule, &loaded->report, error);
    if (status != ROUNDEL_OK)
        roundel_error_locate(error, "%s", name);
    return status;
}

roundel_status roundel_load(const char *path, const roundel_fabric *fabric, roundel_loaded *loaded,
                            roundel_error *error)
{
    char *text;
    *loaded = (roundel_loaded){0};
    ROUNDEL_TRY(roundel_file_read(path, &text, error));
    const roundel_status status = text[strspn(text, " \t\r\n")] == '{'
                                      ? load_json(text, path, fabric, loaded, error)
                                      : load_csv(text, path, fabric, loaded, error);
    free(text);
    if (status != ROUNDEL_OK)
        roundel_loaded_free(loaded);
    return status;
}

void roundel_loaded_free(roundel_loaded *loaded)
{
    roundel_schedule_free(loaded->schedule);
    roundel_fabric_free(loaded->fabric);
    *loaded = (roundel_loaded){0};
}
