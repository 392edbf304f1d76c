/* The generic broadcast tree of a torus with three axes or more, at the bound and with one buffer
 * if it can. With four axes or more it is mostly grown by eviction. Otherwise it is searched for a
 * leg at a time along a snake. The time of both is linear in the nodes. See docs/fabrics.md. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "base/random.h"
#include "planner/beam.h"
#include "planner/construction.h"
#include "planner/cuckoo.h"

#include <string.h>

enum {
    LEG = 10,      /* rounds that are settled at once */
    LOOKAHEAD = 4, /* rounds beyond them that must be possible */
    FIRST_WIDTH = 8,
    SETBACKS = 10,    /* at one place, before it takes another buffer; each doubles the width */
    MOST_GIRTH = 256, /* in thicker tubes the search is slow, and seldom ends well */
    MOST_EVICTED = 1 << 19, /* nodes on four axes; with more, the beam is faster */
    FEW_BUFFERS = 3,
    HASTY_SETBACKS = 7, /* with more buffers than that */
};

typedef struct {
    roundel_snake snake;
    uint32_t rounds;
    unsigned buffers;
    roundel_arc *moves; /* by round and lane */
    size_t front_size;
    char *fronts; /* at the start of each leg */
} tree;

static roundel_front *front_before(const tree *t, uint32_t leg)
{
    return (void *)(t->fronts + leg * t->front_size);
}

static roundel_arc *moves_of(const tree *t, uint32_t round)
{
    return t->moves + (size_t)(round - 1) * t->snake.lanes;
}

static void settle(tree *t, uint32_t leg)
{
    roundel_front *front = memcpy(front_before(t, leg + 1), front_before(t, leg), t->front_size);
    const roundel_arc *moves = moves_of(t, front->round);
    for (unsigned i = 0; i < LEG * t->snake.lanes; i++)
        roundel_front_play(front, i % t->snake.lanes, moves[i]);
}

/* After a setback it goes back further with a wider beam. Every other time it lets the heads
 * differ, because with one buffer a mirrored tree cannot wait, and some trees must. */
static roundel_status grow(tree *t, roundel_progress progress, bool *found, roundel_error *error)
{
    roundel_random salts = {0};
    uint32_t leg = 0, furthest = 0, setbacks = 0;
    while (t->buffers <= ROUNDEL_MOST_WORD_BUFFERS) {
        const uint32_t left = t->rounds - leg * LEG;
        const uint64_t salt = roundel_random_next(&salts);
        const roundel_beam_options options = {.rounds = ROUNDEL_MIN(left, LEG + LOOKAHEAD),
                                              .width = (uint32_t)FIRST_WIDTH << setbacks,
                                              .mirrored = setbacks % 2 == 0,
                                              .landing = setbacks ? 1 + (uint32_t)(salt % 5) : 3,
                                              .salt = salt};
        front_before(t, leg)->buffers = t->buffers;
        ROUNDEL_TRY(roundel_beam_search(front_before(t, leg), options, moves_of(t, leg * LEG + 1),
                                        found, error));
        if (*found && options.rounds == left)
            break;
        if (*found) {
            settle(t, leg++);
            if (leg > furthest) {
                furthest = leg;
                setbacks = 0;
                roundel_progress_report(progress, (uint64_t)leg * LEG, t->rounds);
            }
            continue;
        }
        setbacks = (setbacks + 1) % (t->buffers <= FEW_BUFFERS ? SETBACKS : HASTY_SETBACKS);
        t->buffers += setbacks == 0;
        const uint32_t retreat = furthest - ROUNDEL_MIN(furthest, setbacks / 2);
        leg = ROUNDEL_MIN(leg, retreat); /* later fronts may be from an earlier try */
    }
    return ROUNDEL_OK;
}

/* The register that has the node's packet at the start of a round, unless a buffer does. */
static uint8_t fresh_register(const tree *t, uint32_t round, uint32_t rank)
{
    if (round == 1)
        return rank == 0 ? t->snake.ports[0] : ROUNDEL_IDLE;
    const roundel_arc *moves = moves_of(t, round - 1);
    for (unsigned lane = 0; lane < t->snake.lanes; lane++)
        if (moves[lane].sender != ROUNDEL_NO_NODE &&
            roundel_snake_step(&t->snake, moves[lane].sender, lane) == rank)
            return t->snake.ports[lane];
    return ROUNDEL_IDLE;
}

