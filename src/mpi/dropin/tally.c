/* How many calls took each route. */
#include "mpi/comm.h"
#include "mpi/dropin/dropin.h"

#include <stdio.h>

enum {
#define ROUTE_INDEX(name, text) INDEX_OF_##name,
    ROUNDEL_ROUTES(ROUTE_INDEX) ROUTES
};

static atomic_ullong tally[ROUNDEL_CALLS][ROUTES];

void roundel_dropin_count(roundel_call call, roundel_route route)
{
    atomic_fetch_add_explicit(&tally[call][route], 1, memory_order_relaxed);
}

void roundel_dropin_report(void)
{
    static const char *const names[ROUNDEL_CALLS] = {
        [ROUNDEL_CALL_ALLGATHER] = "MPI_Allgather",
        [ROUNDEL_CALL_REDUCE_SCATTER_BLOCK] = "MPI_Reduce_scatter_block",
        [ROUNDEL_CALL_REDUCE_SCATTER] = "MPI_Reduce_scatter",
        [ROUNDEL_CALL_ALLREDUCE] = "MPI_Allreduce",
    };
    unsigned long long calls = 0, served = 0;
    for (roundel_call call = 0; call < ROUNDEL_CALLS; call++)
        for (unsigned route = 0; route < ROUTES; route++) {
            calls += tally[call][route];
            served += roundel_route_is_served(route) ? tally[call][route] : 0;
        }
    fprintf(stderr, "roundel: served %llu of rank 0's %llu calls\n", served, calls);
    for (roundel_call call = 0; call < ROUNDEL_CALLS; call++)
        for (unsigned route = 0; route < ROUTES; route++)
            if (tally[call][route] > 0)
                fprintf(stderr, "roundel:   %s: %llu %s %s\n", names[call], tally[call][route],
                        roundel_route_is_served(route) ? "served by" : "passed on:",
                        roundel_route_text(route));
}
