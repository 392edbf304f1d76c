/* From the text that names a fabric to the fabric. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "fabric/fabric.h"
#include "fabric/graph.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char *const shape_names[] = {
    [ROUNDEL_TORUS] = "torus",
    [ROUNDEL_MESH] = "mesh",
    [ROUNDEL_CYLINDER] = "cylinder",
    [ROUNDEL_GRAPH] = "graph",
};

static const char *skip_spaces(const char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    return text;
}

/* Reads the word before the colon, and moves `*text` past it. */
static roundel_status parse_shape(const char **text, roundel_shape *shape, roundel_error *error)
{
    const char *colon = strchr(*text, ':');
    *shape = ROUNDEL_TORUS;
    if (!colon)
        return ROUNDEL_OK;
    for (; *shape <= ROUNDEL_GRAPH; ++*shape) {
        const size_t length = strlen(shape_names[*shape]);
        if (!strncasecmp(*text, shape_names[*shape], length) &&
            skip_spaces(*text + length) == colon) {
            *text = colon + 1;
            return ROUNDEL_OK;
        }
    }
    return roundel_fail(error, ROUNDEL_BAD_INPUT,
                        "the kind must be torus, mesh, cylinder or graph");
}

static size_t times_sign_length(const char *text)
{
    if (strncmp(text, "×", strlen("×")) == 0)
        return strlen("×");
    return *text && strchr("xX,*", *text);
}

static roundel_status parse_sizes(const char *text, uint32_t *sizes, unsigned *count,
                                  roundel_error *error)
{
    for (*count = 0; isdigit((unsigned char)*(text = skip_spaces(text)));) {
        if (*count == ROUNDEL_MOST_AXES)
            return roundel_fail(error, ROUNDEL_TOO_LARGE, "more than the limit of %d axes",
                                ROUNDEL_MOST_AXES);
        char *end;
        const unsigned long long size = strtoull(text, &end, 10);
        sizes[(*count)++] = (uint32_t)ROUNDEL_MIN(size, UINT32_MAX);
        text = skip_spaces(end);
        if (*text == '\0')
            return ROUNDEL_OK;
        if (times_sign_length(text) == 0)
            break;
        text += times_sign_length(text);
    }
    return roundel_fail(error, ROUNDEL_BAD_INPUT,
                        "expected a size %s%.20s%s, as in 16x8, mesh:4x4x8 or graph:FILE",
                        *text ? "at '" : "at the end", text, *text ? "'" : "");
}

static roundel_status draft_grid(roundel_shape shape, const uint32_t *sizes, unsigned axis_count,
                                 roundel_fabric **draft, roundel_error *error)
{
    uint64_t nodes = 1;
    for (unsigned k = 0; k < axis_count; k++)
        nodes = roundel_capped_mul(nodes, sizes[k]);
    if (nodes == 0)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "every side must be at least 1");
    if (nodes > ROUNDEL_MOST_NODES)
        return roundel_fail(error, ROUNDEL_TOO_LARGE, "more than the limit of %d nodes",
                            ROUNDEL_MOST_NODES);

    roundel_fabric *grid;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(grid, 1, error));
    *grid = (roundel_fabric){.shape = shape, .axis_count = axis_count, .period = 1};
    uint32_t stride = grid->nodes = grid->places = (uint32_t)nodes;
    char *name = stpcpy(grid->name, shape_names[shape]);
    for (unsigned k = 0; k < axis_count; k++) {
        const bool wraps =
            shape == ROUNDEL_TORUS || (shape == ROUNDEL_CYLINDER && k + 1 == axis_count);
        stride /= sizes[k];
        grid->axes[k] = (roundel_axis){sizes[k], stride, wraps};
        grid->period *= wraps ? sizes[k] : 1;
        name += sprintf(name, "%c%" PRIu32, k == 0 ? ':' : 'x', sizes[k]);
    }
    *draft = grid;
    return ROUNDEL_OK;
}

roundel_status roundel_fabric_grid(roundel_shape shape, const uint32_t *sizes, unsigned axis_count,
                                   roundel_fabric **fabric, roundel_error *error)
{
    roundel_fabric *draft;
    ROUNDEL_TRY(draft_grid(shape, sizes, axis_count, &draft, error));
    return roundel_fabric_finish(draft, NULL, fabric, error);
}

roundel_status roundel_fabric_parse(const char *text, const char *down, roundel_fabric **fabric,
                                    roundel_error *error)
{
    const char *rest = skip_spaces(text);
    roundel_shape shape;
    uint32_t sizes[ROUNDEL_MOST_AXES];
    unsigned axis_count;
    roundel_fabric *draft;

    roundel_status status = parse_shape(&rest, &shape, error);
    if (status == ROUNDEL_OK && shape == ROUNDEL_GRAPH)
        return roundel_graph_read(rest, down, fabric, error);
    if (status == ROUNDEL_OK)
        status = parse_sizes(rest, sizes, &axis_count, error);
    if (status == ROUNDEL_OK)
        status = draft_grid(shape, sizes, axis_count, &draft, error);
    if (status == ROUNDEL_OK)
        return roundel_fabric_finish(draft, down, fabric, error);
    roundel_error_locate(error, "fabric '%.80s'", text);
    return status;
}
