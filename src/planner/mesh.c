/* Lines and 2-D meshes at the bound: every packet travels both ways round a cycle. That takes no
 * buffer, or one where both sides are odd. docs/fabrics.md has the proof. */
#include "base/array.h"
#include "planner/construction.h"

/* The rows are even in number if either side is. A line has one column. */
typedef struct {
    roundel_axis rows, columns;
} plane;

typedef struct {
    uint32_t node;
    unsigned ahead, back; /* the ports to the next stop and to the one before */
} stop;

/* All nodes in the order of the cycle. */
typedef struct {
    roundel_schedule *schedule;
    plane plane;
    stop *stops;
    uint32_t length;
    roundel_error *error;
} tour;

/* A cylinder of one or two nodes round has the bound of a mesh, and needs no other links. */
static bool find_plane(const roundel_fabric *fabric, plane *found)
{
    if (!roundel_fabric_is_whole(fabric, ROUNDEL_MESH) &&
        !(roundel_fabric_is_whole(fabric, ROUNDEL_CYLINDER) && fabric->period <= 2))
        return false;
    roundel_axis sides[2] = {{.size = 1}, {.size = 1}};
    unsigned count = 0;
    for (unsigned i = 0; i < fabric->axis_count; i++) {
        if (fabric->axes[i].size == 1)
            continue;
        if (count == 2)
            return false;
        sides[count++] = fabric->axes[i];
    }
    const bool turned = sides[1].size % 2 == 0;
    *found = (plane){sides[turned], sides[!turned]};
    return true;
}

static bool has_twins(const plane *p)
{
    return p->rows.size % 2 == 1 && p->columns.size > 1;
}

static void visit(tour *t, uint32_t row, uint32_t column)
{
    t->stops[t->length++].node = row * t->plane.rows.stride + column * t->plane.columns.stride;
}

/* To and fro along the rows, and home by column 0. An odd mesh has no cycle through all its nodes:
 * it starts with a zigzag along two rows, and ends with the twins (1, 1) and (0, 0), which have no
 * link between them but each one to the stops on either side. */
static void lay_out(tour *t)
{
    const uint32_t rows = t->plane.rows.size, columns = t->plane.columns.size;
    const bool twins = has_twins(&t->plane);
    if (twins) {
        visit(t, 0, 1);
        for (uint32_t column = 2; column < columns; column++) {
            visit(t, column % 2, column);
            visit(t, 1 - column % 2, column);
        }
    }
    for (uint32_t row = twins ? 2 : 0; row < rows; row++)
        for (uint32_t i = 1; i < columns; i++)
            visit(t, row, (rows - row) % 2 ? columns - i : i);
    for (uint32_t row = rows - 1; row > 0; row--)
        visit(t, row, 0);
    if (twins)
        visit(t, 1, 1);
    visit(t, 0, 0);
}

/* A port number past the last if the two have no link. */
static unsigned port_between(const tour *t, uint32_t from, uint32_t to)
{
    const roundel_fabric *fabric = t->schedule->fabric;
    unsigned port = 0;
    while (port < fabric->most_ports &&
           roundel_fabric_link(fabric, t->stops[from].node, port).node != t->stops[to].node)
        port++;
    return port;
}

static void find_ports(tour *t)
{
    for (uint32_t i = 0; i < t->length; i++) {
        t->stops[i].ahead = port_between(t, i, (i + 1) % t->length);
        t->stops[i].back = port_between(t, i, (i + t->length - 1) % t->length);
    }
}

/* Sends the packet of stop `origin`, which may be counted up to once more round the cycle. */
static roundel_status send(const tour *t, uint32_t round, uint32_t origin, uint32_t from,
                           unsigned port)
{
    const uint32_t packet = t->stops[origin < t->length ? origin : origin - t->length].node;
    return roundel_schedule_send(t->schedule, round, packet, t->stops[from].node, port, t->error);
}

/* Each stop passes on what it got in the last round. */
static roundel_status send_ahead(const tour *t, uint32_t round, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++)
        ROUNDEL_TRY(send(t, round, i + t->length - (round - 1), i, t->stops[i].ahead));
    return ROUNDEL_OK;
}

static roundel_status send_back(const tour *t, uint32_t round, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++)
        ROUNDEL_TRY(send(t, round, i + (round - 1), i, t->stops[i].back));
    return ROUNDEL_OK;
}

/* One direction of the gap between the twins. The stream that leaves `before` goes to both of them,
 * and `relay` hands it to `after` a round late, to make room for the packet of `other`. That comes
 * straight to `after`, which keeps it for `relay` until the last round. */
static roundel_status bridge(const tour *t, uint32_t round, bool ahead)
{
    const uint32_t n = t->length;
    const uint32_t before = ahead ? n - 3 : 0, after = ahead ? 0 : n - 3;
    const uint32_t other = ahead ? n - 2 : n - 1, relay = ahead ? n - 1 : n - 2;
    const uint32_t leaving = ahead ? before - (round - 1) : round - 1;
    ROUNDEL_TRY(send(t, round, leaving, before, port_between(t, before, relay)));
    ROUNDEL_TRY(
        send(t, round, round < n / 2 ? leaving : relay, before, port_between(t, before, other)));
    if (round == 1) {
        ROUNDEL_TRY(send(t, round, other, other, port_between(t, other, after)));
        return send(t, round, relay, relay, port_between(t, relay, after));
    }
    if (round == 2)
        return ROUNDEL_OK;
    return send(t, round, ahead ? leaving + 2 : leaving - 2, relay, port_between(t, relay, after));
}

static roundel_status send_round(const tour *t, uint32_t round)
{
    const uint32_t n = t->length;
    if (t->plane.columns.size == 1) {
        ROUNDEL_TRY(send_ahead(t, round, round - 1, n - 1));
        return send_back(t, round, 1, n - (round - 1));
    }
    if (has_twins(&t->plane)) {
        ROUNDEL_TRY(send_ahead(t, round, 0, n - 3));
        ROUNDEL_TRY(send_back(t, round, 1, n - 2));
        ROUNDEL_TRY(bridge(t, round, true));
        return bridge(t, round, false);
    }
    ROUNDEL_TRY(send_ahead(t, round, 0, n));
    return round < n / 2 ? send_back(t, round, 0, n) : ROUNDEL_OK;
}

static bool fits(const roundel_fabric *fabric)
{
    plane unused;
    return find_plane(fabric, &unused);
}

static roundel_status build(roundel_schedule *schedule, roundel_progress progress,
                            roundel_error *error)
{
    const uint32_t nodes = schedule->fabric->nodes;
    tour t = {.schedule = schedule, .error = error};
    find_plane(schedule->fabric, &t.plane);
    ROUNDEL_TRY(roundel_schedule_reserve(schedule, (uint64_t)nodes * (nodes - 1), error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(t.stops, nodes, error));
    lay_out(&t);
    find_ports(&t);
    const uint32_t rounds = t.plane.columns.size == 1 ? nodes - 1 : nodes / 2;
    roundel_status status = ROUNDEL_OK;
    for (uint32_t round = 1; round <= rounds && status == ROUNDEL_OK; round++) {
        status = send_round(&t, round);
        roundel_progress_report(progress, round, rounds);
    }
    free(t.stops);
    return status;
}

const roundel_construction roundel_mesh_construction = {ROUNDEL_MINIMIZE_BUFFERS, fits, build};
