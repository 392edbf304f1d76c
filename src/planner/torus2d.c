/* The generic broadcast tree of any ring or 2-D torus, in the fewest rounds and with the fewest
 * buffers: a core from the table, and then stripes after Šoch and Tvrdík. See docs/torus.md. */
#include "base/array.h"
#include "base/error.h"
#include "planner/construction.h"
#include "planner/torus2d_table.h"

#include <string.h>

enum {
    NORTH,
    EAST,
    SOUTH,
    WEST,
    BUFFER,
    REGISTERS
};

/* An axis of the torus as the table sees it. */
typedef struct {
    uint32_t size;
    uint8_t up, down; /* its ports; ROUNDEL_IDLE if it has one node */
} side;

typedef struct {
    const roundel_family *family;
    const roundel_finish *finish;
    side columns, rows;
    uint32_t gliders, stripe_pairs;
} recipe;

typedef struct {
    roundel_word *word;
    uint8_t registers[REGISTERS]; /* the word's number for each of the table's */
    roundel_error *error;
} speller;

/* Finds the axes that have links, and returns false if there are more than two. */
static bool find_sides(const roundel_fabric *fabric, side sides[2])
{
    sides[0] = sides[1] = (side){1, ROUNDEL_IDLE, ROUNDEL_IDLE};
    unsigned found = 0;
    for (unsigned axis = 0; axis < fabric->axis_count; axis++) {
        if (fabric->axes[axis].size == 1)
            continue;
        if (found == 2)
            return false;
        sides[found++] =
            (side){fabric->axes[axis].size, (uint8_t)(2 * axis), (uint8_t)(2 * axis + 1)};
    }
    return true;
}

/* Whether `size` is `least` plus a number of `step`s, and if so how many. */
static bool count_steps(uint32_t size, uint32_t least, uint32_t step, uint32_t *count)
{
    if (size < least)
        return false;
    *count = step ? (size - least) / step : 0;
    return least + *count * step == size;
}

static bool match(const roundel_family *family, side columns, side rows, recipe *found)
{
    uint32_t pairs;
    const bool striped = family->kind == ROUNDEL_STRIPED;
    if (!count_steps(columns.size, family->width, 4, &pairs) || striped != (pairs > 0))
        return false;
    for (size_t i = 0; i < ROUNDEL_LENGTH(family->finishes) && family->finishes[i].rows; i++) {
        const roundel_finish *finish = &family->finishes[i];
        uint32_t periods;
        if (count_steps(rows.size, finish->rows, family->period, &periods)) {
            *found = (recipe){family, finish, columns, rows, finish->repeats + periods, pairs};
            return true;
        }
    }
    return false;
}

static bool choose(const roundel_fabric *fabric, recipe *found)
{
    side sides[2];
    if (!roundel_fabric_is_whole(fabric, ROUNDEL_TORUS) || !find_sides(fabric, sides))
        return false;
    for (size_t i = 0; i < roundel_family_count; i++)
        if (match(&roundel_families[i], sides[0], sides[1], found) ||
            match(&roundel_families[i], sides[1], sides[0], found))
            return true;
    return false;
}

/* The index of an operator, which is defined at its first use. */
static roundel_status intern(const speller *s, const char *text, size_t length, uint32_t *index)
{
    static const char names[] = ROUNDEL_REGISTER_NAMES;
    roundel_operator wanted;
    memset(wanted.source, ROUNDEL_IDLE, sizeof wanted.source);
    for (size_t i = 0; i < length; i++)
        if (text[i] != '-')
            wanted.source[s->registers[i]] = s->registers[strchr(names, text[i]) - names];
    for (*index = 0; *index < s->word->operator_count; ++*index)
        if (memcmp(&s->word->operators[*index], &wanted, sizeof wanted) == 0)
            return ROUNDEL_OK;
    return roundel_word_define(s->word, wanted.source, index, s->error);
}

/* Appends the operators of `text`, each `repeat` times. */
static roundel_status spell_each(const speller *s, const char *text, uint32_t repeat)
{
    while (*text && repeat > 0) {
        const size_t length = strcspn(text, " ");
        uint32_t index;
        ROUNDEL_TRY(intern(s, text, length, &index));
        ROUNDEL_TRY(roundel_word_append(s->word, index, repeat, s->error));
        text += length + (text[length] == ' ');
    }
    return ROUNDEL_OK;
}

/* Appends (text)^repeat, with brackets only where they are needed. */
static roundel_status spell(const speller *s, const char *text, uint32_t repeat)
{
    if (repeat < 2 || !strchr(text, ' '))
        return spell_each(s, text, repeat);
    ROUNDEL_TRY(roundel_word_open(s->word, s->error));
    ROUNDEL_TRY(spell_each(s, text, 1));
    return roundel_word_close(s->word, repeat, s->error);
}

static roundel_status spell_stripes(const speller *s, uint32_t rows, uint32_t pairs)
{
    if (pairs > 1) {
        ROUNDEL_TRY(roundel_word_open(s->word, s->error));
        ROUNDEL_TRY(spell(s, ROUNDEL_STRIPE_FILL, rows - 5));
        ROUNDEL_TRY(spell(s, ROUNDEL_STRIPE_TURN, 1));
        ROUNDEL_TRY(roundel_word_close(s->word, pairs - 1, s->error));
    }
    return pairs > 0 ? spell(s, ROUNDEL_STRIPE_FILL, rows - 3) : ROUNDEL_OK;
}

static bool fits(const roundel_fabric *fabric)
{
    recipe unused;
    return choose(fabric, &unused);
}

static roundel_status build(roundel_schedule *schedule, roundel_progress progress,
                            roundel_error *error)
{
    (void)progress;
    recipe r;
    if (!choose(schedule->fabric, &r))
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "%s is not a 2-D torus",
                            schedule->fabric->name);
    roundel_word *word = roundel_schedule_start_word(schedule, r.family->buffers);
    const speller s = {
        .word = word,
        .registers = {[NORTH] = r.rows.up,
                      [EAST] = r.columns.up,
                      [SOUTH] = r.rows.down,
                      [WEST] = r.columns.down,
                      [BUFFER] = (uint8_t)word->ports},
        .error = error,
    };
    ROUNDEL_TRY(spell(&s, r.family->start, 1));
    ROUNDEL_TRY(spell(&s, r.family->glider, r.gliders));
    ROUNDEL_TRY(spell(&s, r.finish->word, 1));
    return spell_stripes(&s, r.rows.size, r.stripe_pairs);
}

const roundel_construction roundel_torus2d_construction = {ROUNDEL_MINIMIZE_BUFFERS, fits, build};
