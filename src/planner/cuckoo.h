/* The broadcast tree of a torus with many axes, with one buffer, grown by random eviction.
 *
 * A *slot* is a lane in a round, and holds the node that is informed there. An empty slot is a
 * *hole*. If it can reach no open node, it takes a leaf from another slot, and that is the hole
 * from then on. As in Pagh and Rodler's cuckoo hashing, such a walk soon ends if each step has
 * enough choices: about a third of the nodes are leaves, so eight lanes suffice. */
#ifndef ROUNDEL_PLANNER_CUCKOO_H
#define ROUNDEL_PLANNER_CUCKOO_H

#include "base/error.h"
#include "planner/front.h"

/* Sets `*found` if it informs all nodes at the bound. Then `moves` holds the way, by round
 * and lane. If it gives up, it does so in time linear in the nodes. */
roundel_status roundel_cuckoo_search(const roundel_fabric *torus, const roundel_snake *snake,
                                     roundel_progress progress, roundel_arc *moves, bool *found,
                                     roundel_error *error);

#endif
