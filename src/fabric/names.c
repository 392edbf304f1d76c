/* What users call nodes. */
#include "base/error.h"
#include "base/number.h"
#include "fabric/fabric.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Not tolower, whose locale could number the nodes differently from rank to rank. */
static int folded(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c;
}

int roundel_name_compare(const char *a, const char *b)
{
    for (; *a || *b; a++, b++) {
        if (is_digit(*a) && is_digit(*b)) {
            const size_t a_digits = strspn(a, "0123456789"), b_digits = strspn(b, "0123456789");
            if (a_digits != b_digits)
                return a_digits < b_digits ? -1 : 1;
        }
        if (folded(*a) != folded(*b))
            return folded(*a) - folded(*b);
    }
    return 0;
}

static int compare_with_name(const void *text, const void *name)
{
    return roundel_name_compare(text, ((const roundel_name *)name)->text);
}

static uint32_t look_up(const roundel_fabric *graph, const char *text)
{
    const roundel_name *found =
        bsearch(text, graph->names, graph->places, sizeof *graph->names, compare_with_name);
    return found ? (uint32_t)(found - graph->names) : ROUNDEL_NO_NODE;
}

uint32_t roundel_fabric_find_place(const roundel_fabric *fabric, const char *name)
{
    const uint32_t named = fabric->names ? look_up(fabric, name) : ROUNDEL_NO_NODE;
    uint64_t number;
    if (named != ROUNDEL_NO_NODE ||
        roundel_number_parse(name, "node", 0, UINT64_MAX, &number, NULL) != ROUNDEL_OK)
        return named;
    if (!fabric->names)
        return number < fabric->places ? (uint32_t)number : ROUNDEL_NO_NODE;
    roundel_name plain;
    sprintf(plain.text, "%" PRIu64, number);
    return look_up(fabric, plain.text);
}

roundel_status roundel_fabric_find(const roundel_fabric *fabric, const char *name, uint32_t *node,
                                   roundel_error *error)
{
    const uint32_t place = roundel_fabric_find_place(fabric, name);
    if (place == ROUNDEL_NO_NODE)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "%s has no node '%.60s'", fabric->name, name);
    *node = fabric->node_at ? fabric->node_at[place] : place;
    if (*node == ROUNDEL_NO_NODE)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "node '%.60s' is down", name);
    return ROUNDEL_OK;
}

roundel_name roundel_fabric_node_name(const roundel_fabric *fabric, uint32_t node)
{
    roundel_name name = {"none"};
    if (node >= fabric->nodes)
        return name;
    const uint32_t place = roundel_fabric_place(fabric, node);
    if (fabric->names)
        return fabric->names[place];
    sprintf(name.text, "%" PRIu32, place);
    return name;
}
