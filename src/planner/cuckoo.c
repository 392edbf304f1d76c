#include "planner/cuckoo.h"

#include "base/array.h"
#include "base/random.h"

#include <string.h>

/* These only steer the search: any others would give valid trees too. */
enum {
    PATIENCE = 2048,       /* steps of each hole before a setback */
    SCARCE_PATIENCE = 16,  /* and more, by this factor, as open nodes get scarce */
    RETREATS = 7,          /* setbacks in a row that each go back twice as far */
    SETBACKS = 14,         /* at one place, before it turns to sweeping */
    EFFORT = 48,           /* steps for each node before it gives up */
    BASE_EFFORT = 1 << 20, /* and more, so that small tori can have setbacks */
};

typedef struct {
    uint32_t slot;    /* or ROUNDEL_NO_NODE while it is open */
    uint32_t due;     /* the round in which an even sweep along the longest axis would come by */
    uint8_t children; /* none makes it a leaf */
    uint8_t informed_neighbors;
} place;

/* Slots are numbered by round and then lane. Round 0 holds only the root. */
typedef struct {
    const roundel_snake *snake;
    uint32_t rounds, spare; /* of the finished tree, and the holes in it */
    bool sweeps;            /* whether it heeds when nodes are due */
    uint32_t round;         /* the last that has slots so far */
    uint32_t open;
    uint32_t *slots;
    place *places; /* by rank */
    uint32_t *holes, hole_count;
    roundel_random random;
} nest;

/* ROUNDEL_NO_NODE for a hole. */
static uint32_t sender_of(const nest *n, uint32_t round, unsigned lane)
{
    const uint32_t rank = n->slots[round * n->snake->lanes + lane];
    return rank == ROUNDEL_NO_NODE ? rank : roundel_snake_step(n->snake, rank, lane ^ 1);
}

/* The one sender of a round, if any, that has waited a round in the buffer. */
static uint32_t buffered_sender(const nest *n, uint32_t round)
{
    for (unsigned lane = 0; lane < n->snake->lanes; lane++) {
        const uint32_t sender = sender_of(n, round, lane);
        if (sender != ROUNDEL_NO_NODE && n->places[sender].slot < (round - 1) * n->snake->lanes)
            return sender;
    }
    return ROUNDEL_NO_NODE;
}

/* Any open node comes before any leaf. Among the open ones it spares the buffer, then keeps to
 * the sweep, and then takes the most enclosed (Warnsdorff). Chance decides the rest. */
static uint64_t appeal(nest *n, const place *target, uint32_t round, bool is_fresh)
{
    const uint16_t chance = (uint16_t)roundel_random_next(&n->random);
    if (target->slot != ROUNDEL_NO_NODE)
        return chance;
    const uint32_t off = ROUNDEL_MAX(round, target->due) - ROUNDEL_MIN(round, target->due);
    const uint64_t timely = n->sweeps ? n->rounds - ROUNDEL_MIN(off, n->rounds - off) : 0;
    return (uint64_t)(1 + is_fresh) << 56 | timely << 24 |
           (uint64_t)target->informed_neighbors << 16 | chance;
}

/* The best node for a hole, or ROUNDEL_NO_NODE if all within its reach have children. */
static uint32_t choose(nest *n, uint32_t hole)
{
    const uint32_t lanes = n->snake->lanes, round = hole / lanes, lane = hole % lanes;
    const uint32_t fresh = (round - 1) * lanes; /* the first slot of the round before */
    const uint32_t buffered = buffered_sender(n, round);
    uint32_t best = ROUNDEL_NO_NODE;
    uint64_t most = 0;
    for (uint32_t slot = round > 1 ? fresh - lanes : 0; slot < fresh + lanes; slot++) {
        const uint32_t sender = n->slots[slot];
        const bool may_send = slot >= fresh || buffered == ROUNDEL_NO_NODE || buffered == sender;
        if (sender == ROUNDEL_NO_NODE || !may_send)
            continue;
        const uint32_t target = roundel_snake_step(n->snake, sender, lane);
        if (n->places[target].children > 0)
            continue;
        const uint64_t score = appeal(n, &n->places[target], round, slot >= fresh);
        if (score >= most) {
            most = score;
            best = target;
        }
    }
    return best;
}

static place *neighbor(const nest *n, uint32_t rank, unsigned lane)
{
    return &n->places[roundel_snake_step(n->snake, rank, lane)];
}

static void seat(nest *n, uint32_t rank, uint32_t slot)
{
    n->slots[slot] = rank;
    n->places[rank].slot = slot;
    neighbor(n, rank, (slot % n->snake->lanes) ^ 1)->children++;
}

static void unseat(nest *n, uint32_t rank)
{
    const uint32_t slot = n->places[rank].slot;
    n->slots[slot] = n->places[rank].slot = ROUNDEL_NO_NODE;
    neighbor(n, rank, (slot % n->snake->lanes) ^ 1)->children--;
}

