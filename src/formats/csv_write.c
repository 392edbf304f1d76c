#include "base/array.h"
#include "base/file.h"
#include "formats/csv.h"
#include "formats/printer.h"
#include "schedule/cursor.h"

#include <inttypes.h>
#include <string.h>

enum {
    BLOCK = 16,
    CELL_SIZE = 2 * ROUNDEL_NAME_SIZE + BLOCK,
};

/* Rows are put together from text made beforehand, which is what makes this fast. */
typedef struct {
    size_t length;
    char text[CELL_SIZE];
} cell;

typedef struct {
    const roundel_schedule *schedule;
    const char *line_end;
    uint32_t copies;
    cell *nodes;      /* NULL if nodes go by number */
    uint32_t *images; /* of a transfer's src, dst and packet under each translation */
    roundel_printer printer;
} writer;

/* Copies whole blocks, which is quicker than the exact length. */
static char *put(char *to, const cell *from)
{
    memcpy(to, from->text, BLOCK);
    if (from->length > BLOCK)
        memcpy(to, from->text, from->length);
    return to + from->length;
}

static char *put_number(char *to, uint32_t number)
{
    return roundel_put_text(roundel_put_number(to, number), ",");
}

static void make_name_cell(const char *name, cell *made)
{
    const bool quoted = strpbrk(name, ",\"") != NULL;
    char *to = stpcpy(made->text, quoted ? "\"" : "");
    if (strchr(ROUNDEL_CSV_GUARDED, *name))
        *to++ = '\'';
    for (; *name; *to++ = *name++)
        if (*name == '"')
            *to++ = '"';
    made->length = (size_t)(stpcpy(to, quoted ? "\"," : ",") - made->text);
}

/* The cells after the packet, and the end of the line. */
static void make_tail(const writer *csv, const roundel_transfer *transfer, cell *tail)
{
    const roundel_outline *outline = &csv->schedule->outline;
    char *to = tail->text;
    if (outline->collective != ROUNDEL_ALLGATHER)
        to = stpcpy(to, transfer->adds ? ",add" : ",copy");
    if (outline->minimize == ROUNDEL_MINIMIZE_LATENCY) {
        *to++ = ',';
        to = put_number(put_number(to, transfer->first_part), transfer->part_count);
        to = put_number(to, outline->parts) - 1;
    }
    tail->length = (size_t)(stpcpy(to, csv->line_end) - tail->text);
}

/* Lists where each translation takes `node`, an axis at a time from the innermost. */
static void find_images(const writer *csv, uint32_t node, uint32_t *images)
{
    const roundel_fabric *fabric = csv->schedule->fabric;
    images[0] = node;
    for (uint32_t known = 1, k = fabric->axis_count; known < csv->copies;) {
        const roundel_axis *axis = &fabric->axes[--k];
        const uint32_t start = roundel_axis_coordinate(axis, node);
        for (uint32_t step = 1; step < axis->size; step++) {
            const uint32_t shift = ((start + step) % axis->size - start) * axis->stride;
            for (uint32_t i = 0; i < known; i++)
                images[step * known + i] = images[i] + shift;
        }
        known *= axis->size;
    }
}

static char *put_node(const writer *csv, char *to, uint32_t node)
{
    return csv->nodes ? put(to, &csv->nodes[node]) : put_number(to, node);
}

static void write_copies(writer *csv, const cell *round, const roundel_transfer *transfer)
{
    uint32_t *srcs = csv->images, *dsts = srcs + csv->copies, *packets = dsts + csv->copies;
    find_images(csv, transfer->src, srcs);
    find_images(csv, transfer->dst, dsts);
    find_images(csv, transfer->packet, packets);
    cell tail;
    make_tail(csv, transfer, &tail);

    for (uint32_t i = 0; i < csv->copies; i++) {
        char *to = put(roundel_line_begin(&csv->printer), round);
        to = put_node(csv, put_node(csv, to, srcs[i]), dsts[i]);
        to = put_node(csv, put_number(to, transfer->port), packets[i]);
        roundel_line_end(&csv->printer, put(to - 1, &tail));
    }
}

