/* MSCCL's XML, for microsoft/msccl and for Azure's executor. Their parser is not a whole XML
 * parser: it takes no declaration, no tab and no entity, and no value above 255 bytes. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "formats/format.h"
#include "formats/msccl_blocks.h"
#include "formats/printer.h"

/* Where the two executors differ. */
typedef struct {
    unsigned most_steps; /* of a thread block */
    const char *reduce_scatter;
    bool in_place; /* whether one file can serve calls in place as well as the others */
    const char *any_size, *size_with_scratch; /* maxBytes */
} dialect;

/* It allocates the scratch for maxBytes at start-up, so that stays at its default. */
static const dialect microsoft = {256, "reduce_scatter", false, "9223372036854775807", "134217728"};
static const dialect azure = {64, "reducescatter", true, "0", "0"};

typedef struct {
    const roundel_export_job *job;
    const dialect *executor;
    unsigned run, channels;
    char short_buffer; /* the buffer that holds one packet and not all, or 0 */
    roundel_tasks tasks;
    msccl_program program;
    roundel_printer printer;
} writer;

static roundel_status admit(const roundel_export_job *job, roundel_error *error)
{
    const uint32_t nodes = job->fabric->nodes;
    ROUNDEL_TRY(roundel_msccl_check(nodes, MSCCL_MOST_GPUS, "GPUs", error));
    return roundel_msccl_check(1 + nodes + 2 * roundel_export_receives(job), MSCCL_MOST_ELEMENTS,
                               "XML elements a GPU", error);
}

/* Lays out one node of each kind, to count the channels and the steps of the longest block. */
static roundel_status measure(writer *xml, unsigned *longest, roundel_error *error)
{
    *longest = xml->channels = 0;
    for (uint32_t node = 0; node < xml->job->fabric->nodes; node += xml->job->schedule->copies) {
        ROUNDEL_TRY(roundel_tasks_visit(&xml->tasks, node, error));
        ROUNDEL_TRY(roundel_msccl_lay_out(&xml->tasks, xml->run, &xml->program, error));
        *longest = ROUNDEL_MAX(*longest, xml->program.longest);
        xml->channels = ROUNDEL_MAX(xml->channels, xml->program.channel_count);
    }
    return ROUNDEL_OK;
}

/* A transfer may take several steps, so this shortens the runs until every block fits. */
static roundel_status fit(writer *xml, roundel_error *error)
{
    const unsigned parts = xml->job->schedule->outline.parts, most = xml->executor->most_steps;
    ROUNDEL_TRY(roundel_msccl_check(parts, MSCCL_MOST_COUNT, "chunks a step", error));
    ROUNDEL_TRY(roundel_msccl_check((uint64_t)parts * xml->job->fabric->nodes, MSCCL_MOST_CHUNKS,
                                    "chunks", error));
    unsigned longest;
    for (xml->run = most;; xml->run = ROUNDEL_MAX(xml->run * most / longest, 1)) {
        ROUNDEL_TRY(measure(xml, &longest, error));
        if (longest <= most || xml->run == 1)
            return roundel_msccl_check(longest, most, "steps a thread block", error);
    }
}

static char *put_optional(char *to, bool present, uint32_t number)
{
    return present ? roundel_put_number(to, number) : roundel_put_text(to, "-1");
}

static char *put_peer(const writer *xml, char *to, uint32_t peer)
{
    return put_optional(to, peer != ROUNDEL_NO_NODE,
                        peer != ROUNDEL_NO_NODE ? xml->tasks.images[peer] : 0);
}

static char *put_offset(const writer *xml, char *to, char buffer, const msccl_step *step)
{
    const uint32_t packet = buffer == xml->short_buffer ? 0 : xml->tasks.images[step->packet];
    return put_optional(to, step->type != MSCCL_WAIT,
                        packet * xml->job->schedule->outline.parts + step->first_part);
}

static void write_step(writer *xml, unsigned index, const msccl_step *step)
{
    static const char *const types[] = {[MSCCL_SEND] = "s",
                                        [MSCCL_RECEIVE] = "r",
                                        [MSCCL_RECEIVE_ADD] = "rrc",
                                        [MSCCL_COPY] = "cpy",
                                        [MSCCL_WAIT] = "nop"};
    char *to = roundel_line_begin(&xml->printer);
    to = roundel_put_number(roundel_put_text(to, "   <step s=\""), index);
    to = roundel_put_text(roundel_put_text(to, "\" type=\""), types[step->type]);
    to = roundel_put_text(to, "\" srcbuf=\"");
    *to++ = step->source;
    to = put_offset(xml, roundel_put_text(to, "\" srcoff=\""), step->source, step);
    to = roundel_put_text(to, "\" dstbuf=\"");
    *to++ = step->target;
    to = put_offset(xml, roundel_put_text(to, "\" dstoff=\""), step->target, step);
    to = roundel_put_number(roundel_put_text(to, "\" cnt=\""), step->part_count);
    to = put_optional(roundel_put_text(to, "\" depid=\""), step->waits, step->after.block);
    to = put_optional(roundel_put_text(to, "\" deps=\""), step->waits, step->after.step);
    to = roundel_put_number(roundel_put_text(to, "\" hasdep=\""), step->awaited);
    roundel_line_end(&xml->printer, roundel_put_text(to, "\"/>\n"));
}

