#include "planner/balance.h"

#include "base/arithmetic.h"

#include <string.h>

#define UNREACHED UINT32_MAX

typedef struct {
    const roundel_demand *jobs;
    unsigned ports;
    uint32_t *shares;
    uint32_t capacity; /* of every port: the least that might be enough */
    uint32_t loads[ROUNDEL_MOST_PORTS];

    /* The search for room. A port was reached by moving units of `job` to it from port `from`. */
    uint32_t job[ROUNDEL_MOST_PORTS], from[ROUNDEL_MOST_PORTS], queue[ROUNDEL_MOST_PORTS];
    unsigned reached;
} network;

static uint32_t *share(const network *net, size_t job, uint32_t port)
{
    return &net->shares[job * net->ports + port];
}

/* Reaches the ports that can do a job, and returns the emptiest of them if it has room. */
static uint32_t reach(network *net, size_t job, uint32_t from)
{
    uint32_t roomy = UNREACHED, least = net->capacity;
    for (uint32_t base = 0; base < net->ports; base += 64)
        for (uint64_t bits = net->jobs[job].allowed[base / 64]; bits; bits &= bits - 1) {
            const uint32_t port = base + (uint32_t)__builtin_ctzll(bits);
            if (net->job[port] != UNREACHED)
                continue;
            net->job[port] = (uint32_t)job;
            net->from[port] = from;
            net->queue[net->reached++] = port;
            if (net->loads[port] < least) {
                least = net->loads[port];
                roomy = port;
            }
        }
    return roomy;
}

/* Looks breadth first for a chain of moves that ends at a port with room. */
static uint32_t find_room(network *net, size_t job)
{
    for (; net->reached > 0; net->reached--)
        net->job[net->queue[net->reached - 1]] = UNREACHED;
    uint32_t roomy = reach(net, job, UNREACHED);
    for (unsigned i = 0; roomy == UNREACHED && i < net->reached; i++)
        for (size_t other = job; roomy == UNREACHED && other-- > 0;)
            if (*share(net, other, net->queue[i]) > 0)
                roomy = reach(net, other, net->queue[i]);
    return roomy;
}

/* Moves as much along the chain as it can take, and returns how much that was. */
static uint32_t push(network *net, uint32_t roomy, uint32_t units)
{
    units = ROUNDEL_MIN(units, net->capacity - net->loads[roomy]);
    for (uint32_t port = roomy; net->from[port] != UNREACHED; port = net->from[port])
        units = ROUNDEL_MIN(units, *share(net, net->job[port], net->from[port]));
    for (uint32_t port = roomy; port != UNREACHED; port = net->from[port]) {
        *share(net, net->job[port], port) += units;
        if (net->from[port] != UNREACHED)
            *share(net, net->job[port], net->from[port]) -= units;
    }
    net->loads[roomy] += units;
    return units;
}

void roundel_balance(const roundel_demand *jobs, size_t job_count, unsigned ports, uint32_t *shares)
{
    network net; /* large, so only what is used gets cleared */
    net.jobs = jobs;
    net.ports = ports;
    net.shares = memset(shares, 0, job_count * ports * sizeof *shares);
    net.reached = 0;
    memset(net.loads, 0, ports * sizeof *net.loads);
    memset(net.job, 0xff, ports * sizeof *net.job);
    uint64_t total = 0;
    for (size_t job = 0; job < job_count; job++)
        total += jobs[job].units;
    net.capacity = (uint32_t)roundel_ceil_div(total, ports);

    for (size_t job = 0; job < job_count; job++)
        for (uint32_t left = jobs[job].units; left > 0;) {
            const uint32_t roomy = find_room(&net, job);
            if (roomy != UNREACHED)
                left -= push(&net, roomy, left);
            else /* the ports reached are full, and nothing on them can go elsewhere */
                net.capacity += (uint32_t)roundel_ceil_div(left, ROUNDEL_MAX(net.reached, 1));
        }
}
