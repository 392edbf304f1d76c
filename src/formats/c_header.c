/* A C header with a node's table, for firmware. It needs only <stddef.h> and <stdint.h>. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "formats/node_tables.h"
#include "formats/printer.h"

#include <inttypes.h>

enum {
    MOST_ROWS = 1 << 24 /* some 600 MB of source, past what compilers take in */
};

typedef struct {
    const roundel_export_job *job;
    roundel_printer printer;
} writer;

static const char places_and_actions[] =
    "/* Where a packet is. OWN is the node's own packet, in round 1 only. MEMORY is the node's "
    "array\n"
    " * of all packets or sums, read where the schedule assigns no buffers. A port's place holds "
    "what\n"
    " * it received in the round before. */\n"
    "#define ROUNDEL_AT_OWN 1u\n"
    "#define ROUNDEL_AT_MEMORY 2u\n"
    "#define ROUNDEL_AT_PORT(port) (3u + (port))\n"
    "#define ROUNDEL_AT_BUFFER(slot) (3u + ROUNDEL_TABLE_PORTS + (slot))\n"
    "\n"
    "/* A round lists its sends, then its keeps, then what it receives. */\n"
    "enum {\n"
    "    ROUNDEL_END,   /* of the table */\n"
    "    ROUNDEL_SEND,  /* from `place` through `port` */\n"
    "    ROUNDEL_KEEP,  /* copy from `place` into the buffer whose slot is `port` */\n"
    "    ROUNDEL_STORE, /* receive from `port` into memory, and into the port's place */\n"
    "    ROUNDEL_ADD    /* receive a partial sum from `port`, and add it to memory */\n"
    "};\n\n";

static roundel_status admit(const roundel_export_job *job, roundel_error *error)
{
    const uint32_t tables = roundel_node_tables_of(job).count;
    const uint64_t rows = 2 * roundel_export_receives(job) * tables;
    if (rows <= MOST_ROWS)
        return ROUNDEL_OK;
    return roundel_fail(error, ROUNDEL_TOO_LARGE,
                        "the header for %s would have %" PRIu64 " rows, and the limit is %d%s",
                        job->fabric->name, rows, MOST_ROWS,
                        tables > 1 ? "; ask for one node's table" : "");
}

static int bits_for(uint32_t highest)
{
    if (highest <= UINT8_MAX)
        return 8;
    return highest <= UINT16_MAX ? 16 : 32;
}

static void write_head(const roundel_export_job *job, FILE *out)
{
    static const char *const collectives[] = {"ALLGATHER", "REDUCE_SCATTER", "ALLREDUCE"};
    const roundel_fabric *fabric = job->fabric;
    const uint32_t buffers = roundel_node_tables_of(job).buffers, rounds = job->report->rounds;
    fputs("/* ", out);
    roundel_node_tables_describe(job, out);
    fprintf(out,
            " */\n#pragma once\n\n#include <stddef.h>\n#include <stdint.h>\n\n"
            "#define ROUNDEL_TABLE_VERSION %d\n"
            "#define ROUNDEL_TABLE_%s 1\n"
            "#define ROUNDEL_TABLE_NODES %uu\n"
            "#define ROUNDEL_TABLE_PORTS %uu\n"
            "#define ROUNDEL_TABLE_BUFFERS %uu\n"
            "#define ROUNDEL_TABLE_ROUNDS %uu\n"
            "#define ROUNDEL_TABLE_PARTS %uu /* the equal parts of a packet */\n\n",
            ROUNDEL_TABLE_VERSION, collectives[job->collective], fabric->nodes, fabric->most_ports,
            buffers, rounds, job->schedule->outline.parts);
    fputs(places_and_actions, out);
    fprintf(out,
            "typedef struct {\n"
            "    uint%d_t round, packet; /* read the packet with roundel_row_packet */\n"
            "    uint%d_t port, place;\n"
            "    uint8_t first_part, part_count, action;\n"
            "} roundel_row;\n",
            bits_for(ROUNDEL_MAX(rounds, fabric->nodes - 1)),
            bits_for(ROUNDEL_PLACE_PORTS + fabric->most_ports + buffers));
}

static char *put_cell(char *to, uint32_t number)
{
    return roundel_put_text(roundel_put_number(to, number), ", ");
}

static inline void write_row(writer *header, const roundel_transfer *transfer, uint32_t port,
                             uint32_t place, const char *action)
{
    char *to = roundel_put_text(roundel_line_begin(&header->printer), "    {");
    to = put_cell(put_cell(to, transfer->round), transfer->packet);
    to = put_cell(put_cell(to, port), place);
    to = put_cell(put_cell(to, transfer->first_part), transfer->part_count);
    roundel_line_end(&header->printer, roundel_put_text(roundel_put_text(to, action), "},\n"));
}

static void begin_table(writer *header, uint32_t node)
{
    char *to = roundel_line_begin(&header->printer);
    roundel_line_end(&header->printer,
                     to + sprintf(to, "\nstatic const roundel_row roundel_rows_%u[] = {\n", node));
}

