/* Runs a fabric of routers that know only their places, and no packet numbers. */
#include "base/array.h"
#include "base/random.h"
#include "support/planned.h"

#include <roundel/steps.h>
#include <stdio.h>

enum {
    NODES = 150,
    PLACES = 64
};

typedef struct {
    roundel_steps *steps;
    roundel_step step;
    uint32_t places[PLACES], coming[PLACES];
    unsigned seen;
} router;

static roundel_error error;
static router routers[NODES];

static uint32_t read_place(uint32_t node, uint32_t place)
{
    assert_true(place == ROUNDEL_OWN ? routers[node].step.round == 1 : place < PLACES);
    return place == ROUNDEL_OWN ? node : routers[node].places[place];
}

/* The sender's move that goes with a receiver's. */
static const roundel_move *matching_send(const roundel_move *receive)
{
    const roundel_step *step = &routers[receive->transfer.src].step;
    size_t i = 0;
    while (i < step->send_count && step->sends[i].port != receive->transfer.port)
        i++;
    assert_true(i < step->send_count);
    return &step->sends[i];
}

static void route(const roundel_fabric *fabric, uint32_t node)
{
    router *self = &routers[node];
    const unsigned ports = roundel_fabric_ports(fabric, node);
    memset(self->coming, 0xff, ports * sizeof *self->coming);
    for (size_t i = 0; i < self->step.receive_count; i++) {
        const roundel_move *receive = &self->step.receives[i];
        const uint32_t src = roundel_fabric_neighbor(fabric, node, receive->port);
        assert_int_equal(src, receive->transfer.src);
        self->coming[receive->port] = read_place(src, matching_send(receive)->place);
        assert_int_equal(self->coming[receive->port], receive->transfer.packet);
        self->seen++;
    }
    for (size_t i = 0; i < self->step.keep_count; i++) {
        const roundel_keep *keep = &self->step.keeps[i];
        assert_true(ports + keep->slot < PLACES);
        self->coming[ports + keep->slot] = read_place(node, keep->place);
    }
}

static void check_routers(const char *fabric, const char *down)
{
    const planned plan = plan_verified(fabric, down, ROUNDEL_ALLGATHER, ROUNDEL_MINIMIZE_BUFFERS);
    const uint32_t nodes = roundel_fabric_nodes(plan.fabric);
    memset(routers, 0, sizeof routers);
    for (uint32_t node = 0; node < nodes; node++)
        assert_ok(roundel_steps_create(plan.schedule, node, &routers[node].steps, &error));
    for (uint32_t round = 1; round <= plan.report.rounds; round++) {
        for (uint32_t node = 0; node < nodes; node++)
            assert_ok(roundel_steps_next(routers[node].steps, &routers[node].step, &error));
        for (uint32_t node = 0; node < nodes; node++)
            route(plan.fabric, node);
        for (uint32_t node = 0; node < nodes; node++)
            memcpy(routers[node].places, routers[node].coming, sizeof routers[node].places);
    }
    uint32_t slots = 0;
    for (uint32_t node = 0; node < nodes; node++) {
        assert_int_equal(routers[node].seen, nodes - 1);
        if (roundel_steps_slots(routers[node].steps) > slots)
            slots = roundel_steps_slots(routers[node].steps);
        roundel_steps_free(routers[node].steps);
    }
    assert_int_equal(slots, plan_release(plan).buffers);
}

TEST(routers_deliver_with_exactly_the_verified_buffers)
{
    static const char *const kinds[] = {"torus:", "mesh:", "cylinder:"};
    for (unsigned shape = 0; shape < 3 * 100; shape++) {
        char fabric[32];
        sprintf(fabric, "%s%ux%u", kinds[shape / 100], shape % 10 + 1, shape / 10 % 10 + 1);
        check_routers(fabric, NULL);
    }
    static const char *const others[] = {"14x10",   "4x4x4", "3x5x7",
                                         "2x3x2x4", "4x1x5", "mesh:3x3x3"};
    for (size_t i = 0; i < ROUNDEL_LENGTH(others); i++)
        check_routers(others[i], NULL);
    check_routers("6x7", "3,10-11,20:0");
}

/* A digest of all that the steps say. */
static uint64_t walk(roundel_steps *steps, uint32_t rounds)
{
    uint64_t digest = 0;
    for (roundel_step step = {0}; step.round < rounds;) {
        assert_ok(roundel_steps_next(steps, &step, &error));
        for (size_t i = 0; i < step.send_count; i++)
            digest = roundel_mix(digest + step.sends[i].transfer.packet) + step.sends[i].place;
        digest = roundel_mix(digest + step.receive_count) + step.keep_count;
    }
    return digest;
}

TEST(a_restart_or_a_rewind_gives_the_same_steps_as_a_fresh_start)
{
    static const char *const fabrics[] = {"6x6", "mesh:5x5", "cylinder:4x5"};
    for (size_t i = 0; i < ROUNDEL_LENGTH(fabrics); i++) {
        const planned plan =
            plan_verified(fabrics[i], NULL, ROUNDEL_ALLGATHER, ROUNDEL_MINIMIZE_BUFFERS);
        roundel_steps *fresh, *reused;
        assert_ok(roundel_steps_create(plan.schedule, 0, &reused, &error));
        for (uint32_t node = 0; node < roundel_fabric_nodes(plan.fabric); node++) {
            assert_ok(roundel_steps_create(plan.schedule, node, &fresh, &error));
            const uint64_t digest = walk(fresh, plan.report.rounds);
            assert_ok(roundel_steps_restart(reused, node, &error));
            assert_int_equal(walk(reused, plan.report.rounds), digest);
            roundel_steps_rewind(reused);
            assert_int_equal(walk(reused, plan.report.rounds), digest);
            roundel_steps_free(fresh);
        }
        roundel_steps_free(reused);
        plan_release(plan);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routers_deliver_with_exactly_the_verified_buffers),
        cmocka_unit_test(a_restart_or_a_rewind_gives_the_same_steps_as_a_fresh_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
