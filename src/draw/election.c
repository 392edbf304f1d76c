/* The pictures of an election: rings that show who owns whom, and a chart of the candidates dying
 * out. */
#include "base/arithmetic.h"
#include "base/error.h"
#include "base/number.h"
#include "draw/draw.h"
#include "draw/film.h"

#include <inttypes.h>
#include <math.h>

enum {
    MOST_RINGS = 12, /* in the still picture */
    RING_WIDTH = 232,
    RING_HEIGHT = 256,
    BARS_TOP = 46,
    BELOW_BARS = 24,
};

/* The marks of ring.c, 10 in radius, with the centre of the ring below them. */
static const char marks[] =
    "<defs><path id='stands' d='M0 9-8-8H8z' fill='currentColor'/>"
    "<path id='leads' fill='currentColor' d='M0-20 4-9 15-8 6-1 9 10 0 4-9 10-6-1-15-8-4-9z'/>"
    "<path id='falls' d='M0 7-6-6H6z' fill='none' stroke='#9aa0b0' stroke-width='2'/>"
    "<path id='crashed' d='M-7-7 7 7M7-7-7 7' stroke='#1f2430' stroke-width='4'/></defs>\n";

static roundel_heading heading_of(const roundel_outcome *run)
{
    roundel_heading heading;
    const uint32_t nodes = run->election.nodes;
    if (run->elected)
        snprintf(heading.title, sizeof heading.title, "%" PRIu64 " is elected among %u node%s",
                 run->leader, nodes, roundel_plural(nodes));
    else
        snprintf(heading.title, sizeof heading.title, "No leader came out among %u node%s", nodes,
                 roundel_plural(nodes));
    char lost[48] = "";
    if (run->lost > 0)
        snprintf(lost, sizeof lost, ", %" PRIu64 " of them lost", run->lost);
    snprintf(heading.subtitle, sizeof heading.subtitle,
             "%" PRIu64 " initiator%s  ·  growth %u  ·  %" PRIu64 " round%s  ·  %" PRIu64
             " messages%s  ·  worst case %" PRIu64,
             run->initiators, roundel_plural(run->initiators), run->election.growth, run->rounds,
             roundel_plural(run->rounds), run->messages, lost,
             roundel_election_max_messages(&run->election, nodes));
    return heading;
}

/* The electors of a frame as a stack, by the colour of their owners. */
static void print_bar(FILE *out, const roundel_film *film, const roundel_frame *frame,
                      roundel_point size)
{
    uint32_t owned[ROUNDEL_COLORS] = {0};
    for (uint32_t seat = 0; seat < film->nodes; seat++)
        owned[roundel_film_owner_color(film, frame, seat)]++;
    double bottom = BARS_TOP + size.y;
    for (unsigned color = 0; color < ROUNDEL_COLORS; color++) {
        const double height = size.y * owned[color] / film->nodes;
        if (owned[color] > 0)
            fprintf(out, "<rect class='bar c%u' x='%.1f' y='%.1f' width='%.1f' height='%.1f'/>",
                    color, -0.45 * size.x, bottom - height, 0.9 * size.x, height);
        bottom -= height;
    }
}

/* Where columns are narrow, only some have their numbers. */
static void print_chart(FILE *out, const roundel_film *film, roundel_point size)
{
    const uint64_t start = film->frames[0].round;
    const roundel_point bar = {size.x / (double)film->frame_count, size.y - BARS_TOP - BELOW_BARS};
    const size_t every = (size_t)ceil((film->nodes < 1000 ? 22 : 30) / bar.x);
    fputs("<text class='caption' y='14'>Candidates standing, and the share of nodes that each "
          "owns, by round</text>\n",
          out);
    for (size_t i = 0; i < film->frame_count; i++) {
        const roundel_frame *frame = &film->frames[i];
        fprintf(out, "<g class='column' transform='translate(%.1f)'>", ((double)i + 0.5) * bar.x);
        print_bar(out, film, frame, bar);
        if (i % every == 0)
            fprintf(out, "<text class='count' y='%d'>%u</text>", BARS_TOP - 8, frame->standing);
        if (i % every == 0 && frame->round - start < 10000)
            fprintf(out, "<text class='tick' y='%.0f'>%s%" PRIu64 "</text>", size.y - 8,
                    start > 0 ? "+" : "", frame->round - start);
        fputs("</g>\n", out);
    }
}

