#include "base/array.h"
#include "base/random.h"
#include "fabric/fabric.h"
#include "support/scratch.h"

static roundel_error error;
static roundel_fabric *fabric;

static roundel_status parse(const char *text, const char *down)
{
    roundel_fabric_free(fabric);
    fabric = NULL;
    return roundel_fabric_parse(text, down, &fabric, &error);
}

static roundel_status parse_graph(const char *rows, const char *down)
{
    return parse(scratch_file("graph:", rows), down);
}

static void assert_neighbor(const char *name, unsigned port, const char *expected)
{
    uint32_t node;
    assert_ok(roundel_fabric_find(fabric, name, &node, &error));
    const roundel_name found =
        roundel_fabric_node_name(fabric, roundel_fabric_neighbor(fabric, node, port));
    assert_string_equal(found.text, expected);
}

TEST(sizes_may_be_typed_in_many_ways)
{
    static const char *const forms[] = {"4x6",     "4X6", "4×6",        "4,6",
                                        " 4 x 6 ", "4*6", "Torus: 04x6"};
    for (size_t i = 0; i < ROUNDEL_LENGTH(forms); i++) {
        assert_ok(parse(forms[i], NULL));
        assert_string_equal(roundel_fabric_name(fabric), "torus:4x6");
    }
}

TEST(bad_fabrics_are_named)
{
    static const char *const bad[] = {"0x4",   "4x",  "x4",     "",     "4x-4",
                                      "4.5x4", "4y4", "ring:4", "mesh:"};
    for (size_t i = 0; i < ROUNDEL_LENGTH(bad); i++)
        assert_fails(parse(bad[i], NULL), ROUNDEL_BAD_INPUT, bad[i]);
    static const char *const huge[] = {"4294967297x1", "65536x65536", "99999999999999999999999x2",
                                       "2x2x2x2x2x2x2x2x2x2x2x2x2"};
    for (size_t i = 0; i < ROUNDEL_LENGTH(huge); i++)
        assert_fails(parse(huge[i], NULL), ROUNDEL_TOO_LARGE, "limit");
    assert_fails(parse("200x200", "0-1"), ROUNDEL_TOO_LARGE, "limit");
}

TEST(ports_step_up_and_down_each_axis)
{
    assert_ok(parse("cylinder:3x4", NULL));
    assert_neighbor("0", 0, "4");
    assert_neighbor("0", 1, "none");
    assert_neighbor("0", 2, "1");
    assert_neighbor("0", 3, "3");
    assert_ok(parse("1x2", NULL));
    assert_neighbor("0", 0, "none");
    assert_neighbor("0", 2, "1");
    assert_neighbor("0", 3, "1");
}

enum {
    SMALL = 6 * 6 * 6
};

static void find_distances(uint32_t root, uint32_t *distance)
{
    uint32_t queue[SMALL] = {root}, queued = 1;
    memset(distance, 0, SMALL * sizeof *distance);
    for (uint32_t i = 0; i < queued; i++)
        for (unsigned port = 0; port < roundel_fabric_ports(fabric, queue[i]); port++) {
            const uint32_t next = roundel_fabric_neighbor(fabric, queue[i], port);
            if (next != ROUNDEL_NO_NODE && next != root && distance[next] == 0) {
                distance[next] = distance[queue[i]] + 1;
                queue[queued++] = next;
            }
        }
}

/* The definition, for every node and distance. */
static void assert_measures(void)
{
    uint32_t bound = 0, diameter = 0, distance[SMALL];
    uint64_t links = 0;
    for (uint32_t root = 0; root < fabric->nodes; root++) {
        const unsigned degree = roundel_fabric_degree(fabric, root);
        links += degree;
        find_distances(root, distance);
        for (uint32_t d = 1, far = 1; far > 0; d++) {
            far = 0;
            for (uint32_t node = 0; node < fabric->nodes; node++)
                far += distance[node] >= d;
            if (far > 0 && d > diameter)
                diameter = d;
            if (far > 0 && d - 1 + (far + degree - 1) / degree > bound)
                bound = d - 1 + (far + degree - 1) / degree;
        }
    }
    assert_int_equal(roundel_fabric_bound(fabric), bound);
    assert_int_equal(roundel_fabric_diameter(fabric), diameter);
    assert_int_equal(fabric->link_count, links);
}

