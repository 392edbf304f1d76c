#include "planner/front.h"

#include <string.h>

enum {
    INFORMED,
    FIRST_POOL,
    RINGS = FIRST_POOL + ROUNDEL_MOST_WORD_BUFFERS,
    WINDOW_LAYERS = 6, /* of the thickest tube and its image, at the least */
};

static uint32_t window_of(const roundel_snake *snake)
{
    uint32_t window = 64;
    while (window < WINDOW_LAYERS * 2 * snake->girth)
        window *= 2;
    return window;
}

size_t roundel_front_size(const roundel_snake *snake)
{
    return sizeof(roundel_front) + (size_t)RINGS * window_of(snake) / 8;
}

/* Ranks outside the window have no bit. */
static void put(roundel_front *front, unsigned ring, uint32_t rank, bool value)
{
    if (rank - front->low >= front->window)
        return;
    const uint32_t bit = ring * front->window + (rank & (front->window - 1));
    uint64_t *word = &front->bits[bit / 64];
    const uint64_t mask = UINT64_C(1) << bit % 64;
    *word = value ? *word | mask : *word & ~mask;
}

void roundel_front_start(roundel_front *front, const roundel_snake *snake, uint32_t rounds)
{
    const bool root_is_paired = snake->nodes % 2;
    front->snake = snake;
    front->window = window_of(snake);
    front->round = 1;
    front->spare = rounds * snake->lanes - (snake->nodes - 1);
    front->unpaired = !root_is_paired;
    front->even_rounds = root_is_paired;
    memset(front->held, 0xff, sizeof front->held);
    put(front, INFORMED, 0, true);
    put(front, INFORMED, 1, root_is_paired);
}

/* A buffer that has sent can keep that packet, or take one that is fresh from now on. */
static void refill_pools(roundel_front *front)
{
    const size_t words = front->window / 64;
    for (unsigned buffer = 0; buffer < front->buffers; buffer++) {
        const unsigned pool = FIRST_POOL + buffer;
        if (front->held[buffer] != ROUNDEL_NO_NODE) {
            memset(front->bits + pool * words, 0, words * sizeof *front->bits);
            put(front, pool, front->held[buffer], true);
            front->held[buffer] = ROUNDEL_NO_NODE;
        }
        for (unsigned lane = 0; lane < front->snake->lanes; lane++)
            put(front, pool, front->fresh[lane], true);
    }
}

/* Keeps the window centred on the rank that a tidy tree would reach in this round. */
static bool slide(roundel_front *front)
{
    for (; front->low + front->window / 2 < front->round * front->snake->lanes; front->low++) {
        if (roundel_front_is_open(front, front->low) &&
            front->low < roundel_snake_ranks(front->snake))
            return false;
        for (unsigned ring = 0; ring < FIRST_POOL + front->buffers; ring++)
            put(front, ring, front->low, false);
    }
    return true;
}

bool roundel_front_play(roundel_front *front, unsigned lane, roundel_arc move)
{
    front->last_sender = move.sender;
    if (move.sender == ROUNDEL_NO_NODE) {
        front->arriving[lane] = ROUNDEL_NO_NODE;
        front->spare--;
    } else {
        const uint32_t target = roundel_snake_step(front->snake, move.sender, lane);
        front->arriving[lane] = target;
        if (roundel_front_is_open(front, target ^ 1))
            front->unpaired++;
        else
            front->unpaired--;
        put(front, INFORMED, target, true);
        if (move.buffer != ROUNDEL_FRESH)
            front->held[move.buffer] = move.sender;
    }
    if (lane + 1 < front->snake->lanes)
        return true;
    refill_pools(front);
    memcpy(front->fresh, front->arriving, sizeof front->fresh);
    front->even_rounds = front->unpaired ? 0 : front->even_rounds + 1;
    front->round++;
    return slide(front);
}

uint32_t roundel_front_source(const roundel_front *front, uint32_t rank)
{
    for (unsigned lane = 0; lane < front->snake->lanes; lane++)
        if (front->fresh[lane] == rank)
            return ROUNDEL_FRESH;
    for (unsigned buffer = 0; buffer < front->buffers; buffer++)
        if (front->held[buffer] == rank)
            return buffer;
    for (unsigned buffer = 0; buffer < front->buffers && rank - front->low < front->window;
         buffer++)
        if (front->held[buffer] == ROUNDEL_NO_NODE &&
            roundel_front_bit(front, FIRST_POOL + buffer, rank))
            return buffer;
    return ROUNDEL_GONE;
}

uint32_t roundel_front_next_open(const roundel_front *front, uint32_t rank)
{
    const uint32_t end = front->low + front->window;
    for (; rank < end; rank += 64 - rank % 64) {
        const uint64_t open = ~front->bits[(rank & (front->window - 1)) / 64] >> rank % 64;
        if (open) {
            rank += (uint32_t)__builtin_ctzll(open);
            break;
        }
    }
    return rank < end ? rank : end;
}
