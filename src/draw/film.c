#include "draw/film.h"

#include "base/array.h"
#include "draw/draw.h"

#include <string.h>

typedef struct {
    uint64_t round;
    size_t frames, messages;
} census;

static bool is_message(roundel_event_kind kind)
{
    return kind >= ROUNDEL_EVENT_CLAIM_ACCEPTED && kind <= ROUNDEL_EVENT_ACKNOWLEDGEMENT_LOST;
}

static void count_event(void *context, const roundel_event *event)
{
    census *counts = context;
    counts->frames += event->round != counts->round;
    counts->round = event->round;
    counts->messages += is_message(event->kind);
}

static int compare_ids(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static uint16_t seat_of(const roundel_film *film, uint64_t id)
{
    const uint64_t *found = bsearch(&id, film->ids, film->nodes, sizeof id, compare_ids);
    return (uint16_t)(found - film->ids);
}

/* A new frame starts as the one before it ended. */
static roundel_frame *frame_of(roundel_film *film, uint64_t round)
{
    roundel_frame *frame = &film->frames[film->frame_count];
    const bool is_first = film->frame_count == 0;
    if (!is_first && frame[-1].round == round)
        return frame - 1;
    frame->round = round;
    frame->first_message = film->message_count;
    frame->seats = film->frames[0].seats + film->frame_count++ * film->nodes;
    for (uint32_t i = 0; i < film->nodes; i++) {
        frame->seats[i] = is_first ? (roundel_seat){.owner = ROUNDEL_NO_SEAT} : frame[-1].seats[i];
        if (frame->seats[i].role == ROUNDEL_FALLS)
            frame->seats[i].role = ROUNDEL_BYSTANDER;
    }
    return frame;
}

static void record_event(void *context, const roundel_event *event)
{
    static const uint8_t roles[] = {
        [ROUNDEL_EVENT_WAKE] = ROUNDEL_STANDS,
        [ROUNDEL_EVENT_ELIMINATED] = ROUNDEL_FALLS,
        [ROUNDEL_EVENT_ELECTED] = ROUNDEL_LEADS,
        [ROUNDEL_EVENT_CRASH] = ROUNDEL_CRASHED,
    };
    roundel_film *film = context;
    roundel_frame *frame = frame_of(film, event->round);
    const uint16_t node = seat_of(film, event->node), peer = seat_of(film, event->peer);
    frame->events[event->kind]++;
    if (is_message(event->kind)) {
        film->messages[film->message_count++] = (roundel_film_message){node, peer, event->kind};
        frame->message_count++;
    } else {
        frame->seats[node].role = roles[event->kind];
    }
    if (event->kind == ROUNDEL_EVENT_CLAIM_ACCEPTED)
        frame->seats[peer].owner = node;
    if (event->kind == ROUNDEL_EVENT_CRASH) {
        frame->seats[node].owner = ROUNDEL_NO_SEAT;
        film->has_crashes = true;
    }
}

static bool stands(roundel_seat seat)
{
    return seat.role == ROUNDEL_STANDS || seat.role == ROUNDEL_LEADS;
}

static void count_standing(roundel_film *film)
{
    for (size_t i = 0; i < film->frame_count; i++)
        for (uint32_t seat = 0; seat < film->nodes; seat++)
            film->frames[i].standing += stands(film->frames[i].seats[seat]);
}

static void choose_colors(roundel_film *film)
{
    uint32_t captures[ROUNDEL_FILM_MOST_NODES] = {0};
    for (size_t i = 0; i < film->message_count; i++)
        captures[film->messages[i].from] += film->messages[i].kind == ROUNDEL_EVENT_CLAIM_ACCEPTED;

    memset(film->colors, ROUNDEL_OTHER_OWNER, film->nodes);
    for (; film->colored_count < ROUNDEL_OWN_COLORS; film->colored_count++) {
        uint16_t best = 0;
        for (uint32_t seat = 0; seat < film->nodes; seat++)
            if (captures[seat] >= captures[best])
                best = (uint16_t)seat;
        if (captures[best] == 0)
            return;
        captures[best] = 0;
        film->colored[film->colored_count] = best;
        film->colors[best] = film->colored_count;
    }
}

unsigned roundel_film_owner_color(const roundel_film *film, const roundel_frame *frame,
                                  uint32_t seat)
{
    const uint16_t owner = frame->seats[seat].owner;
    if (owner == ROUNDEL_NO_SEAT)
        return ROUNDEL_NO_OWNER;
    return stands(frame->seats[owner]) ? film->colors[owner] : ROUNDEL_FALLEN_OWNER;
}

static roundel_status allocate(roundel_film *film, census counts, roundel_error *error)
{
    ROUNDEL_TRY(roundel_draw_limit(counts.messages, "messages", ROUNDEL_FILM_MOST_MESSAGES,
                                   "a picture of an election", error));
    ROUNDEL_TRY(roundel_draw_limit(counts.frames, "busy rounds", ROUNDEL_FILM_MOST_FRAMES,
                                   "a picture of an election", error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(film->ids, film->nodes, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(film->colors, film->nodes, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(film->messages, counts.messages, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(film->frames, counts.frames, error));
    return ROUNDEL_ALLOCATE(film->frames[0].seats, counts.frames * film->nodes, error);
}

/* The election runs twice: to learn its size, and to be recorded. */
roundel_status roundel_film_record(roundel_simulator *simulator, const roundel_scenario *scenario,
                                   roundel_film *film, roundel_error *error)
{
    *film = (roundel_film){.nodes = roundel_simulator_nodes(simulator)};
    ROUNDEL_TRY(roundel_draw_limit(film->nodes, "nodes", ROUNDEL_FILM_MOST_NODES,
                                   "a picture of an election", error));
    census counts = {.round = ROUNDEL_NEVER};
    const roundel_observer counter = {.event = count_event, .context = &counts};
    ROUNDEL_TRY(roundel_simulator_run(simulator, scenario, &counter, &film->outcome, error));
    ROUNDEL_TRY(allocate(film, counts, error));

    for (uint32_t i = 0; i < film->nodes; i++)
        film->ids[i] = roundel_simulator_wakeups(simulator)[i].id;
    qsort(film->ids, film->nodes, sizeof *film->ids, compare_ids);
    const roundel_observer recorder = {.event = record_event, .context = film};
    ROUNDEL_TRY(roundel_simulator_run(simulator, scenario, &recorder, &film->outcome, error));
    count_standing(film);
    choose_colors(film);
    return ROUNDEL_OK;
}

void roundel_film_free(roundel_film *film)
{
    if (film->frames)
        free(film->frames[0].seats);
    free(film->frames);
    free(film->messages);
    free(film->colors);
    free(film->ids);
}
