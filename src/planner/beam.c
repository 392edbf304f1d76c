#include "planner/beam.h"

#include "base/arithmetic.h"
#include "base/array.h"
#include "base/random.h"

#include <string.h>

/* What makes one front better than another. The weights only steer the search: they were tuned on
 * tori of three to five axes, and any others would give valid trees too. */
typedef struct {
    int opening; /* each open neighbour of a target: take the awkward nodes first (Warnsdorff) */
    int lag;     /* the square of how far behind each open node is, in 64ths */
} weights;

static const weights cruising = {.opening = 4, .lag = 2};
static const weights landing = {.opening = 16, .lag = 1};

enum {
    PLAIN_GIRTH = 9, /* in thicker tubes, a difference in rank counts for less */
    SEEN_SLOTS = 8,  /* for each front of the beam */
    UNPAIRED_COST = 40,
    IDLE_COST = 40,
    BUFFER_COST = 10,
    STARVED_COST = 300,    /* a lane that no fresh node can use */
    BUFFERED_TARGETS = 16, /* a buffer may send to the first so many open nodes */
};

/* A front of the beam, or one that a move would make. */
typedef struct {
    int64_t cost;
    uint64_t hash;
    uint32_t parent;
    roundel_arc move;
} candidate;

typedef struct {
    roundel_beam_options options;
    const roundel_snake *snake;
    const weights *weights;
    int64_t scale; /* of ranks, in 1024ths */
    size_t front_size;
    char *fronts, *next_fronts;
    candidate *trail; /* the beam after each move, `width` apiece */
    candidate *candidates;
    size_t candidate_count;
    uint64_t *seen;
} search;

static roundel_front *front_at(const search *s, char *fronts, size_t index)
{
    return (void *)(fronts + index * s->front_size);
}

static int64_t target_cost(const search *s, const roundel_front *front, uint32_t target)
{
    int64_t openings = 0;
    for (unsigned lane = 0; lane < s->snake->lanes; lane++)
        openings += roundel_front_is_open(front, roundel_snake_step(s->snake, target, lane));
    return s->weights->opening * openings +
           (roundel_front_is_open(front, target ^ 1) ? UNPAIRED_COST : -UNPAIRED_COST);
}

static bool is_mirrored(const search *s, const roundel_front *front)
{
    return s->options.mirrored && front->even_rounds >= 2;
}

static bool is_starved(const roundel_front *front, unsigned lane)
{
    for (unsigned i = 0; i < front->snake->lanes; i++)
        if (front->fresh[i] != ROUNDEL_NO_NODE &&
            roundel_front_is_open(front, roundel_snake_step(front->snake, front->fresh[i], lane)))
            return false;
    return true;
}

/* What a front owes at the start of a round. */
static int64_t round_cost(const search *s, const roundel_front *front)
{
    const uint32_t due = front->round * s->snake->lanes;
    if (due >= s->snake->nodes - 1)
        return 0;
    int64_t cost = 0;
    for (uint32_t rank = front->low; (rank = roundel_front_next_open(front, rank)) < due; rank++) {
        const int64_t lag = (due - (rank & ~1U)) * s->scale / 1024;
        cost += s->weights->lag * lag * lag / 64;
    }
    for (unsigned lane = 0; lane < s->snake->lanes; lane++)
        cost += is_starved(front, lane) ? STARVED_COST : 0;
    return cost;
}

/* Lists the move if it is legal. `c` has the cost and hash of `front`. */
static void propose(search *s, const roundel_front *front, candidate c, unsigned lane,
                    roundel_arc move)
{
    uint32_t target = ROUNDEL_NO_NODE;
    if (move.sender == ROUNDEL_NO_NODE) {
        if (front->spare == 0)
            return;
        c.cost += IDLE_COST;
    } else {
        target = roundel_snake_step(s->snake, move.sender, lane);
        if (move.buffer == ROUNDEL_GONE || !roundel_front_is_open(front, target))
            return;
        c.cost += target_cost(s, front, target);
    }
    c.hash += roundel_mix(s->options.salt + ((uint64_t)front->round << 32 | target));
    if (move.buffer != ROUNDEL_FRESH) {
        c.cost += BUFFER_COST;
        c.hash += roundel_mix(s->options.salt + move.sender);
    }
    c.move = move;
    s->candidates[s->candidate_count++] = c;
}

static void propose_buffered(search *s, const roundel_front *front, candidate c, unsigned lane)
{
    const uint32_t end = ROUNDEL_MIN(front->low + front->window, roundel_snake_ranks(s->snake));
    uint32_t target = front->low;
    for (int i = 0; i < BUFFERED_TARGETS; i++, target++) {
        target = roundel_front_next_open(front, target);
        if (target >= end)
            return;
        const uint32_t sender = roundel_snake_step(s->snake, target, lane ^ 1);
        const uint32_t buffer = roundel_front_source(front, sender);
        if (buffer < ROUNDEL_FRESH)
            propose(s, front, c, lane, (roundel_arc){sender, buffer});
    }
}

/* With mirrored heads, half of the moves follow from the others, which makes the search far easier.
 * A mirrored move from a buffer takes two of them. */
static void propose_all(search *s, const roundel_front *front, candidate c, unsigned lane)
{
    const bool mirrored = is_mirrored(s, front);
    roundel_arc move = {ROUNDEL_NO_NODE, ROUNDEL_FRESH};
    if (mirrored && lane % 2 == 1) {
        if (front->last_sender != ROUNDEL_NO_NODE) {
            move.sender = front->last_sender ^ 1;
            move.buffer = roundel_front_source(front, move.sender);
        }
        propose(s, front, c, lane, move);
        return;
    }
    if (!mirrored || front->spare >= 2)
        propose(s, front, c, lane, move);
    for (unsigned i = 0; i < s->snake->lanes; i++)
        if (front->fresh[i] != ROUNDEL_NO_NODE)
            propose(s, front, c, lane, (roundel_arc){front->fresh[i], ROUNDEL_FRESH});
    if (!mirrored || front->buffers >= 2)
        propose_buffered(s, front, c, lane);
}

