#include "draw/route.h"

#include "base/array.h"
#include "schedule/cursor.h"

#include <string.h>

#define ABSENT UINT32_MAX

/* One pass of a counting sort: it counts while `stored` is NULL, and then files the transfers. */
static void sort_pass(roundel_link_route *route, uint32_t only)
{
    const roundel_schedule *schedule = route->schedule;
    roundel_cursor cursor;
    for (roundel_cursor_start(&cursor, schedule); cursor.round < schedule->outline.rounds;) {
        const roundel_transfer *transfer;
        for (size_t left = roundel_cursor_next(&cursor, &transfer); left > 0; left--, transfer++) {
            const uint32_t class = transfer->packet / schedule->copies;
            if (only != ROUNDEL_NO_NODE && class != only / schedule->copies)
                continue;
            if (route->stored)
                route->stored[route->first[class + 1]++] = *transfer;
            else
                route->first[class + 2]++;
        }
    }
}

roundel_status roundel_route_create(const roundel_schedule *schedule, uint32_t only,
                                    roundel_link_route *route, roundel_error *error)
{
    *route = (roundel_link_route){.schedule = schedule};
    const uint32_t nodes = schedule->fabric->nodes, classes = nodes / schedule->copies;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(route->since, (size_t)nodes * schedule->outline.parts, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(route->first, classes + 2U, error));
    sort_pass(route, only);
    for (uint32_t i = 1; i < classes + 2; i++)
        route->first[i] += route->first[i - 1];
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(route->stored, route->first[classes + 1], error));
    sort_pass(route, only);
    return ROUNDEL_OK;
}

void roundel_route_free(roundel_link_route *route)
{
    free(route->transfers);
    free(route->waits);
    free(route->stored);
    free(route->first);
    free(route->since);
}

/* Notes that a part is still at a node in round `last`. A node's own share of a sum takes no
 * buffer. */
static roundel_status stay(roundel_link_route *route, uint32_t node, unsigned part, uint32_t last,
                           roundel_error *error)
{
    uint32_t *since = &route->since[(size_t)node * route->schedule->outline.parts + part];
    if (*since == ABSENT || *since >= last)
        return ROUNDEL_OK;
    ROUNDEL_TRY(ROUNDEL_RESERVE(route->waits, route->wait_capacity, route->wait_count + 1, error));
    route->waits[route->wait_count++] = (roundel_wait){node, *since + 1, last};
    *since = last;
    return ROUNDEL_OK;
}

static roundel_status note_waits(roundel_link_route *route, const roundel_transfer *transfer,
                                 roundel_error *error)
{
    for (unsigned i = 0; i < transfer->part_count; i++) {
        const unsigned part = transfer->first_part + i;
        ROUNDEL_TRY(stay(route, transfer->src, part, transfer->round - 1, error));
        if (transfer->adds)
            ROUNDEL_TRY(stay(route, transfer->dst, part, transfer->round, error));
        route->since[(size_t)transfer->dst * route->schedule->outline.parts + part] =
            transfer->round;
    }
    return ROUNDEL_OK;
}

roundel_status roundel_route_follow(roundel_link_route *route, uint32_t packet,
                                    roundel_error *error)
{
    const roundel_schedule *schedule = route->schedule;
    const size_t parts = schedule->outline.parts;
    memset(route->since, 0xFF, schedule->fabric->nodes * parts * sizeof *route->since);
    if (schedule->outline.collective == ROUNDEL_ALLGATHER)
        memset(&route->since[packet * parts], 0, parts * sizeof *route->since);

    const size_t *first = &route->first[packet / schedule->copies];
    route->count = first[1] - first[0];
    route->wait_count = 0;
    ROUNDEL_TRY(ROUNDEL_RESERVE(route->transfers, route->capacity, route->count, error));
    for (size_t i = 0; i < route->count; i++) {
        const roundel_transfer stored = route->stored[first[0] + i];
        route->transfers[i] = roundel_schedule_translate(schedule, stored, stored.packet, packet);
        ROUNDEL_TRY(note_waits(route, &route->transfers[i], error));
    }
    return ROUNDEL_OK;
}
