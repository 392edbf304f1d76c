/* The planner for any connected fabric, and what all planners of fewest rounds have in common. */
#include "base/array.h"
#include "base/random.h"
#include "support/planned.h"
#include "support/scratch.h"

static bool long_run;

static roundel_report plan_report(const char *fabric, const char *down)
{
    return plan_release(plan_verified(fabric, down, ROUNDEL_ALLGATHER, ROUNDEL_MINIMIZE_BUFFERS));
}

typedef struct {
    char text[1 << 16];
    size_t length;
} graph;

static void add_link(graph *g, unsigned a, unsigned b)
{
    g->length += (size_t)snprintf(g->text + g->length, sizeof g->text - g->length, "%s%u,%u\n",
                                  g->length ? "" : "a,b\n", a < b ? a : b, a < b ? b : a);
    assert_true(g->length < sizeof g->text);
}

static roundel_report plan_graph(const graph *g)
{
    return plan_report(scratch_file("graph:", g->text), NULL);
}

/* A random tree and `extra` more links, some of them parallel. */
static roundel_report plan_random_graph(roundel_random *random, unsigned nodes, unsigned extra)
{
    graph g = {0};
    for (unsigned i = 1; i < nodes + extra; i++) {
        const unsigned a = i < nodes ? i : 1 + (unsigned)roundel_random_below(random, nodes - 1);
        add_link(&g, a, (unsigned)roundel_random_below(random, a));
    }
    return plan_graph(&g);
}

/* A leaf needs N - 1 rounds, and no graph needs more than a tree. */
TEST(random_graphs_take_no_longer_than_a_tree)
{
    roundel_random random = {1};
    for (int trial = 0; trial < (long_run ? 20000 : 200); trial++) {
        const unsigned nodes = 2 + (unsigned)roundel_random_below(&random, 40);
        const unsigned extra = trial % 4 ? (unsigned)roundel_random_below(&random, 6 * nodes) : 0;
        const roundel_report report = plan_random_graph(&random, nodes, extra);
        assert_in_range(report.rounds, extra ? report.bound : nodes - 1, nodes - 1);
    }
}

/* In its second round each node must match its 12 links to 11 packets that all of them offer. */
TEST(complete_and_bipartite_graphs_meet_the_bound)
{
    graph complete = {0}, bipartite = {0};
    for (unsigned a = 0; a < 24; a++)
        for (unsigned b = 0; b < a; b++) {
            add_link(&complete, a, b);
            if (a >= 12 && b < 12)
                add_link(&bipartite, a, b);
        }
    assert_int_equal(plan_graph(&complete).rounds, 1);
    assert_int_equal(plan_graph(&bipartite).rounds, 2);
}

TEST(tori_with_ten_links_down_are_within_a_round_of_the_bound)
{
    const unsigned side = long_run ? 32 : 16;
    char fabric[32];
    snprintf(fabric, sizeof fabric, "%ux%u", side, side);
    roundel_random random = {1};
    for (int trial = 0; trial < (long_run ? 50 : 5); trial++) {
        char down[256] = "";
        for (unsigned i = 0, share = side * side / 10; i < 10; i++)
            snprintf(down + strlen(down), sizeof down - strlen(down), "%s%u:%u", i ? "," : "",
                     i * share + (unsigned)roundel_random_below(&random, share),
                     2 * (unsigned)roundel_random_below(&random, 2));
        const roundel_report report = plan_report(fabric, down);
        assert_in_range(report.rounds, report.bound, report.bound + 1);
    }
}

TEST(grids_with_no_construction_of_their_own_meet_the_bound)
{
    assert_int_equal(plan_report("mesh:4x4x4", NULL).rounds, 21);
    assert_int_equal(plan_report("cylinder:4x4x8", NULL).rounds, 32);
    assert_int_equal(plan_report("mesh:3x3x30", NULL).rounds, 90); /* oldest first takes 111 */
    assert_int_equal(plan_report("torus:4x4x4", "21").rounds, 13);
    if (long_run)
        assert_int_equal(plan_report("mesh:16x16x16", NULL).rounds, 1365);
}

static const char *const one_of_each[] = {"mesh:5x7", "cylinder:5x7", "torus:6x7x8", "mesh:4x4x4"};

typedef struct {
    unsigned reports;
    uint64_t done;
} watcher;

static void watch(void *context, uint64_t done, uint64_t total)
{
    watcher *w = context;
    assert_in_range(done, w->done, total);
    w->done = done;
    w->reports++;
}

TEST(every_planner_reports_its_progress)
{
    for (size_t i = 0; i < ROUNDEL_LENGTH(one_of_each); i++) {
        roundel_error error;
        planned plan = {0};
        watcher w = {0};
        const roundel_plan_options options = {.progress = {watch, &w}};
        assert_ok(roundel_fabric_parse(one_of_each[i], NULL, &plan.fabric, &error));
        assert_ok(roundel_plan(plan.fabric, &options, &plan.schedule, &error));
        assert_true(w.reports >= 4 && w.done > 0);
        plan_release(plan);
    }
}

TEST(every_planner_serves_the_reductions)
{
    for (size_t i = 0; i < ROUNDEL_LENGTH(one_of_each); i++) {
        const planned plan =
            plan_verified(one_of_each[i], NULL, ROUNDEL_ALLREDUCE, ROUNDEL_MINIMIZE_BUFFERS);
        assert_int_equal(plan_release(plan).rounds, 2 * plan_report(one_of_each[i], NULL).rounds);
    }
}

TEST(a_list_past_the_limit_is_refused)
{
    static const char *const fabrics[] = {"mesh:108x108", "cylinder:600x600", "mesh:23x23x23"};
    for (size_t i = 0; i < ROUNDEL_LENGTH(fabrics); i++) {
        roundel_error error;
        planned plan = {0};
        assert_ok(roundel_fabric_parse(fabrics[i], NULL, &plan.fabric, &error));
        assert_fails(roundel_plan(plan.fabric, NULL, &plan.schedule, &error), ROUNDEL_TOO_LARGE,
                     "the limit is 134217728");
        plan_release(plan);
    }
}

int main(int argc, char **argv)
{
    long_run = is_long_run(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_graphs_take_no_longer_than_a_tree),
        cmocka_unit_test(complete_and_bipartite_graphs_meet_the_bound),
        cmocka_unit_test(tori_with_ten_links_down_are_within_a_round_of_the_bound),
        cmocka_unit_test(grids_with_no_construction_of_their_own_meet_the_bound),
        cmocka_unit_test(every_planner_reports_its_progress),
        cmocka_unit_test(every_planner_serves_the_reductions),
        cmocka_unit_test(a_list_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
