#include "election/referee.h"

#include "base/arithmetic.h"
#include "base/array.h"
#include "election/network.h"
#include "support/test.h"

enum {
    NIL = -1
};

/* The variables of Figure 1, by the node's id. */
typedef struct {
    bool awake, standing;
    int64_t age, unused, expected, sent, received;
    int64_t owner_age, owner_id, best_link;
    int64_t owes;        /* the acknowledgement of this round */
    uint8_t *ports_used; /* a bit for each node */
} processor;

typedef struct {
    const roundel_simulator *simulator;
    uint64_t growth, round;
    uint32_t count, clock;
    bool started;
    processor *nodes;
    roundel_outcome counted;
} referee;

static int64_t power(uint64_t base, int64_t exponent)
{
    uint64_t result = 1;
    while (exponent-- > 0)
        result = roundel_capped_mul(result, base);
    return (int64_t)ROUNDEL_MIN(result, INT64_MAX);
}

static void begin_round(const referee *self, processor *node)
{
    node->owes = node->best_link;
    node->best_link = NIL;
    node->owner_age++;
    if (node->standing && ++node->age % 2 == 0) {
        node->expected = ROUNDEL_MIN(power(self->growth, node->age / 2), node->unused);
        node->sent = node->received = 0;
    }
}

static void end_round(const processor *node)
{
    assert_int_equal(node->owes, NIL);
    if (!node->standing)
        return;
    assert_true(node->expected > 0);
    assert_int_equal(node->age % 2 == 0 ? node->sent : node->received, node->expected);
}

/* Fact 1: the figure's owner-age rises in every round, and the real one equals it. The elector that
 * `event` is about has already moved on to the new round. */
static void check_owner_age(const referee *self, uint32_t index, const roundel_event *event)
{
    const uint64_t id = self->simulator->wakeups[index].id;
    if (self->nodes[id].awake && id != event->peer)
        assert_int_equal(self->clock - self->simulator->electors[index].owner_born,
                         self->nodes[id].owner_age);
}

static void next_round(referee *self, const roundel_event *event)
{
    for (uint32_t i = 0; i < self->count; i++)
        check_owner_age(self, i, event);
    for (uint32_t i = 0; i < self->count; i++) {
        if (self->nodes[i].awake) {
            end_round(&self->nodes[i]);
            begin_round(self, &self->nodes[i]);
        }
    }
    self->round++;
    self->clock++;
}

static void wake(const referee *self, processor *node, bool stands)
{
    *node = (processor){.awake = true,
                        .standing = stands,
                        .age = -1,
                        .unused = self->count,
                        .owner_age = -1,
                        .owner_id = NIL,
                        .best_link = NIL};
    if (stands)
        node->ports_used = calloc(self->count / 8 + 1, 1);
    begin_round(self, node);
}

static void check_claim(referee *self, const roundel_event *event)
{
    processor *from = &self->nodes[event->node], *to = &self->nodes[event->peer];
    assert_true(from->standing && from->age == event->age && from->age % 2 == 0);
    const uint8_t bit = (uint8_t)(1U << event->peer % 8);
    assert_false(from->ports_used[event->peer / 8] & bit);
    from->ports_used[event->peer / 8] |= bit;
    from->unused--;
    self->counted.phases[event->age / 2].candidates += from->sent++ == 0;
    self->counted.phases[event->age / 2].claims++;

    if (!to->awake)
        wake(self, to, false);
    const int64_t id = (int64_t)event->node;
    const bool larger = from->age != to->owner_age ? from->age > to->owner_age : id > to->owner_id;
    assert_true(larger == (event->kind == ROUNDEL_EVENT_CLAIM_ACCEPTED));
    if (larger) {
        to->owner_age = from->age;
        to->owner_id = to->best_link = id;
    }
}

static void check_event(void *context, const roundel_event *event)
{
    referee *self = context;
    if (!self->started)
        self->round = event->round;
    self->started = true;
    while (self->round < event->round)
        next_round(self, event);

    processor *node = &self->nodes[event->node];
    switch (event->kind) {
    case ROUNDEL_EVENT_WAKE:
        assert_false(node->awake);
        wake(self, node, true);
        break;
    case ROUNDEL_EVENT_CLAIM_ACCEPTED:
    case ROUNDEL_EVENT_CLAIM_IGNORED:
        check_claim(self, event);
        break;
    case ROUNDEL_EVENT_ACKNOWLEDGEMENT:
        assert_int_equal(node->owes, event->peer);
        node->owes = NIL;
        self->nodes[event->peer].received++;
        self->counted.phases[event->age / 2].acknowledgements++;
        break;
    case ROUNDEL_EVENT_ELIMINATED:
        assert_true(node->standing && node->age % 2 == 1 && node->received < node->expected);
        node->standing = false;
        break;
    case ROUNDEL_EVENT_ELECTED:
        assert_true(node->standing && node->age % 2 == 0 && node->unused == 0);
        node->standing = false;
        self->counted.phases[node->age / 2].candidates++;
        self->counted.leader = event->node;
        break;
    default:
        fail_msg("a fault in a run without faults");
    }
}

roundel_outcome referee_run(roundel_simulator *simulator, const roundel_scenario *scenario)
{
    roundel_error error;
    referee self = {.simulator = simulator, .growth = scenario->growth, .count = simulator->nodes};
    assert_ok(ROUNDEL_ALLOCATE(self.nodes, self.count, &error));
    const roundel_observer observer = {.event = check_event, .context = &self};
    roundel_outcome outcome;
    assert_ok(roundel_simulator_run(simulator, scenario, &observer, &outcome, &error));

    assert_int_equal(outcome.leader, self.counted.leader);
    assert_int_equal(outcome.first_round + outcome.rounds, self.round);
    assert_memory_equal(outcome.phases, self.counted.phases, sizeof outcome.phases);
    for (uint32_t i = 0; i < self.count; i++) {
        assert_false(self.nodes[i].standing);
        assert_int_equal(self.nodes[i].owner_id, outcome.leader);
        free(self.nodes[i].ports_used);
    }
    free(self.nodes);
    return outcome;
}
