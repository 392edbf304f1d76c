#include "base/number.h"
#include "base/table.h"
#include "formats/csv.h"

#include <string.h>
#include <strings.h>

enum {
    ROUND,
    SRC,
    DST,
    PACKET,
    PORT,
    OP,
    FIRST_PART,
    PART_COUNT,
    PARTS
};

typedef struct {
    roundel_schedule *schedule;
    roundel_csv_form form;
    const roundel_table *table;
    bool adds, copies;
} reader;

static bool is_given(const roundel_row *row, int column)
{
    return row->cells[column] && *row->cells[column];
}

static roundel_status read_number(const reader *csv, const roundel_row *row, int column,
                                  uint32_t least, uint32_t most, uint32_t *value,
                                  roundel_error *error)
{
    return roundel_number_parse32(row->cells[column], csv->table->columns[column], least, most,
                                  value, error);
}

static roundel_status read_node(const reader *csv, const roundel_row *row, int column,
                                uint32_t *node, roundel_error *error)
{
    const roundel_fabric *fabric = csv->schedule->fabric;
    if (csv->form == ROUNDEL_CSV_IN_JSON || (!fabric->names && !fabric->down))
        return read_number(csv, row, column, 0, fabric->nodes - 1, node, error);
    const char *name = row->cells[column];
    const bool guarded = name[0] == '\'' && name[1] && strchr(ROUNDEL_CSV_GUARDED, name[1]);
    return roundel_fabric_find(fabric, name + guarded, node, error);
}

static roundel_status read_op(reader *csv, const roundel_row *row, roundel_transfer *transfer,
                              roundel_error *error)
{
    const char *op = row->cells[OP];
    transfer->adds = op && strcasecmp(op, "add") == 0;
    if (op && !transfer->adds && strcasecmp(op, "copy") != 0)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "op '%.60s' must be add or copy", op);
    csv->adds |= transfer->adds;
    csv->copies |= !transfer->adds;
    return ROUNDEL_OK;
}

static roundel_status read_parts(const reader *csv, const roundel_row *row,
                                 roundel_transfer *transfer, roundel_error *error)
{
    roundel_outline *outline = &csv->schedule->outline;
    uint32_t parts = 1, first = 0;
    if (row->cells[PARTS]) {
        ROUNDEL_TRY(read_number(csv, row, PARTS, 1, ROUNDEL_MOST_PARTS, &parts, error));
        if (csv->schedule->listed_count > 0 && parts != outline->parts)
            return roundel_fail(error, ROUNDEL_BAD_INPUT, "parts is %u, but %u in the rows above",
                                parts, outline->parts);
        outline->minimize = ROUNDEL_MINIMIZE_LATENCY;
        outline->parts = parts;
    }
    uint32_t count = is_given(row, FIRST_PART) ? 1 : parts;
    if (is_given(row, FIRST_PART))
        ROUNDEL_TRY(read_number(csv, row, FIRST_PART, 0, parts - 1, &first, error));
    if (is_given(row, PART_COUNT))
        ROUNDEL_TRY(read_number(csv, row, PART_COUNT, 1, parts - first, &count, error));
    transfer->first_part = (uint8_t)first;
    transfer->part_count = (uint8_t)count;
    return ROUNDEL_OK;
}

static roundel_status take_transfer(void *context, const roundel_row *row, roundel_error *error)
{
    reader *csv = context;
    roundel_transfer transfer = {0};
    uint32_t port = ROUNDEL_ANY_PORT;
    ROUNDEL_TRY(read_number(csv, row, ROUND, 1, ROUNDEL_MOST_ROUNDS, &transfer.round, error));
    ROUNDEL_TRY(read_node(csv, row, SRC, &transfer.src, error));
    ROUNDEL_TRY(read_node(csv, row, DST, &transfer.dst, error));
    ROUNDEL_TRY(read_node(csv, row, PACKET, &transfer.packet, error));
    if (is_given(row, PORT))
        ROUNDEL_TRY(read_number(csv, row, PORT, 0, ROUNDEL_MOST_PORTS - 1, &port, error));
    transfer.port = (uint16_t)port;
    ROUNDEL_TRY(read_op(csv, row, &transfer, error));
    ROUNDEL_TRY(read_parts(csv, row, &transfer, error));
    return roundel_schedule_add(csv->schedule, transfer, error);
}

roundel_status roundel_csv_read(roundel_schedule *schedule, roundel_csv_form form, char *text,
                                const char *name, roundel_error *error)
{
    reader csv = {.schedule = schedule, .form = form};
    const roundel_table table = {.columns = {"round", "src", "dst", "packet", "port", "op",
                                             "first_part", "part_count", "parts"},
                                 .required = PORT,
                                 .take = take_transfer,
                                 .context = &csv};
    csv.table = &table;
    ROUNDEL_TRY(roundel_table_parse(&table, text, name, error));
    if (csv.adds)
        schedule->outline.collective = csv.copies ? ROUNDEL_ALLREDUCE : ROUNDEL_REDUCE_SCATTER;
    return roundel_schedule_seal(schedule, error);
}
