/* 2-D cylinders at the bound with two buffers. Each row's packet has two *couriers*, which set out
 * up and down, turn at the rims, and spend a third of a lap in each row that they pass. All move in
 * step, so they never meet on a link. docs/fabrics.md has the picture. */
#include "base/array.h"
#include "planner/construction.h"

enum {
    DOWN,
    UP,
    EAST,
    WEST,
    DIRECTIONS
};

/* The copy of a row's packet at a node. The packet starts in column 0, and columns wrap. */
typedef struct {
    int packet, row, column;
} copy;

typedef struct {
    roundel_schedule *schedule;
    int rows, columns, rounds;
    unsigned ports[DIRECTIONS];
    int *usable;   /* for each copy, the first round in which it can be sent; 0 if it is missing */
    uint8_t *busy; /* by round and row, a bit for each direction */
    roundel_status status;
    roundel_error *error;
} cylinder;

/* A courier's own way is its spine, and the nodes that it informs in passing are its leaves. All
 * spines are laid before any leaf, and a leaf that is not needed is left out. */
typedef enum {
    SPINE,
    LEAF
} part;

typedef struct {
    cylinder *cylinder;
    part laying;
    copy at;
    int heading; /* UP with EAST, or DOWN with WEST */
    int rear;    /* the column at the back of what it has informed in this row */
} courier;

static int sideways(int heading)
{
    return heading == UP ? EAST : WEST;
}

static int opposite(int direction)
{
    return direction ^ 1;
}

static copy step(copy c, int direction)
{
    c.row += (direction == DOWN) - (direction == UP);
    c.column += (direction == EAST) - (direction == WEST);
    return c;
}

static bool exists(const cylinder *c, copy at)
{
    return at.row >= 0 && at.row < c->rows;
}

static uint32_t node_of(const cylinder *c, copy at)
{
    return (uint32_t)(at.row * c->columns + (at.column % c->columns + c->columns) % c->columns);
}

static int *usable(const cylinder *c, copy at)
{
    return &c->usable[(size_t)at.packet * c->schedule->fabric->nodes + node_of(c, at)];
}

static uint8_t *busy(const cylinder *c, int round, int row)
{
    return &c->busy[(size_t)(round - 1) * (size_t)c->rows + (size_t)row];
}

/* Sends the copy, unless the link is taken or the neighbour gets it some other way. */
static void offer(cylinder *c, int round, copy from, int direction)
{
    const copy to = step(from, direction);
    if (c->status != ROUNDEL_OK || !exists(c, to) || *usable(c, to) ||
        *busy(c, round, from.row) >> direction & 1)
        return;
    *usable(c, to) = round + 1;
    *busy(c, round, from.row) |= (uint8_t)(1 << direction);
    c->status =
        roundel_schedule_send(c->schedule, (uint32_t)round, (uint32_t)(from.packet * c->columns),
                              node_of(c, from), c->ports[direction], c->error);
}

/* A spine may start from a leaf that is yet to be laid, but a leaf needs its sender. */
static void lay(const courier *k, part kind, int round, copy from, int direction)
{
    const int since = *usable(k->cylinder, from);
    if (kind == k->laying && (kind == SPINE || (since > 0 && since <= round)))
        offer(k->cylinder, round, from, direction);
}

/* The rounds before a phase. Any three phases in a row make a lap. */
static int rounds_before(const cylinder *c, int phase)
{
    return phase == c->rows ? c->rounds : (phase * c->columns + (c->columns % 3 == 2)) / 3;
}

/* It walks along its row, sending leaves to the next, and then follows the last of them. */
static void cross_row(courier *k, int first, int last)
{
    const int along = sideways(k->heading);
    k->rear = k->at.column;
    for (int round = first; round < last; round++, k->at = step(k->at, along)) {
        lay(k, SPINE, round, k->at, along);
        lay(k, LEAF, round, k->at, k->heading);
    }
    lay(k, SPINE, last, k->at, k->heading);
    lay(k, LEAF, last, k->at, along);
    k->at = step(k->at, k->heading);
}

/* It walks along the rim, and then turns: it starts anew from its first leaf there, the other way.
 */
static void turn_at_rim(courier *k, int first, int last)
{
    const int along = sideways(k->heading);
    for (int round = first; round <= last; round++, k->at = step(k->at, along))
        lay(k, SPINE, round, k->at, along);
    k->at.column = k->rear;
    lay(k, SPINE, last, k->at, opposite(along));
    k->at = step(k->at, opposite(along));
    k->heading = opposite(k->heading);
}

/* The courier that makes for the farther rim leaves its row at once and waits a phase in the next.
 * That keeps it a third of a lap from the other, which will come the same way after its turn. With
 * phases of uneven length, every third row must leave one column later. */
