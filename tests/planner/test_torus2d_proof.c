/* The finite part of the proof in docs/torus.md that the table is right for tori of every size.
 * It reads the table alone, and uses neither the planner, the interpreter nor the verifier. */
#include "base/array.h"
#include "planner/torus2d_table.h"
#include "support/test.h"

#include <stdlib.h>

enum {
    NORTH,
    EAST,
    SOUTH,
    WEST,
    BUFFER,
    REGISTERS
};
enum {
    MOST_COLUMNS = 16,
    MOST_ROWS = 8192,
    LONGEST_BLOCK = 10,
    SEED_ROUNDS = 3
};

typedef struct {
    bool live;
    int x, y; /* not wrapped */
} head;

/* The tree of one packet, as far as it has grown. */
typedef struct {
    head heads[REGISTERS];
    int columns, rows, rounds;
    int informed;
    bool faulty; /* a node was reached twice, or an empty register was read */
    bool reached[MOST_ROWS][MOST_COLUMNS];
} tree;

static int wrap(int value, int size)
{
    return (value % size + size) % size;
}

static void reach(tree *t, int x, int y)
{
    bool *reached = &t->reached[wrap(y, t->rows)][wrap(x, t->columns)];
    t->faulty |= *reached;
    *reached = true;
    t->informed++;
}

static tree *clear(int columns, int rows)
{
    static tree t;
    assert_true(columns <= MOST_COLUMNS && rows <= MOST_ROWS);
    memset(&t, 0, offsetof(tree, reached) + (size_t)rows * sizeof t.reached[0]);
    t.columns = columns;
    t.rows = rows;
    return &t;
}

static void apply(tree *t, const char *sources, size_t count)
{
    static const char names[] = ROUNDEL_REGISTER_NAMES;
    static const int dx[REGISTERS] = {[EAST] = 1, [WEST] = -1};
    static const int dy[REGISTERS] = {[NORTH] = 1, [SOUTH] = -1};
    assert_in_range(count, BUFFER, REGISTERS);
    head next[REGISTERS] = {0};
    for (size_t to = 0; to < count; to++) {
        if (sources[to] == '-')
            continue;
        const head from = t->heads[strchr(names, sources[to]) - names];
        t->faulty |= !from.live;
        next[to] = (head){true, from.x + dx[to], from.y + dy[to]};
        if (to != BUFFER)
            reach(t, next[to].x, next[to].y);
    }
    memcpy(t->heads, next, sizeof next);
    t->rounds++;
}

static void run(tree *t, const char *word, int times)
{
    for (int i = 0; i < times; i++)
        for (const char *at = word; *at; at += strspn(at, " ")) {
            const size_t length = strcspn(at, " ");
            apply(t, at, length);
            at += length;
        }
}

static int length_of(const char *word)
{
    int rounds = *word != '\0';
    for (; *word; word++)
        rounds += *word == ' ';
    return rounds;
}

static bool has_column(const tree *t, int x, int from_y, int count)
{
    for (int y = from_y; y < from_y + count; y++)
        if (!t->reached[wrap(y, t->rows)][wrap(x, t->columns)])
            return false;
    return true;
}

/* Whether the tree is the columns from `west` to `east`, and a seed on either side. */
static bool is_seeded(const tree *t, int west, int east)
{
    const head n = t->heads[NORTH], s = t->heads[SOUTH];
    bool whole = !t->faulty && t->informed == (east - west + 1) * t->rows + 4 * SEED_ROUNDS;
    for (int x = west; x <= east; x++)
        whole &= has_column(t, x, 0, t->rows);
    return whole && n.live && n.x == east + 2 && s.live && s.x == west - 2 &&
           has_column(t, n.x, n.y - 2, 3) && has_column(t, n.x - 1, n.y - 3, 3) &&
           has_column(t, s.x, s.y, 3) && has_column(t, s.x + 1, s.y + 1, 3);
}

/* Starts a tree and runs `start glider^gliders`, with `rows` rows. */
static tree *glide(const roundel_family *family, int rows, int gliders)
{
    tree *t = clear(family->kind == ROUNDEL_THIN ? (int)family->width : MOST_COLUMNS, rows);
    for (int port = 0; port < BUFFER; port++)
        t->heads[port].live = true;
    reach(t, 0, 0);
    run(t, family->start, 1);
    run(t, family->glider, gliders);
    return t;
}

static int fewest_rounds(int columns, int rows)
{
    const int links = columns == 1 ? 2 : 4;
    const int to_receive = (columns * rows - 1 + links - 1) / links;
    const int diameter = columns / 2 + rows / 2;
    return to_receive > diameter ? to_receive : diameter;
}

