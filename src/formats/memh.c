/* A table for Verilog's $readmemh: a word a round, which sets a router's crossbar. Every field is
 * whole hex digits. From the lowest bits up, a word has the ports and then the buffers:
 *
 *   port    the place to send from, the packet sent, what to do on receipt, the packet received
 *   buffer  the place to load from, or none to hold */
#include "base/array.h"
#include "base/file.h"
#include "formats/node_tables.h"
#include "formats/printer.h"

#include <inttypes.h>

/* What IEEE 1364 has every tool accept. */
enum {
    MOST_WORDS = 1 << 24,
    MOST_WORD_BITS = 1 << 16,
};

enum {
    STORE = 1,
    ADD = 2,
};

/* A word, in digits. Its line has a '_' or the line end after each port and buffer. */
typedef struct {
    unsigned ports, buffers;
    unsigned place, packet, port;
    uint64_t digits, line;
} word_shape;

typedef struct {
    word_shape shape;
    bool labels_tables;
    char blank[ROUNDEL_LONGEST_LINE];
    roundel_printer printer;
} writer;

static unsigned count_digits(uint32_t highest)
{
    unsigned digits = 1;
    while (highest >>= 4)
        digits++;
    return digits;
}

static word_shape shape_of(const roundel_export_job *job)
{
    word_shape shape = {.ports = job->fabric->most_ports,
                        .buffers = roundel_node_tables_of(job).buffers};
    shape.place = count_digits(ROUNDEL_PLACE_PORTS + shape.ports + shape.buffers - 1);
    shape.packet = count_digits(job->fabric->nodes - 1);
    shape.port = shape.place + 2 * shape.packet + 1;
    shape.digits = (uint64_t)shape.ports * shape.port + (uint64_t)shape.buffers * shape.place;
    shape.line = shape.digits + shape.ports + shape.buffers;
    return shape;
}

static roundel_status check_size(const roundel_export_job *job, uint64_t rounds,
                                 roundel_error *error)
{
    const word_shape shape = shape_of(job);
    const uint32_t tables = roundel_node_tables_of(job).count;
    const uint64_t words = tables * rounds;
    const char *advice = tables > 1 ? "; ask for one node's table" : "";
    if (4 * shape.digits > MOST_WORD_BITS)
        return roundel_fail(error, ROUNDEL_TOO_LARGE,
                            "Verilog's limit is %d bits a word, and this needs at least %" PRIu64,
                            MOST_WORD_BITS, 4 * shape.digits);
    if (words > MOST_WORDS)
        return roundel_fail(error, ROUNDEL_TOO_LARGE,
                            "Verilog's limit is %d words a memory, and this needs at least %" PRIu64
                            "%s",
                            MOST_WORDS, words, advice);
    if (words * shape.line > ROUNDEL_FILE_LIMIT)
        return roundel_fail(error, ROUNDEL_TOO_LARGE, "the tables would pass the limit of %d GiB%s",
                            (int)(ROUNDEL_FILE_LIMIT >> 30), advice);
    return ROUNDEL_OK;
}

static roundel_status admit(const roundel_export_job *job, roundel_error *error)
{
    if (job->minimize == ROUNDEL_MINIMIZE_LATENCY)
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "a memh word gives a link one whole packet, but a schedule for latency "
                            "combines and cuts packets; minimize buffers, or use the format c");
    if (job->fabric->nodes == 1)
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "one node needs no round, and Verilog has no empty memory");
    const uint64_t passes = job->collective == ROUNDEL_ALLREDUCE ? 2 : 1;
    return check_size(job, passes * job->fabric->bound, error);
}

/* The digits are zeros already. */
static void set_digits(char *end, uint32_t number)
{
    for (; number; number >>= 4)
        *--end = "0123456789abcdef"[number & 15];
}

/* These two give the position just past a field's digits in the line. */
static size_t port_end(const word_shape *shape, unsigned port)
{
    return shape->line - 1 - (size_t)port * (shape->port + 1);
}

static size_t buffer_end(const word_shape *shape, uint32_t slot)
{
    return port_end(shape, shape->ports) - (size_t)slot * (shape->place + 1);
}

static void make_blank(const word_shape *shape, char *line)
{
    memset(line, '0', shape->line);
    for (unsigned port = 0; port < shape->ports; port++)
        line[port_end(shape, port)] = port == 0 ? '\n' : '_';
    for (uint32_t slot = 0; slot < shape->buffers; slot++)
        line[buffer_end(shape, slot)] = '_';
}

static void write_word(void *context, const roundel_table_round *round)
{
    writer *memh = context;
    const word_shape *shape = &memh->shape;
    const roundel_step *step = &round->step;
    char *line = roundel_line_begin(&memh->printer);
    if (step->round == 1 && memh->labels_tables)
        line += sprintf(line, "// node %u\n", round->node);
    memcpy(line, memh->blank, shape->line);
    for (size_t i = 0; i < step->send_count; i++) {
        const roundel_move *send = &step->sends[i];
        char *end = line + port_end(shape, send->port) - shape->packet - 1;
        set_digits(end, send->transfer.packet);
        set_digits(end - shape->packet, roundel_table_place(round, send->place));
    }
    for (size_t i = 0; i < step->receive_count; i++) {
        const roundel_move *receive = &step->receives[i];
        char *end = line + port_end(shape, receive->port);
        set_digits(end, receive->transfer.packet);
        set_digits(end - shape->packet, receive->transfer.adds ? ADD : STORE);
    }
    for (size_t i = 0; i < step->keep_count; i++)
        set_digits(line + buffer_end(shape, step->keeps[i].slot),
                   roundel_table_place(round, step->keeps[i].place));
    roundel_line_end(&memh->printer, line + shape->line);
}

static void write_head(const roundel_export_job *job, FILE *out)
{
    const word_shape shape = shape_of(job);
    fputs("// ", out);
    roundel_node_tables_describe(job, out);
    fprintf(out, "\n// VERSION=%d TABLES=%u\n", ROUNDEL_TABLE_VERSION,
            roundel_node_tables_of(job).count);
    fprintf(out, "// PORTS=%u BUFFERS=%u ROUNDS=%u PLACE_BITS=%u PACKET_BITS=%u\n", shape.ports,
            shape.buffers, job->report->rounds, 4 * shape.place, 4 * shape.packet);
}

static roundel_status write_memh(const roundel_export_job *job, roundel_error *error)
{
    FILE *out;
    writer *memh;
    ROUNDEL_TRY(check_size(job, job->report->rounds, error));
    ROUNDEL_TRY(roundel_export_open(job, "", &out, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(memh, 1, error));
    memh->shape = shape_of(job);
    memh->labels_tables = roundel_node_tables_of(job).count > 1;
    memh->printer.out = out;
    make_blank(&memh->shape, memh->blank);
    write_head(job, out);
    const roundel_status status = roundel_node_tables_walk(job, out, write_word, memh, error);
    roundel_printer_flush(&memh->printer);
    free(memh);
    return status;
}

const roundel_format roundel_memh_format = {"memh",
                                            ".memh",
                                            "a router's table, for Verilog's $readmemh",
                                            .takes_node = true,
                                            .admit = admit,
                                            .write = write_memh};
