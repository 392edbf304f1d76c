/* A node's moves as a graph of tasks, for consumers that know dependencies but no rounds.
 *
 * Nodes that translations map onto each other share one list, which is made for the first of them
 * and names nodes and packets as that one sees them. */
#ifndef ROUNDEL_FORMATS_TASKS_H
#define ROUNDEL_FORMATS_TASKS_H

#include <roundel/steps.h>

#define ROUNDEL_NO_TASK UINT32_MAX

typedef struct {
    uint32_t round, peer, packet;
    uint32_t first_need;
    uint16_t port;
    uint8_t first_part, part_count;
    bool sends, adds;
} roundel_task;

/* Start with all zero but the schedule. */
typedef struct {
    const roundel_schedule *schedule;
    uint32_t listed_node; /* whose list this is */
    uint32_t *images;     /* what each node or packet of the list is for the node being visited */

    /* Both ends of a link list its tasks in the same order, and a task comes after its needs. */
    roundel_task *list;
    size_t count, capacity;

    /* For each part of each task, the earlier task that last received that part. With
     * ROUNDEL_NO_TASK the node has at most its own input. */
    uint32_t *needs;
    size_t need_count, need_capacity;

    roundel_steps *steps;
    uint32_t *writers; /* by packet and part */
} roundel_tasks;

roundel_status roundel_tasks_visit(roundel_tasks *tasks, uint32_t node, roundel_error *error);

void roundel_tasks_free(roundel_tasks *tasks);

#endif