/* Counts a node as informed (1), or as open again (-1). */
static void tally(nest *n, uint32_t rank, int change)
{
    n->open -= (uint32_t)change;
    for (unsigned lane = 0; lane < n->snake->lanes; lane++)
        neighbor(n, rank, lane)->informed_neighbors += (uint8_t)change;
}

/* Each hole takes one step. */
static void walk(nest *n)
{
    for (uint32_t i = n->hole_count; i-- > 0;) {
        const uint32_t hole = n->holes[i], rank = choose(n, hole);
        if (rank == ROUNDEL_NO_NODE)
            continue;
        if (n->places[rank].slot == ROUNDEL_NO_NODE) {
            n->holes[i] = n->holes[--n->hole_count];
            tally(n, rank, 1);
        } else {
            n->holes[i] = n->places[rank].slot;
            unseat(n, rank);
        }
        seat(n, rank, hole);
    }
}

static void add_round(nest *n)
{
    n->round++;
    for (unsigned lane = 0; lane < n->snake->lanes; lane++)
        n->holes[n->hole_count++] = n->round * n->snake->lanes + lane;
}

static void drop_rounds(nest *n, uint32_t count)
{
    const unsigned lanes = n->snake->lanes;
    for (; count > 0 && n->round > 0; count--, n->round--)
        for (unsigned lane = 0; lane < lanes; lane++) {
            const uint32_t rank = n->slots[n->round * lanes + lane];
            if (rank != ROUNDEL_NO_NODE) {
                tally(n, rank, -1);
                unseat(n, rank);
            }
        }
    for (uint32_t i = n->hole_count; i-- > 0;)
        if (n->holes[i] >= (n->round + 1) * lanes)
            n->holes[i] = n->holes[--n->hole_count];
}

/* A round is added only when no more holes are left than the finished tree will have. */
static bool grow(nest *n, roundel_progress progress)
{
    const uint64_t nodes = n->snake->nodes;
    uint64_t steps = 0, waited = 0;
    uint32_t furthest = 0, setbacks = 0;
    while (n->open > 0) {
        if (steps > BASE_EFFORT + EFFORT * nodes || (setbacks > SETBACKS && !n->sweeps))
            return false;
        if (n->hole_count <= n->spare) {
            add_round(n);
            waited = 0;
        } else if (++waited > PATIENCE + SCARCE_PATIENCE * nodes / n->open) {
            drop_rounds(n, 2U << setbacks++ % RETREATS);
            waited = 0;
        }
        if (n->round > furthest) {
            furthest = n->round;
            setbacks = 0;
            roundel_progress_report(progress, furthest, n->rounds);
        }
        steps += n->hole_count;
        walk(n);
    }
    return true;
}

static void list_moves(const nest *n, roundel_arc *moves)
{
    for (uint32_t round = 1; round <= n->rounds; round++) {
        const uint32_t buffered = buffered_sender(n, round);
        for (unsigned lane = 0; lane < n->snake->lanes; lane++) {
            const uint32_t sender = sender_of(n, round, lane);
            const bool waits = sender != ROUNDEL_NO_NODE && sender == buffered;
            *moves++ = (roundel_arc){sender, waits ? 0 : ROUNDEL_FRESH};
        }
    }
}

static roundel_status start(nest *n, const roundel_fabric *torus, roundel_error *error)
{
    const size_t lanes = n->snake->lanes, slots = (n->rounds + 1) * lanes;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(n->slots, slots, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(n->places, roundel_snake_ranks(n->snake), error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(n->holes, n->spare + lanes, error));
    memset(n->slots, 0xff, slots * sizeof *n->slots);
    const roundel_axis *longest = torus->axes;
    for (unsigned i = 1; i < torus->axis_count; i++)
        if (torus->axes[i].size > longest->size)
            longest = &torus->axes[i];
    for (uint32_t node = 0; node < torus->nodes; node++) {
        const uint64_t layer = node / longest->stride % longest->size;
        n->places[n->snake->ranks[node]] =
            (place){.slot = ROUNDEL_NO_NODE, .due = (uint32_t)(layer * n->rounds / longest->size)};
    }
    n->slots[0] = 0;
    n->places[0] = (place){.children = 1}; /* so that the root is never taken for a leaf */
    tally(n, 0, 1);
    return ROUNDEL_OK;
}

/* Left to itself, the tree covers a compact torus evenly. In a long one it gets shut in by its own
 * branches, so the second try sweeps from end to end. */
roundel_status roundel_cuckoo_search(const roundel_fabric *torus, const roundel_snake *snake,
                                     roundel_progress progress, roundel_arc *moves, bool *found,
                                     roundel_error *error)
{
    nest n = {.snake = snake,
              .rounds = torus->bound,
              .spare = torus->bound * snake->lanes - (torus->nodes - 1),
              .open = torus->nodes};
    const roundel_status status = start(&n, torus, error);
    *found = status == ROUNDEL_OK && grow(&n, progress);
    if (status == ROUNDEL_OK && !*found) {
        drop_rounds(&n, n.round);
        n.sweeps = true;
        *found = grow(&n, progress);
    }
    if (*found)
        list_moves(&n, moves);
    free(n.slots);
    free(n.places);
    free(n.holes);
    return status;
}