static void write_block(writer *xml, unsigned id)
{
    const msccl_block *block = &xml->program.blocks[id];
    char *to = roundel_line_begin(&xml->printer);
    to = roundel_put_number(roundel_put_text(to, "  <tb id=\""), id);
    to = put_peer(xml, roundel_put_text(to, "\" send=\""), block->send);
    to = put_peer(xml, roundel_put_text(to, "\" recv=\""), block->receive);
    to = roundel_put_number(roundel_put_text(to, "\" chan=\""), block->channel);
    roundel_line_end(&xml->printer, roundel_put_text(to, "\">\n"));
    for (unsigned i = 0; i < block->step_count; i++)
        write_step(xml, i, &block->steps[i]);
    roundel_printer_put(&xml->printer, "  </tb>\n");
}

static void write_gpu(writer *xml, uint32_t node)
{
    const roundel_fabric *fabric = xml->job->fabric;
    const uint32_t one = xml->job->schedule->outline.parts, all = one * fabric->nodes;
    char *to = roundel_line_begin(&xml->printer);
    if (roundel_export_has_names(xml->job)) {
        const roundel_name name = roundel_fabric_node_name(fabric, node);
        to = roundel_put_text(roundel_put_quoted(roundel_put_text(to, " <!-- "), name.text),
                              " -->\n");
    }
    to += sprintf(to, " <gpu id=\"%u\" i_chunks=\"%u\" o_chunks=\"%u\" s_chunks=\"%u\">\n", node,
                  xml->short_buffer == 'i' ? one : all, xml->short_buffer == 'o' ? one : all,
                  xml->job->collective == ROUNDEL_REDUCE_SCATTER ? all : 0);
    roundel_line_end(&xml->printer, to);
    for (unsigned id = 0; id < xml->program.block_count; id++)
        write_block(xml, id);
    roundel_printer_put(&xml->printer, " </gpu>\n");
}

static void write_head(const writer *xml)
{
    const roundel_export_job *job = xml->job;
    const dialect *executor = xml->executor;
    const bool scatters = job->collective == ROUNDEL_REDUCE_SCATTER;
    fprintf(xml->printer.out,
            "<algo name=\"roundel %s\" proto=\"Simple\" nchannels=\"%u\" nchunksperloop=\"%u\" "
            "ngpus=\"%u\" coll=\"%s\" inplace=\"%d\" outofplace=\"1\" minBytes=\"0\" "
            "maxBytes=\"%s\">\n",
            job->fabric->name, xml->channels, job->fabric->nodes * job->schedule->outline.parts,
            job->fabric->nodes,
            scatters ? executor->reduce_scatter : roundel_collective_name(job->collective),
            executor->in_place, scatters ? executor->size_with_scratch : executor->any_size);
}

static roundel_status write_program(writer *xml, roundel_error *error)
{
    const roundel_export_job *job = xml->job;
    ROUNDEL_TRY(fit(xml, error));
    ROUNDEL_TRY(roundel_export_open(job, "", &xml->printer.out, error));
    write_head(xml);
    for (uint32_t node = 0; node < job->fabric->nodes && !ferror(xml->printer.out); node++) {
        ROUNDEL_TRY(roundel_tasks_visit(&xml->tasks, node, error));
        if (node == xml->tasks.listed_node)
            ROUNDEL_TRY(roundel_msccl_lay_out(&xml->tasks, xml->run, &xml->program, error));
        write_gpu(xml, node);
    }
    fputs("</algo>\n", roundel_printer_flush(&xml->printer));
    return ROUNDEL_OK;
}

static roundel_status write_for(const dialect *executor, const roundel_export_job *job,
                                roundel_error *error)
{
    static const char short_buffers[] = {
        [ROUNDEL_ALLGATHER] = 'i', [ROUNDEL_REDUCE_SCATTER] = 'o', [ROUNDEL_ALLREDUCE] = 0};
    writer *xml;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(xml, 1, error));
    xml->job = job;
    xml->executor = executor;
    xml->short_buffer = short_buffers[job->collective];
    xml->tasks.schedule = job->schedule;
    const roundel_status status = write_program(xml, error);
    roundel_tasks_free(&xml->tasks);
    free(xml);
    return status;
}

static roundel_status write_for_microsoft(const roundel_export_job *job, roundel_error *error)
{
    return write_for(&microsoft, job, error);
}

static roundel_status write_for_azure(const roundel_export_job *job, roundel_error *error)
{
    return write_for(&azure, job, error);
}

const roundel_format roundel_msccl_format = {"msccl", ".xml", "XML for microsoft/msccl",
                                             .admit = admit, .write = write_for_microsoft};
const roundel_format roundel_msccl_azure_format = {"msccl-azure", ".xml",
                                                   "XML for Azure's MSCCL executor", .admit = admit,
                                                   .write = write_for_azure};