static void end_table(writer *header)
{
    roundel_printer_put(&header->printer, "    {0, 0, 0, 0, 0, 0, ROUNDEL_END},\n};\n");
}

static void write_round(void *context, const roundel_table_round *round)
{
    writer *header = context;
    const roundel_step *step = &round->step;
    if (step->round == 1)
        begin_table(header, round->node);
    for (size_t i = 0; i < step->send_count; i++)
        write_row(header, &step->sends[i].transfer, step->sends[i].port,
                  roundel_table_place(round, step->sends[i].place), "ROUNDEL_SEND");
    for (size_t i = 0; i < step->keep_count; i++) {
        const roundel_keep *keep = &step->keeps[i];
        const roundel_transfer kept = {
            .round = step->round, .packet = keep->packet, .part_count = 1};
        write_row(header, &kept, keep->slot, roundel_table_place(round, keep->place),
                  "ROUNDEL_KEEP");
    }
    for (size_t i = 0; i < step->receive_count; i++) {
        const roundel_move *receive = &step->receives[i];
        write_row(header, &receive->transfer, receive->port, ROUNDEL_PLACE_NONE,
                  receive->transfer.adds ? "ROUNDEL_ADD" : "ROUNDEL_STORE");
    }
    if (step->round == header->job->report->rounds)
        end_table(header);
}

static void write_lookup(roundel_node_tables tables, FILE *out)
{
    fputs("\n/* A node's table, or NULL if this header has none for it. */\n"
          "static inline const roundel_row *roundel_rows(uint32_t node)\n{\n",
          out);
    if (tables.shared) {
        fputs("    return node < ROUNDEL_TABLE_NODES ? roundel_rows_0 : NULL;\n}\n", out);
    } else if (tables.count == 1) {
        fprintf(out, "    return node == %uu ? roundel_rows_%u : NULL;\n}\n", tables.first,
                tables.first);
    } else {
        fputs("    static const roundel_row *const tables[] = {\n", out);
        for (uint32_t node = 0; node < tables.count; node++)
            fprintf(out, "        roundel_rows_%u,\n", node);
        fputs("    };\n    return node < ROUNDEL_TABLE_NODES ? tables[node] : NULL;\n}\n", out);
    }
}

/* A shared table names packets as node 0 sees them, so a node adds its coordinates to theirs. */
static void write_translation(const roundel_fabric *fabric, bool shared, FILE *out)
{
    fputs("\n/* The packet that a row of the node's table is about. */\n"
          "static inline uint32_t roundel_row_packet(uint32_t node, const roundel_row *row)\n{\n",
          out);
    if (!shared) {
        fputs("    (void)node;\n    return row->packet;\n}\n", out);
        return;
    }
    fputs("    const uint32_t offset = row->packet;\n    return ", out);
    for (unsigned k = 0; k < fabric->axis_count; k++) {
        const roundel_axis *axis = &fabric->axes[k];
        fprintf(out, "(node / %uu + offset / %uu) %% %uu * %uu%s", axis->stride, axis->stride,
                axis->size, axis->stride,
                k + 1 < fabric->axis_count ? " +\n           " : ";\n}\n");
    }
}

static void write_names(writer *header)
{
    const roundel_fabric *fabric = header->job->fabric;
    roundel_printer_put(&header->printer,
                        "\n/* What the fabric calls a node, or NULL. */\n"
                        "static inline const char *roundel_node_name(uint32_t node)\n{\n"
                        "    static const char *const names[] = {\n");
    for (uint32_t node = 0; node < fabric->nodes; node++) {
        const roundel_name name = roundel_fabric_node_name(fabric, node);
        char *to = roundel_put_text(roundel_line_begin(&header->printer), "        ");
        roundel_line_end(&header->printer,
                         roundel_put_text(roundel_put_quoted(to, name.text), ",\n"));
    }
    fputs("    };\n    return node < ROUNDEL_TABLE_NODES ? names[node] : NULL;\n}\n",
          roundel_printer_flush(&header->printer));
}

static roundel_status write_all(writer *header, roundel_error *error)
{
    const roundel_export_job *job = header->job;
    const roundel_node_tables tables = roundel_node_tables_of(job);
    ROUNDEL_TRY(roundel_export_open(job, "", &header->printer.out, error));
    write_head(job, header->printer.out);
    ROUNDEL_TRY(roundel_node_tables_walk(job, header->printer.out, write_round, header, error));
    if (job->report->rounds == 0) {
        begin_table(header, 0);
        end_table(header);
    }
    FILE *out = roundel_printer_flush(&header->printer);
    write_lookup(tables, out);
    write_translation(job->fabric, tables.shared, out);
    if (roundel_export_has_names(job))
        write_names(header);
    return ROUNDEL_OK;
}

static roundel_status write_header(const roundel_export_job *job, roundel_error *error)
{
    writer *header;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(header, 1, error));
    header->job = job;
    const roundel_status status = write_all(header, error);
    free(header);
    return status;
}

const roundel_format roundel_c_format = {"c",
                                         ".h",
                                         "a header with a node's table, for firmware",
                                         .takes_node = true,
                                         .admit = admit,
                                         .write = write_header};