TEST(bounds_match_their_definition)
{
    static const char *const kinds[] = {"torus", "mesh", "cylinder"};
    roundel_random random = {7};
    for (unsigned shape = 0; shape < 3 * SMALL; shape++) {
        char text[32], down[32];
        sprintf(text, "%s:%ux%ux%u", kinds[shape / SMALL], shape % 6 + 1, shape / 6 % 6 + 1,
                shape / 36 % 6 + 1);
        assert_ok(parse(text, NULL));
        assert_measures();
        const uint32_t nodes = fabric->nodes;
        sprintf(down, "%u,%u:4", (unsigned)roundel_random_below(&random, nodes),
                (unsigned)roundel_random_below(&random, nodes));
        if (parse(text, down) == ROUNDEL_OK)
            assert_measures();
    }
}

TEST(what_is_down_is_gone_and_the_rest_keep_their_names)
{
    assert_ok(parse("3x4", "5, 0 - 1,11:0"));
    assert_int_equal(roundel_fabric_nodes(fabric), 11);
    assert_neighbor("6", 2, "7");
    assert_neighbor("6", 3, "none");
    assert_neighbor("1", 3, "none");
    assert_neighbor("3", 1, "none");
    uint32_t node;
    assert_fails(roundel_fabric_find(fabric, "5", &node, &error), ROUNDEL_BAD_INPUT, "is down");
    assert_fails(parse("3x4", "0-5"), ROUNDEL_BAD_INPUT, "'0-5'");
    assert_fails(parse("3x4", "12"), ROUNDEL_BAD_INPUT, "'12'");
    assert_fails(parse("mesh:3x3", "5,7"), ROUNDEL_BAD_INPUT, "node '8' is cut off");
    assert_fails(parse("mesh:3x3", "1,3"), ROUNDEL_BAD_INPUT, "node '0' is cut off");
    assert_fails(parse("1x1", "0"), ROUNDEL_BAD_INPUT, "every node");
}

TEST(graphs_number_their_nodes_in_natural_order)
{
    assert_ok(parse_graph("a,b\ngpu-10,gpu-2\ngpu-2,a\na,b\nb,gpu-10\nb,gpu-10\n", "gpu-2-a"));
    static const char *const order[] = {"a", "b", "gpu-2", "gpu-10"};
    for (uint32_t node = 0; node < 4; node++) {
        const roundel_name name = roundel_fabric_node_name(fabric, node);
        assert_string_equal(name.text, order[node]);
    }
    assert_neighbor("GPU-10", 2, "b");
    assert_neighbor("a", 0, "none");
    assert_measures();

    assert_ok(parse_graph("a,b\n10,9.0\n09,1\n", NULL));
    assert_int_equal(roundel_fabric_nodes(fabric), 3);
    assert_neighbor("1.0", 0, "9");
}

TEST(ambiguous_graphs_are_refused)
{
    assert_fails(parse_graph("a,b\nx,y\ny,x\n", NULL), ROUNDEL_BAD_INPUT, "in reverse");
    assert_fails(parse_graph("a,b\nx,y\nY,z\n", NULL), ROUNDEL_BAD_INPUT, "letter case");
    assert_fails(parse_graph("a,b\nx,y\nz,z\n", NULL), ROUNDEL_BAD_INPUT, ":3: node 'z'");
    assert_fails(parse_graph("a,b\n1,01\n", NULL), ROUNDEL_BAD_INPUT, "itself");
    assert_fails(parse_graph("a,b\nx,y\nz\n", NULL), ROUNDEL_BAD_INPUT, ":3: a link needs two");
    assert_fails(parse_graph("a,b\nx,y\ny,z\nv,w\n", NULL), ROUNDEL_BAD_INPUT, "'v' is cut off");
    assert_fails(parse_graph("a;b\n1;1.003\n", NULL), ROUNDEL_BAD_INPUT, "'1.003' is not a whole");
    assert_fails(parse_graph("a,b\n", NULL), ROUNDEL_BAD_INPUT, "no links");
    assert_fails(parse_graph("a,b\nx,y-z\nx-y,z\nx,z\n", "x-y-z"), ROUNDEL_BAD_INPUT,
                 "more than one");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_may_be_typed_in_many_ways),
        cmocka_unit_test(bad_fabrics_are_named),
        cmocka_unit_test(ports_step_up_and_down_each_axis),
        cmocka_unit_test(bounds_match_their_definition),
        cmocka_unit_test(what_is_down_is_gone_and_the_rest_keep_their_names),
        cmocka_unit_test(graphs_number_their_nodes_in_natural_order),
        cmocka_unit_test(ambiguous_graphs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