static bool core_is_right(const roundel_family *family, const roundel_finish *finish, int periods)
{
    const int width = (int)family->width;
    const int rows = (int)finish->rows + periods * (int)family->period;
    tree *t = glide(family, rows, (int)finish->repeats + periods);
    run(t, finish->word, 1);
    if (family->kind == ROUNDEL_THIN)
        return !t->faulty && t->informed == width * rows && t->rounds == fewest_rounds(width, rows);
    return rows >= 5 && is_seeded(t, -((width - 1) / 2), width / 2) &&
           t->rounds + rows - SEED_ROUNDS == fewest_rounds(width + 4, rows);
}

/* Whether, from `first` gliders on, each block of `block` more moves every head straight north by
 * some u, south by some v, or not at all, where u + v is the rows that the block adds. */
static bool block_translates(const roundel_family *family, int first, int block)
{
    head at[3][REGISTERS];
    for (int i = 0; i < 3; i++)
        memcpy(at[i], glide(family, 1, first + i * block)->heads, sizeof at[i]);
    const int columns = family->kind == ROUNDEL_THIN ? (int)family->width : INT16_MAX;
    int north = 0, south = 0;
    for (int r = 0; r < REGISTERS; r++) {
        const head a = at[0][r], b = at[1][r], c = at[2][r];
        if (a.live != b.live || wrap(b.x - a.x, columns) != 0 || wrap(c.x - b.x, columns) != 0)
            return false;
        const int shift = b.y - a.y;
        if (c.y - b.y != shift)
            return false;
        if (shift == 0)
            continue;
        int *front = shift > 0 ? &north : &south;
        if (*front != 0 && *front != shift)
            return false;
        *front = shift;
    }
    return north - south == block * (int)family->period;
}

static bool is_right_for_all_rows(const roundel_family *family, const roundel_finish *finish)
{
    if (family->period == 0)
        return core_is_right(family, finish, 0);
    const int first = (int)finish->repeats + 1;
    int block = 1;
    while (!block_translates(family, first, block))
        if (++block > LONGEST_BLOCK)
            return false;
    const int radius = length_of(family->start) + length_of(finish->word) + SEED_ROUNDS +
                       (first + 2 * block) * length_of(family->glider);
    for (int periods = 0; periods <= block * (2 * radius + 3); periods++)
        if (!core_is_right(family, finish, periods))
            return false;
    return true;
}

TEST(every_core_is_right_for_all_rows)
{
    for (size_t f = 0; f < roundel_family_count; f++) {
        const roundel_family *family = &roundel_families[f];
        for (size_t i = 0; i < ROUNDEL_LENGTH(family->finishes) && family->finishes[i].rows; i++)
            if (!is_right_for_all_rows(family, &family->finishes[i]))
                fail_msg("family %zu, from %u rows", f, family->finishes[i].rows);
    }
}

/* Two seeds that face away from the one full column 0. */
static tree *seed(int rows, int north_y)
{
    tree *t = clear(MOST_COLUMNS, rows);
    for (int y = 0; y < rows; y++)
        reach(t, 0, y);
    for (int i = 0; i < SEED_ROUNDS; i++) {
        reach(t, 2, north_y - i);
        reach(t, 1, north_y - i - 1);
        reach(t, -2, i);
        reach(t, -1, i + 1);
    }
    t->heads[NORTH] = (head){true, 2, north_y};
    t->heads[SOUTH] = (head){true, -2, 0};
    return t;
}

/* Guards the lemma on stripes, whose proof is by hand. */
TEST(stripes_fill_their_columns_wherever_the_seeds_are)
{
    for (int rows = 5; rows <= 32; rows++)
        for (int y = 0; y < rows; y++) {
            tree *t = seed(rows, y);
            assert_true(is_seeded(t, 0, 0));
            run(t, ROUNDEL_STRIPE_FILL, rows - 5);
            run(t, ROUNDEL_STRIPE_TURN, 1);
            assert_true(is_seeded(t, -2, 2));
            run(t, ROUNDEL_STRIPE_FILL, rows - 3);
            assert_false(t->faulty);
            for (int x = -4; x <= 4; x++)
                assert_true(has_column(t, x, 0, rows));
            assert_int_equal(t->informed, 9 * rows);
        }
}

TEST(the_proof_fails_for_any_change_to_a_glider)
{
    for (size_t f = 0; f < roundel_family_count; f++) {
        roundel_family changed = roundel_families[f];
        char glider[128];
        const size_t length = strlen(changed.glider);
        assert_true(length < sizeof glider);
        changed.glider = glider;
        for (size_t i = 0; i < length; i++)
            for (const char *source = "NESW"; *source; source++) {
                memcpy(glider, roundel_families[f].glider, length + 1);
                if (glider[i] == ' ' || glider[i] == *source)
                    continue;
                glider[i] = *source;
                assert_false(is_right_for_all_rows(&changed, &changed.finishes[0]));
            }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_core_is_right_for_all_rows),
        cmocka_unit_test(stripes_fill_their_columns_wherever_the_seeds_are),
        cmocka_unit_test(the_proof_fails_for_any_change_to_a_glider),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