static void write_rows(writer *csv)
{
    const roundel_outline *outline = &csv->schedule->outline;
    fprintf(csv->printer.out, "round,src,dst,port,packet%s%s%s",
            outline->collective != ROUNDEL_ALLGATHER ? ",op" : "",
            outline->minimize == ROUNDEL_MINIMIZE_LATENCY ? ",first_part,part_count,parts" : "",
            csv->line_end);
    roundel_cursor cursor;
    roundel_cursor_start(&cursor, csv->schedule);
    while (cursor.round < outline->rounds && !ferror(csv->printer.out)) {
        const roundel_transfer *transfers;
        const size_t count = roundel_cursor_next(&cursor, &transfers);
        cell round;
        round.length = (size_t)(put_number(round.text, cursor.round) - round.text);
        for (size_t i = 0; i < count; i++)
            write_copies(csv, &round, &transfers[i]);
    }
    roundel_printer_flush(&csv->printer);
}

static roundel_status prepare(writer *csv, roundel_csv_form form, roundel_error *error)
{
    const roundel_fabric *fabric = csv->schedule->fabric;
    csv->line_end = form == ROUNDEL_CSV_FILE ? "\n" : "\\n";
    csv->copies = form == ROUNDEL_CSV_FILE ? csv->schedule->copies : 1;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(csv->images, 3 * (size_t)csv->copies, error));
    if (form == ROUNDEL_CSV_IN_JSON)
        return ROUNDEL_OK;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(csv->nodes, fabric->nodes, error));
    for (uint32_t node = 0; node < fabric->nodes; node++) {
        const roundel_name name = roundel_fabric_node_name(fabric, node);
        make_name_cell(name.text, &csv->nodes[node]);
    }
    return ROUNDEL_OK;
}

roundel_status roundel_csv_write(const roundel_schedule *schedule, roundel_csv_form form, FILE *out,
                                 roundel_error *error)
{
    writer *csv;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(csv, 1, error));
    csv->schedule = schedule;
    csv->printer.out = out;
    const roundel_status status = prepare(csv, form, error);
    if (status == ROUNDEL_OK)
        write_rows(csv);
    free(csv->nodes);
    free(csv->images);
    free(csv);
    return status;
}

/* The limits are what `verify` can read back. */
static roundel_status check_size(const roundel_fabric *fabric, uint64_t rows, roundel_error *error)
{
    const roundel_name typical = roundel_fabric_node_name(fabric, fabric->nodes / 2);
    const int round_digits = snprintf(NULL, 0, "%u", fabric->bound / 2);
    const double bytes = (double)rows * (3 * (double)strlen(typical.text) + round_digits + 6);
    if (rows <= ROUNDEL_MOST_LISTED && bytes <= (double)ROUNDEL_FILE_LIMIT)
        return ROUNDEL_OK;
    return roundel_fail(error, ROUNDEL_TOO_LARGE,
                        "the CSV of %s would have %" PRIu64 " rows, about %.1f GiB, and the "
                        "limits are %d rows and %d GiB; the format json is far smaller",
                        fabric->name, rows, bytes / (1 << 30), ROUNDEL_MOST_LISTED,
                        (int)(ROUNDEL_FILE_LIMIT >> 30));
}

static roundel_status admit(const roundel_export_job *job, roundel_error *error)
{
    return check_size(job->fabric, job->fabric->nodes * roundel_export_receives(job), error);
}

static roundel_status write_file(const roundel_export_job *job, roundel_error *error)
{
    FILE *out;
    ROUNDEL_TRY(
        check_size(job->fabric, job->report->transfers, error)); /* split packets add rows */
    ROUNDEL_TRY(roundel_export_open(job, "", &out, error));
    return roundel_csv_write(job->schedule, ROUNDEL_CSV_FILE, out, error);
}

const roundel_format roundel_csv_format = {"csv", ".csv", "every transfer, a row each",
                                           .admit = admit, .write = write_file};
