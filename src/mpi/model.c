#include "mpi/model.h"

#include "base/arithmetic.h"
#include "base/array.h"
#include "fabric/fabric.h"
#include "mpi/quantity.h"

#include <string.h>
#include <strings.h>

enum {
    LEAST_PIECE = 2 << 10,
    MOST_PIECE = 1 << 20,
    MOST_STATED_PIECE = 64 << 20,
    CHEAP_TO_COPY = 4 << 10, /* bytes that are copied in less time than any MPI takes to send */
};

static roundel_status read_figure(const char **text, roundel_model *model, roundel_error *error)
{
    const struct {
        const char *name;
        roundel_dimension dimension;
        double *value;
    } figures[] = {
        {"latency", ROUNDEL_SECONDS, &model->latency},
        {"bandwidth", ROUNDEL_BYTES_A_SECOND, &model->bandwidth},
        {"overhead", ROUNDEL_SECONDS, &model->overhead},
        {"piece", ROUNDEL_BYTES, &model->piece},
    };
    *text += strspn(*text, " ");
    const size_t length = strcspn(*text, " ="), sign = length + strspn(*text + length, " ");
    for (size_t i = 0; i < ROUNDEL_LENGTH(figures) && (*text)[sign] == '='; i++)
        if (strlen(figures[i].name) == length && !strncasecmp(*text, figures[i].name, length)) {
            *text += sign + 1;
            return roundel_quantity_read(text, figures[i].dimension, figures[i].value, error);
        }
    return roundel_fail(error, ROUNDEL_BAD_INPUT,
                        "expected latency=, bandwidth=, overhead= or piece= at '%.30s'", *text);
}

static roundel_status read_figures(const char *text, roundel_model *model, roundel_error *error)
{
    while (*text)
        ROUNDEL_TRY(read_figure(&text, model, error));
    if (model->bandwidth < 1)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "the bandwidth must be at least 1B/s");
    if (model->piece > MOST_STATED_PIECE)
        return roundel_fail(error, ROUNDEL_TOO_LARGE, "a piece may be %d MiB at most",
                            MOST_STATED_PIECE >> 20);
    return ROUNDEL_OK;
}

roundel_status roundel_model_parse(const char *text, roundel_model *model, roundel_error *error)
{
    *model = (roundel_model){.latency = 1e-6, .bandwidth = 25e9, .overhead = 0.5e-6};
    const roundel_status status = read_figures(text, model, error);
    if (status != ROUNDEL_OK)
        roundel_error_locate(error, "model '%.100s'", text);
    return status;
}

static double passes(roundel_collective collective)
{
    return collective == ROUNDEL_ALLREDUCE ? 2 : 1;
}

roundel_effort roundel_effort_bound(const roundel_fabric *fabric, roundel_collective collective,
                                    roundel_minimize minimize)
{
    const double times = passes(collective);
    if (minimize == ROUNDEL_MINIMIZE_BUFFERS)
        return (roundel_effort){times * fabric->bound, times * fabric->bound};
    return (roundel_effort){times * fabric->diameter,
                            times * (fabric->nodes - 1) / ROUNDEL_MAX(fabric->least_degree, 1)};
}

/* Seconds for a round that carries next to nothing. */
static double empty_round(const roundel_model *model, const roundel_fabric *fabric)
{
    return model->latency + model->overhead * (double)fabric->link_count / fabric->nodes;
}

double roundel_model_schedule(const roundel_model *model, const roundel_fabric *fabric,
                              roundel_effort effort, double block)
{
    return effort.rounds * empty_round(model, fabric) + effort.load * block / model->bandwidth;
}

/* Recursive doubling, as if no two messages ever met on a link: one message at a time, in log N
 * steps that together cross the fabric once. An all-reduce may instead swap whole vectors. */
double roundel_model_stock(const roundel_model *model, const roundel_fabric *fabric,
                           roundel_collective collective, double block)
{
    unsigned steps = 0;
    while ((uint64_t)1 << steps < fabric->nodes)
        steps++;
    const double start = fabric->diameter * model->latency + steps * model->overhead;
    const double by_blocks = start + (fabric->nodes - 1) * block / model->bandwidth;
    const double by_vectors = start + block * fabric->nodes * steps / model->bandwidth;
    return collective == ROUNDEL_ALLREDUCE ? ROUNDEL_MIN(2 * by_blocks, by_vectors) : by_blocks;
}

/* A piece is on the wire for many times a round's fixed cost, but no longer than a millisecond:
 * on slow links, acknowledgements and handshakes wait behind the data that goes their way. */
roundel_grain roundel_model_grain(const roundel_model *model, const roundel_fabric *fabric)
{
    const double fixed = empty_round(model, fabric);
    double piece = model->piece, message = piece;
    if (piece < 1) {
        piece = ROUNDEL_MIN(16 * fixed, 1e-3) * model->bandwidth;
        piece = ROUNDEL_MIN(ROUNDEL_MAX(piece, LEAST_PIECE), MOST_PIECE);
        message = ROUNDEL_MAX(piece, 4 * CHEAP_TO_COPY);
    }
    const double packed =
        ROUNDEL_MIN(ROUNDEL_MAX(fixed * model->bandwidth, CHEAP_TO_COPY), message / 2);
    return (roundel_grain){(size_t)piece, (size_t)packed, (size_t)message};
}

/* Overlap hides about a quarter of the waiting or of the sending, whichever is less. */
bool roundel_model_overlaps(const roundel_model *model, const roundel_fabric *fabric,
                            roundel_effort effort, double block)
{
    const double waiting = effort.rounds * model->latency;
    const double hidden = ROUNDEL_MIN(waiting, effort.load * block / model->bandwidth) / 4;
    return hidden > effort.rounds * empty_round(model, fabric) - waiting;
}
