#include "draw/scene.h"

#include "base/error.h"
#include "base/number.h"
#include "draw/draw.h"

roundel_status roundel_draw_check(const roundel_fabric *fabric, roundel_medium medium,
                                  roundel_error *error)
{
    ROUNDEL_TRY(
        roundel_draw_limit(fabric->places, "nodes", ROUNDEL_DRAW_MOST_NODES, "a picture", error));
    if (fabric->shape == ROUNDEL_GRAPH)
        ROUNDEL_TRY(roundel_draw_limit(fabric->places, "nodes", ROUNDEL_DRAW_MOST_GRAPH_NODES,
                                       "a picture of a graph", error));
    if (medium == ROUNDEL_HTML)
        ROUNDEL_TRY(roundel_draw_limit(fabric->places, "nodes", ROUNDEL_PAGE_MOST_NODES,
                                       "a page; an .svg takes more", error));
    return roundel_draw_limit(fabric->link_count / 2, "links", ROUNDEL_DRAW_MOST_LINKS, "a picture",
                              error);
}

static roundel_heading heading_of(const roundel_schedule *schedule, const roundel_report *report)
{
    static const char *const collectives[] = {
        [ROUNDEL_ALLGATHER] = "All-gather",
        [ROUNDEL_REDUCE_SCATTER] = "Reduce-scatter",
        [ROUNDEL_ALLREDUCE] = "All-reduce",
    };
    const roundel_fabric *fabric = schedule->fabric;
    char bound[64] = "the fewest possible", buffers[64] = "no buffers", parts[64] = "";
    if (report->rounds > report->bound)
        snprintf(bound, sizeof bound, "against a lower bound of %u", report->bound);
    if (report->buffers > 0)
        snprintf(buffers, sizeof buffers, "%u buffer%s a node", report->buffers,
                 roundel_plural(report->buffers));
    if (schedule->outline.parts > 1)
        snprintf(parts, sizeof parts, "  ·  packets in %u parts", schedule->outline.parts);

    roundel_heading heading;
    snprintf(heading.title, sizeof heading.title, "%s on %s%s",
             collectives[schedule->outline.collective],
             fabric->shape == ROUNDEL_GRAPH ? "a graph" : fabric->name,
             fabric->down ? ", with failures" : "");
    snprintf(heading.subtitle, sizeof heading.subtitle, "%u node%s  ·  %u round%s, %s  ·  %s%s",
             fabric->nodes, roundel_plural(fabric->nodes), report->rounds,
             roundel_plural(report->rounds), bound, buffers, parts);
    return heading;
}

static roundel_status prepare(roundel_scene *scene, roundel_medium medium, roundel_error *error)
{
    const roundel_schedule *schedule = scene->schedule;
    const bool is_page = medium == ROUNDEL_HTML;
    ROUNDEL_TRY(roundel_draw_check(schedule->fabric, medium, error));
    ROUNDEL_TRY(roundel_verify(schedule, &scene->report, error));
    if (is_page) {
        const char *page = "a page; an .svg takes more";
        ROUNDEL_TRY(roundel_draw_limit(scene->report.rounds, "rounds", ROUNDEL_PAGE_MOST_ROUNDS,
                                       page, error));
        ROUNDEL_TRY(roundel_draw_limit(scene->report.transfers, "transfers",
                                       ROUNDEL_PAGE_MOST_TRANSFERS, page, error));
    }
    scene->heading = heading_of(schedule, &scene->report);
    ROUNDEL_TRY(roundel_layout_create(schedule->fabric, &scene->layout, error));
    if (scene->packet == ROUNDEL_NO_NODE)
        scene->packet = roundel_layout_middle(&scene->layout);
    return roundel_route_create(schedule, is_page ? ROUNDEL_NO_NODE : scene->packet, &scene->route,
                                error);
}

roundel_status roundel_draw_schedule(FILE *out, roundel_medium medium,
                                     const roundel_schedule *schedule, uint32_t packet,
                                     roundel_error *error)
{
    roundel_scene scene = {.schedule = schedule, .packet = packet};
    roundel_status status = prepare(&scene, medium, error);
    if (status == ROUNDEL_OK)
        status =
            (medium == ROUNDEL_HTML ? roundel_draw_gossip : roundel_draw_tree)(out, &scene, error);
    roundel_route_free(&scene.route);
    roundel_layout_free(&scene.layout);
    return status;
}