static bool is_better(const candidate *a, const candidate *b)
{
    return a->cost != b->cost ? a->cost < b->cost : a->hash < b->hash;
}

/* The candidates make a binary heap, because only the best few are wanted. */
static void sift_down(search *s, size_t hole, candidate c)
{
    candidate *heap = s->candidates;
    for (size_t child; (child = 2 * hole + 1) < s->candidate_count; hole = child) {
        child += child + 1 < s->candidate_count && is_better(&heap[child + 1], &heap[child]);
        if (!is_better(&heap[child], &c))
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = c;
}

/* A node that is this far behind is as good as lost, and it is best to know while there is still
 * time to go back. */
static bool is_overdue(const search *s, const roundel_front *front)
{
    const uint32_t rank = roundel_front_next_open(front, front->low), lanes = s->snake->lanes;
    const uint32_t grace = 24 + 3 * roundel_snake_girth(s->snake, rank / lanes);
    return rank < s->snake->nodes && rank + grace < front->round * lanes;
}

/* Many orders of moves lead to the same informed and fresh nodes, and only the first is kept. */
static uint64_t fingerprint(const search *s, const roundel_front *front)
{
    uint64_t hash = s->options.salt + front->round;
    for (uint32_t word = 0; word < front->window / 64; word++)
        hash = roundel_mix(hash) + front->bits[word];
    hash = roundel_mix(hash);
    for (unsigned lane = 0; lane < s->snake->lanes; lane++)
        hash += roundel_mix(front->fresh[lane]);
    return hash;
}

/* It may forget a fingerprint, which costs only a place in the beam. */
static bool is_new(search *s, uint64_t hash)
{
    uint64_t *slot = &s->seen[hash % (SEEN_SLOTS * s->options.width)];
    const bool fresh = *slot != hash;
    *slot = hash;
    return fresh;
}

/* Plays the best candidates, each front once, into `beam`. Returns how many that makes. */
static uint32_t select_best(search *s, unsigned lane, candidate *beam)
{
    for (size_t i = s->candidate_count / 2; i-- > 0;)
        sift_down(s, i, s->candidates[i]);
    uint32_t count = 0;
    while (count < s->options.width && s->candidate_count > 0) {
        candidate best = s->candidates[0];
        sift_down(s, 0, s->candidates[--s->candidate_count]);
        if (count > 0 && best.hash == beam[count - 1].hash)
            continue;
        roundel_front *front = front_at(s, s->next_fronts, count);
        memcpy(front, front_at(s, s->fronts, best.parent), s->front_size);
        if (!roundel_front_play(front, lane, best.move))
            continue;
        if (lane + 1 == s->snake->lanes) {
            best.hash = fingerprint(s, front);
            if (is_overdue(s, front) || !is_new(s, best.hash))
                continue;
            best.cost += round_cost(s, front);
        }
        beam[count++] = best;
    }
    char *played = s->next_fronts;
    s->next_fronts = s->fronts;
    s->fronts = played;
    return count;
}

static void steer(search *s, uint32_t round)
{
    const uint32_t girth = roundel_snake_girth(s->snake, round);
    const bool lands = round * s->snake->lanes + s->options.landing * 2 * girth >= s->snake->nodes;
    s->weights = lands ? &landing : &cruising;
    s->scale = 1024 * PLAIN_GIRTH / ROUNDEL_MAX(girth, PLAIN_GIRTH);
}

static bool run(search *s, const roundel_front *start, roundel_arc *moves)
{
    const size_t width = s->options.width;
    memcpy(s->fronts, start, s->front_size);
    size_t step = 0;
    for (uint32_t round = 0, count = 1; round < s->options.rounds; round++) {
        steer(s, start->round + round);
        for (unsigned lane = 0; lane < s->snake->lanes; lane++) {
            s->candidate_count = 0;
            for (uint32_t i = 0; i < count; i++) {
                candidate c = s->trail[step * width + i];
                c.parent = i;
                propose_all(s, front_at(s, s->fronts, i), c, lane);
            }
            count = select_best(s, lane, s->trail + ++step * width);
            if (count == 0)
                return false;
        }
    }
    for (size_t i = 0; step > 0; step--) {
        moves[step - 1] = s->trail[step * width + i].move;
        i = s->trail[step * width + i].parent;
    }
    return true;
}

static roundel_status allocate(search *s, roundel_error *error)
{
    const size_t width = s->options.width, lanes = s->snake->lanes;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(s->fronts, width * s->front_size, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(s->next_fronts, width * s->front_size, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(s->trail, width * (s->options.rounds * lanes + 1), error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(s->seen, width * SEEN_SLOTS, error));
    return ROUNDEL_ALLOCATE(s->candidates, width * (1 + lanes + BUFFERED_TARGETS), error);
}

roundel_status roundel_beam_search(const roundel_front *front, roundel_beam_options options,
                                   roundel_arc *moves, bool *found, roundel_error *error)
{
    search s = {
        .options = options, .snake = front->snake, .front_size = roundel_front_size(front->snake)};
    const roundel_status status = allocate(&s, error);
    *found = status == ROUNDEL_OK && run(&s, front, moves);
    free(s.fronts);
    free(s.next_fronts);
    free(s.trail);
    free(s.seen);
    free(s.candidates);
    return status;
}