/* Goes from the last round to the first, so that it knows what each buffer is wanted for. */
static void set_operators(const tree *t, roundel_word *word)
{
    uint32_t wanted[ROUNDEL_MOST_WORD_BUFFERS];
    memset(wanted, 0xff, sizeof wanted);
    for (uint32_t round = t->rounds; round > 0; round--) {
        uint8_t *sources = word->operators[round - 1].source;
        for (unsigned buffer = 0; buffer < t->buffers; buffer++) {
            if (wanted[buffer] == ROUNDEL_NO_NODE)
                continue;
            const uint8_t own = (uint8_t)(word->ports + buffer);
            const uint8_t fresh = fresh_register(t, round, wanted[buffer]);
            sources[own] = fresh == ROUNDEL_IDLE ? own : fresh;
            if (fresh != ROUNDEL_IDLE)
                wanted[buffer] = ROUNDEL_NO_NODE;
        }
        for (unsigned lane = 0; lane < t->snake.lanes; lane++) {
            const roundel_arc move = moves_of(t, round)[lane];
            if (move.buffer == ROUNDEL_FRESH) {
                sources[t->snake.ports[lane]] = fresh_register(t, round, move.sender);
            } else {
                sources[t->snake.ports[lane]] = (uint8_t)(word->ports + move.buffer);
                wanted[move.buffer] = move.sender;
            }
        }
    }
}

static unsigned buffers_used(const tree *t)
{
    unsigned used = 0;
    for (const roundel_arc *move = t->moves; move < moves_of(t, t->rounds + 1); move++)
        if (move->buffer != ROUNDEL_FRESH)
            used = ROUNDEL_MAX(used, move->buffer + 1);
    return used;
}

/* The word has an operator of its own for each round. */
static roundel_status spell(const tree *t, roundel_schedule *schedule, roundel_error *error)
{
    roundel_word *word = roundel_schedule_start_word(schedule, buffers_used(t));
    roundel_operator idle;
    memset(idle.source, ROUNDEL_IDLE, sizeof idle.source);
    for (uint32_t round = 1, index; round <= t->rounds; round++) {
        ROUNDEL_TRY(roundel_word_define(word, idle.source, &index, error));
        ROUNDEL_TRY(roundel_word_append(word, index, 1, error));
    }
    set_operators(t, word);
    return ROUNDEL_OK;
}

/* Three axes leave a hole too little choice. */
static bool suits_eviction(const roundel_snake *snake)
{
    const unsigned axes = snake->lanes / 2;
    return axes > 4 || (axes == 4 && snake->nodes <= MOST_EVICTED);
}

static roundel_status search(tree *t, const roundel_fabric *torus, roundel_progress progress,
                             bool *found, roundel_error *error)
{
    ROUNDEL_TRY(roundel_snake_lay(torus, &t->snake, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(t->moves, (size_t)t->rounds * t->snake.lanes, error));
    if (suits_eviction(&t->snake))
        ROUNDEL_TRY(roundel_cuckoo_search(torus, &t->snake, progress, t->moves, found, error));
    if (*found || t->snake.girth > MOST_GIRTH)
        return ROUNDEL_OK;
    t->front_size = roundel_front_size(&t->snake);
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(t->fronts, (t->rounds / LEG + 1) * t->front_size, error));
    roundel_front_start(front_before(t, 0), &t->snake, t->rounds);
    return grow(t, progress, found, error);
}

static bool fits(const roundel_fabric *fabric)
{
    return roundel_fabric_is_whole(fabric, ROUNDEL_TORUS) && fabric->least_degree >= 6;
}

static roundel_status build(roundel_schedule *schedule, roundel_progress progress,
                            roundel_error *error)
{
    tree t = {.rounds = schedule->fabric->bound, .buffers = 1};
    bool found = false;
    roundel_status status = search(&t, schedule->fabric, progress, &found, error);
    if (status == ROUNDEL_OK && found)
        status = spell(&t, schedule, error);
    roundel_snake_free(&t.snake);
    free(t.moves);
    free(t.fronts);
    if (status != ROUNDEL_OK || found)
        return status;
    return roundel_greedy_construction.build(schedule, progress, error);
}

const roundel_construction roundel_torus_construction = {ROUNDEL_MINIMIZE_BUFFERS, fits, build};
