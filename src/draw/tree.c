/* The still picture of a schedule: one packet's tree, in the manner of Šoch and Tvrdík's figures.
 */
#include "base/arithmetic.h"
#include "base/array.h"
#include "draw/scene.h"
#include "draw/sketch.h"

#include <math.h>

#define NODE_MARK "<circle r='5'/>"
#define ROOT_MARK "<circle class='ring' r='8.5'/>" NODE_MARK
#define BUFFER_MARK "<path class='buffer' d='M-8.5-8.5h17v17h-17z'/>"

enum {
    CAPTION_HEIGHT = 18,
    FOOTER = 56
};

typedef struct {
    uint32_t round; /* in which the packet arrives, or its sum leaves */
    bool waits;
} mark;

static void print_arcs(FILE *out, const roundel_scene *scene, bool sums, mark *marks)
{
    const roundel_outline *outline = &scene->schedule->outline;
    for (size_t i = 0; i < scene->route.count; i++) {
        const roundel_transfer *transfer = &scene->route.transfers[i];
        if (transfer->adds != sums)
            continue;
        marks[sums ? transfer->src : transfer->dst].round = transfer->round;

        const uint32_t arc = roundel_layout_arc(&scene->layout, transfer->src, transfer->port);
        fprintf(out, "<g class='arc%s' color='#%06x'><path d='",
                transfer->part_count < outline->parts ? " part" : "",
                roundel_svg_round_color(transfer->round, outline->rounds));
        roundel_sketch_arrow(out, &scene->layout, arc);
        fputs("'/>", out);
        char label[16];
        snprintf(label, sizeof label, "%u", transfer->round);
        roundel_sketch_label(out, &scene->layout, arc, label);
        fputs("</g>\n", out);
    }
}

/* A wait belongs to the sums if it ends before the last of them does. */
static void mark_waits(const roundel_link_route *route, bool sums, mark *marks)
{
    uint32_t last_sum = 0;
    for (size_t i = 0; i < route->count; i++)
        if (route->transfers[i].adds)
            last_sum = route->transfers[i].round;
    for (size_t i = 0; i < route->wait_count; i++)
        if ((route->waits[i].last <= last_sum) == sums)
            marks[route->waits[i].node].waits = true;
}

static void print_node(FILE *out, bool is_root, bool waits)
{
    fputs(is_root ? ROOT_MARK : NODE_MARK, out);
    if (waits)
        fputs(is_root ? "<path class='buffer' d='M-12-12h24v24h-24z'/>" : BUFFER_MARK, out);
    fputs("</g>\n", out);
}

static roundel_status print_panel(FILE *out, const roundel_scene *scene, bool sums,
                                  roundel_point origin, roundel_error *error)
{
    const roundel_fabric *fabric = scene->schedule->fabric;
    mark *marks;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(marks, fabric->nodes, error));
    fprintf(out, "<g transform='translate(%.0f %.0f)'>\n", origin.x, origin.y);
    if (scene->schedule->outline.collective == ROUNDEL_ALLREDUCE)
        fprintf(out, "<text class='stage' x='%.0f' y='-6'>%s</text>\n", scene->layout.size.x / 2,
                sums ? "First the sum is collected" : "Then it is spread");
    roundel_sketch_ground(out, &scene->layout, true);
    print_arcs(out, scene, sums, marks);
    mark_waits(&scene->route, sums, marks);
    for (uint32_t node = 0; node < fabric->nodes; node++) {
        char attributes[64] = "class='node root'";
        if (node != scene->packet)
            snprintf(attributes, sizeof attributes, "class='node' color='#%06x'",
                     roundel_svg_round_color(marks[node].round, scene->report.rounds));
        roundel_sketch_node(out, &scene->layout, node, attributes);
        print_node(out, node == scene->packet, marks[node].waits);
    }
    roundel_sketch_names(out, &scene->layout);
    fputs("</g>\n", out);
    free(marks);
    return ROUNDEL_OK;
}

