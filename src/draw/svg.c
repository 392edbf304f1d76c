#include "draw/svg.h"

#include "base/array.h"
#include "draw/draw.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

bool roundel_medium_of(const char *path, roundel_medium *medium)
{
    const char *suffix = path ? strrchr(path, '.') : NULL;
    if (!suffix)
        return false;
    *medium = strcasecmp(suffix, ".svg") == 0 ? ROUNDEL_SVG : ROUNDEL_HTML;
    return *medium == ROUNDEL_SVG || strcasecmp(suffix, ".html") == 0 ||
           strcasecmp(suffix, ".htm") == 0;
}

roundel_status roundel_draw_limit(uint64_t count, const char *things, uint64_t most,
                                  const char *picture, roundel_error *error)
{
    if (count <= most)
        return ROUNDEL_OK;
    return roundel_fail(error, ROUNDEL_TOO_LARGE,
                        "%" PRIu64 " %s pass the limit of %" PRIu64 " for %s", count, things, most,
                        picture);
}

/* The length of the UTF-8 character at `bytes`, or 0 if there is none that XML allows. */
static size_t character_length(const unsigned char *bytes)
{
    static const uint32_t least[] = {0, ' ', 0x80, 0x800, 0x10000};
    const size_t length =
        bytes[0] < 0x80 ? 1 : (size_t)__builtin_clz(~((unsigned)bytes[0] << 24) | 1);
    if (length > 4 || (length == 1 && bytes[0] >= 0x80))
        return 0;
    uint32_t code = length == 1 ? bytes[0] : bytes[0] & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if (bytes[i] >> 6 != 2)
            return 0;
        code = code << 6 | (bytes[i] & 0x3F);
    }
    const bool reserved = (code >= 0xD800 && code < 0xE000) || code == 0xFFFE || code == 0xFFFF;
    return code >= least[length] && code <= 0x10FFFF && !reserved ? length : 0;
}

void roundel_svg_text(FILE *out, const char *text, size_t most)
{
    for (; *text && most > 0; most--) {
        const size_t length = character_length((const unsigned char *)text);
        if (length == 0)
            fputs("&#xFFFD;", out);
        else if (strchr("<>&\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fwrite(text, 1, length, out);
        text += length > 0 ? length : 1;
    }
    if (*text)
        fputs("…", out);
}

unsigned roundel_svg_round_color(uint32_t round, uint32_t rounds)
{
    static const unsigned stops[] = {0x1d2671, 0x5b2a9d, 0xa2339a, 0xd9486f, 0xf2733f, 0xf5a81c};
    const size_t spans = ROUNDEL_LENGTH(stops) - 1;
    const double along = rounds > 1 ? (double)spans * (round - 1) / (rounds - 1) : 0;
    const size_t span = (size_t)fmin(along, (double)spans - 1);
    unsigned color = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const double from = stops[span] >> shift & 0xFF, to = stops[span + 1] >> shift & 0xFF;
        color |= (unsigned)lround(from + (to - from) * (along - (double)span)) << shift;
    }
    return color;
}

static void print_heading(FILE *out, const char *before, const char *text, const char *after)
{
    fputs(before, out);
    roundel_svg_text(out, text, SIZE_MAX);
    fputs(after, out);
}

void roundel_svg_begin(FILE *out, roundel_point size, const roundel_heading *heading)
{
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f' "
            "viewBox='0 0 %.0f %.0f' role='img'>\n",
            size.x, size.y, size.x, size.y);
    print_heading(out, "<title>", heading->title, "</title>\n");
    fprintf(out, "<style>\n%s</style>\n", roundel_picture_css);
    fprintf(out, "<rect class='card' x='.5' y='.5' width='%.0f' height='%.0f' rx='14'/>\n",
            size.x - 1, size.y - 1);
    fprintf(out, "<g transform='translate(%d)'>", ROUNDEL_SVG_MARGIN);
    print_heading(out, "<text class='title' y='42'>", heading->title, "</text>");
    print_heading(out, "<text class='subtitle' y='64'>", heading->subtitle, "</text></g>\n");
}

void roundel_key_add(roundel_key *key, const char *kind, const char *sample, const char *words)
{
    enum {
        MOST_CHARACTERS = 32
    };
    const double width = 34 + 7.6 * (double)strnlen(words, MOST_CHARACTERS);
    if (key->at.x + width > key->width)
        key->at = (roundel_point){0, key->at.y + ROUNDEL_KEY_ROW};
    fprintf(key->out, "<g transform='translate(%.0f %.0f)'><g class='%s'>%s</g><text x='16' y='4'>",
            key->at.x + 9, key->at.y, kind, sample);
    roundel_svg_text(key->out, words, MOST_CHARACTERS);
    fputs("</text></g>\n", key->out);
    key->at.x += width;
}

static void print_button(FILE *out, const char *id, const char *label, const char *icon)
{
    fprintf(
        out,
        "<button id='%s' title='%s' aria-label='%s'><svg viewBox='0 0 16 16'>%s</svg></button>\n",
        id, label, label, icon);
}

void roundel_page_begin(FILE *out, const roundel_heading *heading, uint32_t last_frame)
{
    fputs("<!DOCTYPE html>\n<html lang='en'>\n<meta charset='utf-8'>\n"
          "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
          "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; "
          "script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:\">\n"
          "<link rel='icon' href='data:,'>\n",
          out);
    print_heading(out, "<title>", heading->title, "</title>\n");
    fprintf(out, "<style>\n%s%s</style>\n", roundel_picture_css, roundel_page_css);
    print_heading(out, "<header><h1>", heading->title, "</h1>");
    print_heading(out, "<p>", heading->subtitle, "</p></header>\n<nav>\n");
    print_button(out, "back", "Step back (left arrow)", "<path d='M3 3h2v10H3zM13 3v10L6 8z'/>");
    print_button(out, "play", "Play or pause (space)",
                 "<path class='go' d='M4.5 2.5v11l9-5.5z'/><path class='stop' d='M4 3h3v10H4zM9 "
                 "3h3v10H9z'/>");
    print_button(out, "step", "Step on (right arrow)", "<path d='M11 3h2v10h-2zM3 3v10l7-5z'/>");
    fprintf(out, "<input id='frame' type='range' max='%u' aria-label='Round'>\n", last_frame);
    fputs("<output id='status'></output>\n<select id='speed' aria-label='Speed'>"
          "<option value='0.25'>¼×<option value='1' selected>1×<option value='4'>4×</select>\n"
          "<label><input id='large' type='checkbox'> large</label>\n</nav>\n",
          out);
}

void roundel_page_end(FILE *out, const char *script)
{
    fprintf(out, "<script>\n%s</script>\n<script>\n%s</script>\n</html>\n", roundel_player_js,
            script);
}
