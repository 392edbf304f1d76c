/* One round of an election, with the nodes on a circle. */
#include "draw/film.h"

#include <inttypes.h>
#include <math.h>

enum {
    MOST_LABELLED = 64, /* nodes; with more, only the leader shows its id */
    MOST_ARROWED = 128,
    MOST_LAYERED = 512 /* with more, messages hide the bonds */
};

typedef struct {
    FILE *out;
    const roundel_film *film;
    const roundel_frame *frame;
    double radius;
    double dot; /* the radius of a node */
} ring;

static roundel_point position(const ring *self, uint32_t seat, double radius)
{
    const double angle = 2 * M_PI * (seat + 1) / self->film->nodes; /* the top id at the top */
    return (roundel_point){radius * sin(angle), -radius * cos(angle)};
}

/* A chord bows toward the centre. A node's chord to itself is a small loop. */
static void print_chord(const ring *self, uint32_t from_seat, uint32_t to_seat, bool arrowed)
{
    const double radius = self->radius - self->dot - 2;
    const roundel_point from = position(self, from_seat, radius),
                        to = position(self, to_seat, radius);
    if (from_seat == to_seat) {
        const roundel_point inner = position(self, to_seat, radius - 2.4 * self->dot);
        fprintf(self->out, "M%.1f %.1fA1 1 0 0 0 %.1f %.1fA1 1 0 0 0 %.1f %.1f", to.x, to.y,
                inner.x, inner.y, to.x, to.y);
        return;
    }
    const roundel_point via = {0.3 * (from.x + to.x), 0.3 * (from.y + to.y)};
    fprintf(self->out, "M%.1f %.1fQ%.0f %.0f %.1f %.1f", from.x, from.y, via.x, via.y, to.x, to.y);
    if (!arrowed)
        return;
    const double length = hypot(via.x - to.x, via.y - to.y);
    const roundel_point back = {6 * (via.x - to.x) / length, 6 * (via.y - to.y) / length};
    fprintf(self->out, "m%.1f %.1fL%.1f %.1fl%.1f %.1f", back.x + back.y / 2, back.y - back.x / 2,
            to.x, to.y, back.x - back.y / 2, back.y + back.x / 2);
}

/* Colours go from the last to the first, so that the leader's lies on top. */
static void print_bonds(const ring *self, const char *kind)
{
    for (unsigned color = ROUNDEL_NO_OWNER; color-- > 0;) {
        fprintf(self->out, "<path class='%s c%u' d='", kind, color);
        for (uint32_t seat = 0; seat < self->film->nodes; seat++)
            if (roundel_film_owner_color(self->film, self->frame, seat) == color)
                print_chord(self, self->frame->seats[seat].owner, seat, false);
        fputs("'/>\n", self->out);
    }
}

/* Messages that count take the colour of their elector's owner. The others come after those. */
enum {
    IGNORED = ROUNDEL_COLORS,
    LOST,
    MESSAGE_STYLES
};

static unsigned style_of(const ring *self, const roundel_film_message *message)
{
    if (message->kind == ROUNDEL_EVENT_CLAIM_ACCEPTED)
        return self->film->colors[message->from];
    if (message->kind == ROUNDEL_EVENT_ACKNOWLEDGEMENT)
        return self->frame->seats[message->to].role == ROUNDEL_STANDS
                   ? self->film->colors[message->to]
                   : ROUNDEL_FALLEN_OWNER;
    return message->kind == ROUNDEL_EVENT_CLAIM_IGNORED ? IGNORED : LOST;
}

static void print_messages(const ring *self)
{
    const roundel_film_message *messages = &self->film->messages[self->frame->first_message];
    for (unsigned style = MESSAGE_STYLES; style-- > 0;) {
        if (style >= IGNORED)
            fprintf(self->out, "<path class='message %s' d='", style == LOST ? "lost" : "ignored");
        else
            fprintf(self->out, "<path class='message c%u' d='", style);
        for (size_t i = 0; i < self->frame->message_count; i++)
            if (style_of(self, &messages[i]) == style)
                print_chord(self, messages[i].from, messages[i].to,
                            style < IGNORED && self->film->nodes <= MOST_ARROWED);
        fputs("'/>\n", self->out);
    }
}