static void print_color_bar(roundel_key *key, uint32_t rounds)
{
    enum {
        LEFT = 54,
        WIDTH = 120,
        MOST_STEPS = 30
    };
    const uint32_t steps = ROUNDEL_MIN(rounds, MOST_STEPS);
    fprintf(
        key->out,
        "<g transform='translate(0 %.0f)' shape-rendering='crispEdges'><text y='4'>round 1</text>",
        key->at.y);
    for (uint32_t i = 0; i < steps; i++)
        fprintf(key->out, "<path d='M%u-4H%uv8H%uz' fill='#%06x'/>", LEFT + i * WIDTH / steps,
                LEFT + WIDTH, LEFT + i * WIDTH / steps, roundel_svg_round_color(i + 1, steps));
    fprintf(key->out, "<text x='%d' y='4'>%u</text></g>\n", LEFT + WIDTH + 7, rounds);
    key->at.x += LEFT + WIDTH + 54;
}

void roundel_draw_tree_key(roundel_key key, const roundel_scene *scene, const char *root)
{
    if (scene->report.rounds > 0)
        print_color_bar(&key, scene->report.rounds);
    roundel_key_add(&key, "node root", ROOT_MARK, root);
    if (scene->report.buffers > 0)
        roundel_key_add(&key, "node sample", NODE_MARK BUFFER_MARK, "waits in a buffer");
    if (scene->schedule->outline.parts > 1)
        roundel_key_add(&key, "arc part sample", "<path d='M-9 0H9M4-4 9 0 4 4'/>", "a part");
    if (scene->layout.layers > 1)
        roundel_key_add(&key, "arc sample", "<path d='M-5 5 5-5M-1-5H5V1'/>", "next layer");
    if (scene->schedule->fabric->down)
        roundel_key_add(&key, "down", "<path d='M-4-4 4 4M4-4-4 4'/>", "down");
}

static void print_footer(FILE *out, const roundel_scene *scene, roundel_point size)
{
    char root[ROUNDEL_NAME_SIZE + 32];
    snprintf(root, sizeof root, "%s %s",
             scene->schedule->outline.collective == ROUNDEL_ALLGATHER ? "sent by" : "summed at",
             roundel_fabric_node_name(scene->schedule->fabric, scene->packet).text);
    fprintf(out, "<g transform='translate(%d %.0f)'>\n", ROUNDEL_SVG_MARGIN, size.y - FOOTER);
    roundel_draw_tree_key((roundel_key){out, size.x - ROUNDEL_SVG_MARGIN, {0, 18}}, scene, root);
    fputs("</g>\n</svg>\n", out);
}

roundel_status roundel_draw_tree(FILE *out, roundel_scene *scene, roundel_error *error)
{
    ROUNDEL_TRY(roundel_route_follow(&scene->route, scene->packet, error));
    const roundel_collective collective = scene->schedule->outline.collective;
    const roundel_point panel = scene->layout.size;

    /* An all-reduce has a second panel, this far from the first. */
    roundel_point next = {0, 0};
    double top = ROUNDEL_SVG_HEADER;
    if (collective == ROUNDEL_ALLREDUCE) {
        next = panel.x < 1.5 * panel.y ? (roundel_point){panel.x, 0}
                                       : (roundel_point){0, panel.y + 2 * CAPTION_HEIGHT};
        top += 2 * CAPTION_HEIGHT;
    }
    const roundel_point body = roundel_point_plus(panel, 1, next);
    const roundel_point size = {fmax(body.x + 40, ROUNDEL_SVG_LEAST_WIDTH), top + body.y + FOOTER};
    const roundel_point origin = {round((size.x - body.x) / 2), top};

    roundel_svg_begin(out, size, &scene->heading);
    ROUNDEL_TRY(print_panel(out, scene, collective != ROUNDEL_ALLGATHER, origin, error));
    if (collective == ROUNDEL_ALLREDUCE)
        ROUNDEL_TRY(print_panel(out, scene, false, roundel_point_plus(origin, 1, next), error));
    print_footer(out, scene, size);
    return ROUNDEL_OK;
}
