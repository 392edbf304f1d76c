/* Reading a file of wake-ups. */
#include "base/array.h"
#include "base/number.h"
#include "base/table.h"
#include "election/network.h"

enum {
    ID,
    ROUND
};

typedef struct {
    roundel_wakeup *wakeups;
    uint32_t *lines;
    size_t count, wakeups_capacity, lines_capacity;
} wake_list;

static roundel_status take_row(void *context, const roundel_row *row, roundel_error *error)
{
    wake_list *list = context;
    if (list->count == ROUNDEL_SIMULATOR_MAX_NODES)
        return roundel_fail(error, ROUNDEL_TOO_LARGE, "more nodes than the limit of %d",
                            ROUNDEL_SIMULATOR_MAX_NODES);

    roundel_wakeup wakeup = {.round = ROUNDEL_NEVER};
    ROUNDEL_TRY(roundel_number_parse(row->cells[ID], "id", 0, UINT64_MAX, &wakeup.id, error));
    if (*row->cells[ROUND])
        ROUNDEL_TRY(roundel_number_parse(row->cells[ROUND], "round", 0, ROUNDEL_SIMULATOR_MAX_ROUND,
                                         &wakeup.round, error));

    ROUNDEL_TRY(ROUNDEL_RESERVE(list->wakeups, list->wakeups_capacity, list->count + 1, error));
    ROUNDEL_TRY(ROUNDEL_RESERVE(list->lines, list->lines_capacity, list->count + 1, error));
    list->wakeups[list->count] = wakeup;
    list->lines[list->count++] = (uint32_t)row->line;
    return ROUNDEL_OK;
}

roundel_status roundel_simulator_load(const char *path, roundel_simulator **simulator,
                                      roundel_error *error)
{
    *simulator = NULL;
    wake_list list = {0};
    const roundel_table table = {
        .columns = {[ID] = "id", [ROUND] = "round"},
        .required = 2,
        .header_optional = true,
        .take = take_row,
        .context = &list,
    };
    roundel_status status = roundel_table_read(&table, path, error);
    if (status == ROUNDEL_OK) {
        status = roundel_simulator_assemble(list.count, list.wakeups, list.lines, simulator, error);
        if (status != ROUNDEL_OK)
            roundel_error_locate(error, "%s", path);
    }
    free(list.wakeups);
    free(list.lines);
    return status;
}