static void print_elector(const ring *self, uint32_t seat, bool detailed)
{
    const roundel_point at = position(self, seat, self->radius);
    fprintf(self->out, "<circle class='seat c%u' cx='%.1f' cy='%.1f' r='%.1f'>",
            roundel_film_owner_color(self->film, self->frame, seat), at.x, at.y, self->dot);
    const uint16_t owner = self->frame->seats[seat].owner;
    if (detailed && owner != ROUNDEL_NO_SEAT)
        fprintf(self->out, "<title>%" PRIu64 " is owned by %" PRIu64 "</title>",
                self->film->ids[seat], self->film->ids[owner]);
    fputs("</circle>\n", self->out);
}

/* A candidate is a mark just outside its node. */
static void print_candidate(const ring *self, uint32_t seat)
{
    const roundel_film_role role = self->frame->seats[seat].role;
    const unsigned color = self->film->colors[seat];
    const double size = color < ROUNDEL_OWN_COLORS || role == ROUNDEL_CRASHED
                            ? fmax(self->dot, self->radius / 40 + 2)
                            : fmax(self->dot, 1.5);
    const roundel_point at = position(self, seat, self->radius + self->dot + 2 + size);
    if (role == ROUNDEL_BYSTANDER)
        return;
    fprintf(
        self->out,
        "<use href='#%s' class='c%u' transform='translate(%.1f %.1f) rotate(%.0f) scale(%.2f)'/>\n",
        role == ROUNDEL_STANDS  ? "stands"
        : role == ROUNDEL_LEADS ? "leads"
        : role == ROUNDEL_FALLS ? "falls"
                                : "crashed",
        color, at.x, at.y, 360.0 * (seat + 1) / self->film->nodes, size / 10);
}

/* A long id is cut to its last digits; the node's title has it whole. */
static void print_id(const ring *self, uint32_t seat)
{
    const double clearance = self->frame->seats[seat].role == ROUNDEL_LEADS ? 44 : 34;
    const roundel_point at = position(self, seat, self->radius + self->dot + clearance);
    const uint64_t id = self->film->ids[seat];
    fprintf(self->out, "<text class='id' x='%.0f' y='%.0f'>", at.x, at.y + 4);
    if (id < 10000)
        fprintf(self->out, "%" PRIu64 "</text>\n", id);
    else
        fprintf(self->out, "…%03" PRIu64 "</text>\n", id % 1000);
}

void roundel_draw_ring(FILE *out, const roundel_film *film, const roundel_frame *frame,
                       double radius, bool detailed)
{
    const double room = 2 * M_PI * radius / film->nodes;
    const ring self = {out, film, frame, radius,
                       fmax(radius / 100, fmin(0.33 * room, radius / 30 + 3))};
    fprintf(out, "<circle class='wire' r='%.0f'/>\n", radius);
    fprintf(out, "<g stroke-width='%.2f'>\n", fmax(0.3, fmin(room / 9, detailed ? 1.6 : 1.1)));
    const bool shows_messages = detailed && frame->message_count > 0;
    if (!shows_messages || film->nodes <= MOST_LAYERED)
        print_bonds(&self, shows_messages ? "bond quiet" : "bond");
    if (shows_messages)
        print_messages(&self);
    fputs("</g>\n", out);
    for (uint32_t seat = 0; seat < film->nodes; seat++) {
        print_elector(&self, seat, detailed);
        print_candidate(&self, seat);
        const roundel_film_role role = frame->seats[seat].role;
        if (detailed && (film->nodes <= MOST_LABELLED || role == ROUNDEL_LEADS))
            print_id(&self, seat);
    }
}
