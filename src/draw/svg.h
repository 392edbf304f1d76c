/* What all pictures share: the frame, text, colours, and the page around them. */
#ifndef ROUNDEL_DRAW_SVG_H
#define ROUNDEL_DRAW_SVG_H

#include <roundel/base.h>
#include <stdio.h>

typedef struct {
    double x, y;
} roundel_point;

static inline roundel_point roundel_point_plus(roundel_point at, double times, roundel_point step)
{
    return (roundel_point){at.x + times * step.x, at.y + times * step.y};
}

enum {
    ROUNDEL_SVG_MARGIN = 28,
    ROUNDEL_SVG_HEADER = 84, /* the height that the title and subtitle take */
    ROUNDEL_SVG_LEAST_WIDTH = 720
};

typedef struct {
    char title[256], subtitle[256];
} roundel_heading;

/* The files of this folder, embedded by the build. */
extern const char roundel_picture_css[], roundel_page_css[], roundel_player_js[],
    roundel_gossip_js[], roundel_election_js[];

/* Fails if `count` things are more than `picture` takes. */
roundel_status roundel_draw_limit(uint64_t count, const char *things, uint64_t most,
                                  const char *picture, roundel_error *error);

/* Writes at most `most` characters of a user's text, and an ellipsis if it has more. Markup is
 * escaped, and a byte that XML would refuse becomes U+FFFD. */
void roundel_svg_text(FILE *out, const char *text, size_t most);

/* The colour, as 0xRRGGBB, of a round from 1 to `rounds`. Lightness rises with the round, so the
 * order shows with any kind of colour blindness. */
unsigned roundel_svg_round_color(uint32_t round, uint32_t rounds);

/* Starts a file: a card with a heading. The caller ends it with </svg>. */
void roundel_svg_begin(FILE *out, roundel_point size, const roundel_heading *heading);

/* The key to a picture. Its entries flow like words, from `at` on. */
typedef struct {
    FILE *out;
    double width;
    roundel_point at;
} roundel_key;

enum {
    ROUNDEL_KEY_ROW = 24
};

/* Adds `sample`, which is markup around the origin in a group of class `kind`, and plain words. */
void roundel_key_add(roundel_key *key, const char *kind, const char *sample, const char *words);

/* Starts a page with the controls for frames 0 to `last_frame`, and ends it with the script that
 * shows a frame. */
void roundel_page_begin(FILE *out, const roundel_heading *heading, uint32_t last_frame);
void roundel_page_end(FILE *out, const char *script);

#endif
