/* Laying out a graph so that distances on the page follow distances in links: stress is lowered by
 * stochastic gradient descent, after Zheng, Pawar and Goodman. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "base/random.h"
#include "draw/layout.h"

#include <math.h>
#include <string.h>

enum {
    EPOCHS = 24,
    LEAST_STEPS = 4000, /* an epoch */
    SPREADING_PASSES = 24
};

/* Counts links from `source` to every place, through those that are down too. A place with no path
 * to it keeps 0, and counts as far. */
static void measure_from(const roundel_layout *layout, uint32_t source, uint16_t *hops,
                         uint32_t *queue)
{
    queue[0] = source;
    for (uint32_t next = 0, queued = 1; next < queued; next++) {
        const uint32_t near = queue[next];
        for (uint32_t i = layout->first_port[near]; i < layout->first_port[near + 1]; i++) {
            const uint32_t far = roundel_layout_head(layout, layout->arcs[i]);
            if (far != source && hops[far] == 0) {
                hops[far] = (uint16_t)(hops[near] + 1);
                queue[queued++] = far;
            }
        }
    }
}

/* Moves two points by `share` of the way to being `wanted` apart. */
static void relax(roundel_point *a, roundel_point *b, double wanted, double share)
{
    const roundel_point apart = roundel_point_plus(*a, -1, *b);
    const double distance = sqrt(apart.x * apart.x + apart.y * apart.y) + 1e-9;
    const double pull = share * (distance - wanted) / (2 * distance);
    *a = roundel_point_plus(*a, -pull, apart);
    *b = roundel_point_plus(*b, pull, apart);
}

static void descend(roundel_point *at, uint32_t count, const uint16_t *hops)
{
    roundel_random random = {1};
    double farthest = 1;
    for (size_t i = 0; i < (size_t)count * count; i++)
        farthest = ROUNDEL_MAX(farthest, hops[i]);
    for (uint32_t i = 0; i < count; i++) {
        at[i].x = (double)roundel_random_below(&random, 1 << 20) / (1 << 20);
        at[i].y = (double)roundel_random_below(&random, 1 << 20) / (1 << 20);
    }

    const double first_rate = farthest * farthest, last_rate = 0.005;
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
        const double rate = first_rate * pow(last_rate / first_rate, epoch / (EPOCHS - 1.0));
        for (size_t step = 0; step < LEAST_STEPS + (size_t)count * count / 2; step++) {
            const uint64_t bits = roundel_random_next(&random);
            const size_t a = (bits >> 32) * count >> 32, b = (bits & UINT32_MAX) * count >> 32;
            const double wanted = hops[a * count + b] > 0 ? hops[a * count + b] : farthest;
            if (a != b)
                relax(&at[a], &at[b], wanted, ROUNDEL_MIN(1, rate / (wanted * wanted)));
        }
    }
}

/* Turns the points about their centre so that they are widest across, and scales them so that each
 * has about `room` by `room` to itself, and a link is no shorter than `room`. */
static void turn_and_scale(roundel_point *at, uint32_t count, double room)
{
    roundel_point centre = {0, 0};
    for (uint32_t i = 0; i < count; i++)
        centre = roundel_point_plus(centre, 1.0 / count, at[i]);
    double xx = 0, xy = 0, yy = 0;
    for (uint32_t i = 0; i < count; i++) {
        at[i] = roundel_point_plus(at[i], -1, centre);
        xx += at[i].x * at[i].x / count;
        xy += at[i].x * at[i].y / count;
        yy += at[i].y * at[i].y / count;
    }
    const double angle = atan2(2 * xy, xx - yy) / 2, disc = 2 * M_PI * (xx + yy);
    const double scale = room * fmax(1.25, sqrt(2 * count / disc));
    const double c = scale * cos(angle), s = scale * sin(angle);
    for (uint32_t i = 0; i < count; i++)
        at[i] = (roundel_point){c * at[i].x + s * at[i].y, c * at[i].y - s * at[i].x};
}

static void spread(roundel_point *at, uint32_t count, double room)
{
    for (int pass = 0; pass < SPREADING_PASSES; pass++) {
        for (uint32_t a = 0; a < count; a++) {
            for (uint32_t b = 0; b < a; b++) {
                const roundel_point apart = roundel_point_plus(at[a], -1, at[b]);
                if (apart.x * apart.x + apart.y * apart.y < room * room)
                    relax(&at[a], &at[b], room, 1);
            }
        }
    }
}

static void fit(roundel_layout *layout, roundel_point margin)
{
    roundel_point least = layout->at[0], most = layout->at[0];
    for (uint32_t i = 0; i < layout->fabric->places; i++) {
        least = (roundel_point){fmin(least.x, layout->at[i].x), fmin(least.y, layout->at[i].y)};
        most = (roundel_point){fmax(most.x, layout->at[i].x), fmax(most.y, layout->at[i].y)};
    }
    const roundel_point origin = roundel_point_plus(least, -1, margin);
    for (uint32_t i = 0; i < layout->fabric->places; i++)
        layout->at[i] = roundel_point_plus(layout->at[i], -1, origin);
    layout->size = roundel_point_plus(roundel_point_plus(most, -1, least), 2, margin);
}

roundel_status roundel_layout_graph(roundel_layout *layout, roundel_error *error)
{
    const uint32_t count = layout->fabric->places;
    uint16_t *hops = roundel_array_create((size_t)count * count, sizeof *hops);
    uint32_t *queue = roundel_array_create(count, sizeof *queue);
    const bool allocated = hops && queue;
    if (allocated) {
        size_t longest = 0;
        for (uint32_t place = 0; place < count; place++) {
            measure_from(layout, place, &hops[(size_t)place * count], queue);
            longest = ROUNDEL_MAX(longest, strlen(layout->fabric->names[place].text));
        }
        const double name_width = 7.0 * (double)ROUNDEL_MIN(longest, ROUNDEL_NAME_SHOWN + 1);
        const double room = fmax(layout->pitch, 0.8 * name_width);
        descend(layout->at, count, hops);
        turn_and_scale(layout->at, count, room);
        spread(layout->at, count, room);
        fit(layout, (roundel_point){name_width + 20, layout->pitch / 2});
    }
    free(hops);
    free(queue);
    return allocated ? ROUNDEL_OK : roundel_fail_memory(error);
}