/* Takes up to five rows. */
static void print_key(roundel_key key, const roundel_film *film, bool detailed)
{
    static const char dot[] = "<circle class='seat' r='5.5'/>";
    for (unsigned color = 0; color < film->colored_count; color++) {
        char kind[8], words[32];
        snprintf(kind, sizeof kind, "c%u", color);
        snprintf(words, sizeof words, "%s%" PRIu64, color == 0 ? "owned by " : "",
                 film->ids[film->colored[color]]);
        roundel_key_add(&key, kind, dot, words);
    }
    if (film->outcome.initiators > ROUNDEL_OWN_COLORS)
        roundel_key_add(&key, "c6", dot, "others");
    roundel_key_add(&key, "c7", dot, "one that is out");
    roundel_key_add(&key, "c8", dot, "nobody");
    roundel_key_add(&key, "c6", "<use href='#stands' transform='scale(.65)'/>", "stands");
    if (detailed) {
        roundel_key_add(&key, "c6", "<use href='#falls' transform='scale(.75)'/>", "drops out");
        roundel_key_add(&key, "message ignored", "<path d='M-8 0H8' stroke-width='2'/>",
                        "ignored claim");
    }
    if (film->outcome.elected)
        roundel_key_add(&key, "c0", "<use href='#leads' y='5' transform='scale(.5)'/>", "leader");
    if (detailed && film->outcome.lost > 0)
        roundel_key_add(&key, "message lost", "<path d='M-8 0H8'/>", "lost message");
    if (film->has_crashes)
        roundel_key_add(&key, "c6", "<use href='#crashed' transform='scale(.6)'/>", "crashed");
}

/* The rounds in which owners change, with the end in place of the last; or an even choice of them.
 */
static size_t choose_frames(const roundel_film *film,
                            const roundel_frame *chosen[ROUNDEL_FILM_MOST_FRAMES])
{
    size_t count = 0;
    for (size_t i = 0; i < film->frame_count; i++)
        if (film->frames[i].events[ROUNDEL_EVENT_CLAIM_ACCEPTED] > 0)
            chosen[count++] = &film->frames[i];
    count = ROUNDEL_MAX(count, 1);
    chosen[count - 1] = &film->frames[film->frame_count - 1];
    for (size_t i = 0; count > MOST_RINGS && i < MOST_RINGS; i++)
        chosen[i] = chosen[i * (count - 1) / (MOST_RINGS - 1)];
    return ROUNDEL_MIN(count, MOST_RINGS);
}

static void draw_still(FILE *out, const roundel_film *film, const roundel_heading *heading)
{
    const roundel_frame *chosen[ROUNDEL_FILM_MOST_FRAMES];
    const size_t count = choose_frames(film, chosen),
                 columns = count == 9 || (count <= 6 && count != 4) ? 3 : 4;
    const size_t rows = roundel_ceil_div(count, columns);
    const roundel_point chart = {(double)columns * RING_WIDTH + 4, 170};
    const double chart_top = ROUNDEL_SVG_HEADER + (double)rows * RING_HEIGHT + 16;

    roundel_svg_begin(out,
                      (roundel_point){chart.x + 2 * ROUNDEL_SVG_MARGIN,
                                      chart_top + chart.y + 4 * ROUNDEL_KEY_ROW},
                      heading);
    fputs(marks, out);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "<g transform='translate(%zu %zu)'>\n",
                ROUNDEL_SVG_MARGIN + i % columns * RING_WIDTH + RING_WIDTH / 2,
                ROUNDEL_SVG_HEADER + 6 + i / columns * RING_HEIGHT + RING_WIDTH / 2);
        roundel_draw_ring(out, film, chosen[i], 90, false);
        fprintf(out, "<text class='stage' y='%d'>round %" PRIu64 "</text></g>\n",
                RING_WIDTH / 2 + 6, chosen[i]->round);
    }
    fprintf(out, "<g transform='translate(%d %.0f)'>\n", ROUNDEL_SVG_MARGIN, chart_top);
    print_chart(out, film, chart);
    print_key((roundel_key){out, chart.x, {0, chart.y + ROUNDEL_KEY_ROW}}, film, false);
    fputs("</g>\n</svg>\n", out);
}

