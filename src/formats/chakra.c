/* Chakra execution traces, a file a node, as ASTRA-sim reads them for a custom collective.
 *
 * Messages written one after the other read as one that has the fields of all. So each attribute
 * is packed once, as a node that has nothing else, and copied behind the nodes that bear it. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "chakra.pb-c.h"
#include "formats/format.h"
#include "formats/printer.h"
#include "formats/tasks.h"

#include <inttypes.h>

#define DEFAULT_PACKET_BYTES ((uint64_t)1 << 20)
#define MOST_PACKET_BYTES ((uint64_t)1 << 40)

typedef Roundel__Chakra__Node chakra_node;

typedef struct {
    uint8_t length;
    uint8_t bytes[31];
} packed_attribute;

/* The last sends through a port, as tasks. */
typedef struct {
    uint32_t latest, of_earlier_round;
} port_history;

typedef struct {
    const roundel_export_job *job;
    roundel_tasks tasks;
    packed_attribute *sources, *destinations; /* by node */
    packed_attribute *tags;
    packed_attribute sizes[ROUNDEL_MOST_PARTS + 1]; /* by the number of parts */
    port_history ports[ROUNDEL_MOST_PORTS];
    uint64_t needs[ROUNDEL_MOST_PARTS + 1];
    roundel_printer printer;
} writer;

static roundel_status admit(const roundel_export_job *job, roundel_error *error)
{
    const uint64_t transfers = job->fabric->nodes * roundel_export_receives(job);
    if (transfers == 0)
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "one node sends nothing, and ASTRA-sim never ends an empty trace");
    if (transfers > ROUNDEL_MOST_LISTED)
        return roundel_fail(error, ROUNDEL_TOO_LARGE,
                            "the traces of %s would hold %" PRIu64
                            " transfers, and the limit is %d",
                            job->fabric->name, transfers, ROUNDEL_MOST_LISTED);
    if (job->packet_bytes > MOST_PACKET_BYTES)
        return roundel_fail(error, ROUNDEL_TOO_LARGE,
                            "a packet of %" PRIu64 " bytes, and the limit is 1 TiB",
                            job->packet_bytes);
    return ROUNDEL_OK;
}

/* ASTRA-sim reads a size as 64 bits, and the others as 32. */
static packed_attribute pack_attribute(const char *name, bool wide, uint64_t value)
{
    Roundel__Chakra__Attribute attribute = ROUNDEL__CHAKRA__ATTRIBUTE__INIT, *list = &attribute;
    attribute.name = (char *)name;
    attribute.value_case =
        wide ? ROUNDEL__CHAKRA__ATTRIBUTE__VALUE_WIDE : ROUNDEL__CHAKRA__ATTRIBUTE__VALUE_NARROW;
    if (wide)
        attribute.wide = (int64_t)value;
    else
        attribute.narrow = (int32_t)value;
    chakra_node node = ROUNDEL__CHAKRA__NODE__INIT;
    node.n_attributes = 1;
    node.attributes = &list;
    packed_attribute packed = {0};
    packed.length = (uint8_t)roundel__chakra__node__pack(&node, packed.bytes);
    return packed;
}