static void leave_early(courier *k, int last)
{
    const cylinder *c = k->cylinder;
    const int along = sideways(k->heading);
    const int depth = k->heading == DOWN ? k->at.row : c->rows - 1 - k->at.row;
    const bool late = c->columns % 3 == 2 && depth % 3 == 2;
    copy ahead = k->at, behind = k->at;
    for (int round = 1; round <= last; round++) {
        lay(k, depth == 0 && round < last ? SPINE : LEAF, round, ahead, along);
        lay(k, round == 1 + late ? SPINE : LEAF, round, behind, k->heading);
        k->rear = behind.column;
        ahead = step(ahead, along);
        behind = step(behind, opposite(along));
    }
    k->at = step(late ? step(k->at, opposite(along)) : k->at, k->heading);
}

static void send_courier(cylinder *c, int row, int heading, part laying)
{
    courier k = {.cylinder = c, .laying = laying, .at = {row, row, 0}, .heading = heading};
    k.rear = (rounds_before(c, 1) - 1) * (heading == UP ? -1 : 1);
    for (int phase = 0; phase < c->rows; phase++) {
        const int first = rounds_before(c, phase) + 1, last = rounds_before(c, phase + 1);
        if (phase == 0 && (2 * row < c->rows) == (heading == DOWN))
            leave_early(&k, last);
        else if (exists(c, step(k.at, k.heading)))
            cross_row(&k, first, last);
        else
            turn_at_rim(&k, first, last);
    }
}

/* Brings a copy that the couriers missed from the neighbour that has to keep it for least time. */
static void fetch(cylinder *c, copy missing)
{
    for (int wait = 0; wait < c->rounds; wait++)
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            const copy from = step(missing, opposite(direction));
            const int since = exists(c, from) ? *usable(c, from) : 0;
            if (since > 0 && since + wait <= c->rounds)
                offer(c, since + wait, from, direction);
            if (*usable(c, missing))
                return;
        }
}

static void lay_trees(cylinder *c, roundel_progress progress)
{
    for (int row = 0; row < c->rows; row++)
        *usable(c, (copy){row, row, 0}) = 1;
    for (part laying = SPINE; laying <= LEAF; laying++)
        for (int row = 0; row < c->rows; row++) {
            send_courier(c, row, UP, laying);
            send_courier(c, row, DOWN, laying);
            roundel_progress_report(progress, c->schedule->listed_count,
                                    (uint64_t)c->rows * (c->schedule->fabric->nodes - 1));
        }
    for (copy at = {0}; at.packet < c->rows; at.packet++)
        for (at.row = 0; at.row < c->rows; at.row++)
            for (at.column = 0; at.column < c->columns; at.column++)
                if (!*usable(c, at))
                    fetch(c, at);
}

/* The axis that does not wrap, or the last axis unless exactly one such has links. */
static unsigned row_axis(const roundel_fabric *fabric)
{
    unsigned axis = 0;
    while (
        axis + 1 < fabric->axis_count &&
        (fabric->axes[axis].size == 1 || fabric->axes[axis].size != fabric->nodes / fabric->period))
        axis++;
    return axis;
}

static bool fits(const roundel_fabric *fabric)
{
    return roundel_fabric_is_whole(fabric, ROUNDEL_CYLINDER) && fabric->period >= 3 &&
           row_axis(fabric) + 1 < fabric->axis_count;
}

static roundel_status build(roundel_schedule *schedule, roundel_progress progress,
                            roundel_error *error)
{
    const roundel_fabric *fabric = schedule->fabric;
    const size_t rows = fabric->nodes / fabric->period, transfers = rows * (fabric->nodes - 1);
    const unsigned down = 2 * row_axis(fabric), east = 2 * (fabric->axis_count - 1);
    roundel_schedule_make_symmetric(schedule);
    ROUNDEL_TRY(roundel_schedule_reserve(schedule, transfers, error));
    cylinder c = {.schedule = schedule,
                  .rows = (int)rows,
                  .columns = (int)fabric->period,
                  .rounds = (int)(fabric->nodes + 1) / 3,
                  .ports = {down, down + 1, east, east + 1},
                  .error = error};
    c.status = ROUNDEL_ALLOCATE(c.usable, rows * fabric->nodes, error);
    if (c.status == ROUNDEL_OK)
        c.status = ROUNDEL_ALLOCATE(c.busy, rows * (size_t)c.rounds, error);
    if (c.status == ROUNDEL_OK)
        lay_trees(&c, progress);
    free(c.usable);
    free(c.busy);
    if (c.status != ROUNDEL_OK || schedule->listed_count == transfers)
        return c.status;
    /* The trees are checked for many sizes, but not proved whole. */
    return roundel_greedy_construction.build(schedule, progress, error);
}

const roundel_construction roundel_cylinder_construction = {ROUNDEL_MINIMIZE_BUFFERS, fits, build};