static void print_count(FILE *out, uint32_t count, const char *noun, const char *rest)
{
    if (count > 0)
        fprintf(out, "<li><b>%u</b> %s%s %s", count, noun, roundel_plural(count), rest);
}

static void print_frame(FILE *out, const roundel_film *film, const roundel_frame *frame)
{
    const uint32_t *events = frame->events;
    fprintf(out,
            "<figure class='frame' data-status='round %" PRIu64 " of %" PRIu64 "' hidden>"
            "<svg class='view' viewBox='-340 -340 680 680'>\n",
            frame->round, film->frames[film->frame_count - 1].round);
    roundel_draw_ring(out, film, frame, 256, true);
    fputs("</svg><figcaption><ul>", out);
    print_count(out, events[ROUNDEL_EVENT_CRASH], "node", "crashed");
    print_count(out, events[ROUNDEL_EVENT_WAKE], "candidate", "woke");
    print_count(out, events[ROUNDEL_EVENT_CLAIM_ACCEPTED], "claim", "accepted");
    print_count(out, events[ROUNDEL_EVENT_CLAIM_IGNORED], "claim", "ignored");
    print_count(out, events[ROUNDEL_EVENT_ACKNOWLEDGEMENT], "acknowledgement", "sent back");
    print_count(out, events[ROUNDEL_EVENT_CLAIM_LOST] + events[ROUNDEL_EVENT_ACKNOWLEDGEMENT_LOST],
                "message", "lost");
    print_count(out, events[ROUNDEL_EVENT_ELIMINATED], "candidate", "dropped out");
    print_count(out, events[ROUNDEL_EVENT_ELECTED], "leader", "elected");
    fputs("</ul></figcaption></figure>\n", out);
}

static void draw_page(FILE *out, const roundel_film *film, const roundel_heading *heading)
{
    const roundel_point chart = {560, 420};
    roundel_page_begin(out, heading, (uint32_t)film->frame_count - 1);
    fputs("<main>\n<section>\n", out);
    for (size_t i = 0; i < film->frame_count; i++)
        print_frame(out, film, &film->frames[i]);
    fprintf(out, "</section>\n<section><svg class='view' viewBox='-8 -8 %.0f %.0f'>\n%s",
            chart.x + 16, chart.y + 6 * ROUNDEL_KEY_ROW + 8, marks);
    print_chart(out, film, chart);
    print_key((roundel_key){out, chart.x, {0, chart.y + ROUNDEL_KEY_ROW}}, film, true);
    fputs("</svg></section>\n</main>\n", out);
    roundel_page_end(out, roundel_election_js);
}

roundel_status roundel_draw_election(FILE *out, roundel_medium medium, roundel_simulator *simulator,
                                     const roundel_scenario *scenario, roundel_error *error)
{
    roundel_film film;
    const roundel_status status = roundel_film_record(simulator, scenario, &film, error);
    if (status == ROUNDEL_OK) {
        const roundel_heading heading = heading_of(&film.outcome);
        (medium == ROUNDEL_HTML ? draw_page : draw_still)(out, &film, &heading);
    }
    roundel_film_free(&film);
    return status;
}