static roundel_status pack_attributes(writer *trace, roundel_error *error)
{
    const uint32_t nodes = trace->job->fabric->nodes, parts = trace->job->schedule->outline.parts;
    const uint32_t tags = 2 * nodes * parts;
    const uint64_t packet_bytes =
        trace->job->packet_bytes ? trace->job->packet_bytes : DEFAULT_PACKET_BYTES;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(trace->sources, nodes, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(trace->destinations, nodes, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(trace->tags, tags, error));
    for (uint32_t node = 0; node < nodes; node++) {
        trace->sources[node] = pack_attribute("comm_src", false, node);
        trace->destinations[node] = pack_attribute("comm_dst", false, node);
    }
    for (uint32_t tag = 0; tag < tags; tag++)
        trace->tags[tag] = pack_attribute("comm_tag", false, tag);
    for (unsigned count = 1; count <= parts; count++)
        trace->sizes[count] =
            pack_attribute("comm_size", true, count * roundel_ceil_div(packet_bytes, parts));
    return ROUNDEL_OK;
}

/* A message follows its length, a varint. These two leave one byte for it, and make room for a
 * second in the rare case. No message needs a third. */
static uint8_t *begin_message(writer *trace)
{
    return (uint8_t *)roundel_line_begin(&trace->printer) + 1;
}

static void end_message(writer *trace, uint8_t *end)
{
    uint8_t *const body = begin_message(trace);
    const size_t length = (size_t)(end - body);
    body[-1] = (uint8_t)length;
    if (length >= 0x80) {
        memmove(body + 1, body, length);
        body[-1] |= 0x80;
        body[0] = (uint8_t)(length >> 7);
        end++;
    }
    roundel_line_end(&trace->printer, (char *)end);
}

static uint8_t *put_attribute(uint8_t *to, const packed_attribute *attribute)
{
    memcpy(to, attribute->bytes, sizeof attribute->bytes);
    return to + attribute->length;
}

/* Task t is the node 2t. If it receives a partial sum, the node 2t + 1 adds that up. */
static uint64_t last_id(const writer *trace, uint32_t task)
{
    return 2 * (uint64_t)task + (trace->tasks.list[task].adds && !trace->tasks.list[task].sends);
}

/* ASTRA-sim would wait for ever on a need that is listed twice. */
static void add_need(chakra_node *node, uint64_t id)
{
    for (size_t i = 0; i < node->n_needs; i++)
        if (node->needs[i] == id)
            return;
    node->needs[node->n_needs++] = id;
}

static void add_data_needs(const writer *trace, const roundel_task *task, chakra_node *node)
{
    const uint32_t *needs = trace->tasks.needs + task->first_need;
    for (unsigned i = 0; i < task->part_count; i++)
        if (needs[i] != ROUNDEL_NO_TASK)
            add_need(node, last_id(trace, needs[i]));
}

/* A link finishes one round before it starts the next. */
static void add_link_need(writer *trace, uint32_t index, chakra_node *node)
{
    const roundel_task *list = trace->tasks.list;
    port_history *port = &trace->ports[list[index].port];
    if (port->latest != ROUNDEL_NO_TASK && list[port->latest].round < list[index].round)
        port->of_earlier_round = port->latest;
    port->latest = index;
    if (port->of_earlier_round != ROUNDEL_NO_TASK)
        add_need(node, last_id(trace, port->of_earlier_round));
}

static chakra_node make_node(writer *trace, uint64_t id, const char *name,
                             Roundel__Chakra__Type type)
{
    chakra_node node = ROUNDEL__CHAKRA__NODE__INIT;
    node.id = id;
    node.name = (char *)name;
    node.type = type;
    node.needs = trace->needs;
    return node;
}

static void write_transfer(writer *trace, const roundel_task *task, const chakra_node *node)
{
    const uint32_t *images = trace->tasks.images;
    const uint32_t part =
        images[task->packet] * trace->job->schedule->outline.parts + task->first_part;
    uint8_t *to = begin_message(trace);
    to += roundel__chakra__node__pack(node, to);
    to = put_attribute(to,
                       (task->sends ? trace->destinations : trace->sources) + images[task->peer]);
    to = put_attribute(to, &trace->tags[2 * part + task->adds]);
    end_message(trace, put_attribute(to, &trace->sizes[task->part_count]));
}

static void write_send(writer *trace, uint32_t index)
{
    const roundel_task *task = &trace->tasks.list[index];
    chakra_node send = make_node(trace, 2 * (uint64_t)index, "send", ROUNDEL__CHAKRA__TYPE__SEND);
    add_data_needs(trace, task, &send);
    add_link_need(trace, index, &send);
    write_transfer(trace, task, &send);
}

static void write_receive(writer *trace, uint32_t index)
{
    const roundel_task *task = &trace->tasks.list[index];
    const chakra_node receive =
        make_node(trace, 2 * (uint64_t)index, "receive", ROUNDEL__CHAKRA__TYPE__RECEIVE);
    write_transfer(trace, task, &receive);
    if (!task->adds)
        return;
    chakra_node sum = make_node(trace, receive.id + 1, "add", ROUNDEL__CHAKRA__TYPE__COMPUTE);
    add_need(&sum, receive.id);
    add_data_needs(trace, task, &sum);
    uint8_t *to = begin_message(trace);
    end_message(trace, to + roundel__chakra__node__pack(&sum, to));
}

static roundel_status write_node(writer *trace, uint32_t node, roundel_error *error)
{
    char suffix[sizeof ".4294967295.et"];
    sprintf(suffix, ".%u.et", node);
    ROUNDEL_TRY(roundel_export_open(trace->job, suffix, &trace->printer.out, error));
    ROUNDEL_TRY(roundel_tasks_visit(&trace->tasks, node, error));

    Roundel__Chakra__Metadata metadata = ROUNDEL__CHAKRA__METADATA__INIT;
    metadata.version = (char *)"0.0.4";
    uint8_t *to = begin_message(trace);
    end_message(trace, to + roundel__chakra__metadata__pack(&metadata, to));

    memset(trace->ports, 0xff, trace->job->fabric->most_ports * sizeof *trace->ports);
    for (uint32_t i = 0; i < trace->tasks.count; i++)
        (trace->tasks.list[i].sends ? write_send : write_receive)(trace, i);
    roundel_printer_flush(&trace->printer);
    return ROUNDEL_OK;
}

static roundel_status write_traces(const roundel_export_job *job, roundel_error *error)
{
    writer *trace;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(trace, 1, error));
    trace->job = job;
    trace->tasks.schedule = job->schedule;
    roundel_status status = pack_attributes(trace, error);
    for (uint32_t node = 0; node < job->fabric->nodes && status == ROUNDEL_OK; node++)
        status = write_node(trace, node, error);
    roundel_tasks_free(&trace->tasks);
    free(trace->sources);
    free(trace->destinations);
    free(trace->tags);
    free(trace);
    return status;
}

const roundel_format roundel_chakra_format = {"chakra",
                                              ".et",
                                              "traces for ASTRA-sim, as FILE.0.et and so on",
                                              .takes_packet_bytes = true,
                                              .admit = admit,
                                              .write = write_traces};
