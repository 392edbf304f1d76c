#include "lead/urgency.h"

/* The kernel's headers alone: before 2.41 glibc has no sched_setattr, and its sched.h clashes. */
#include <linux/sched.h>
#include <linux/sched/types.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    SHORTEST_SLICE_NS = 100000
};

/* Not real-time priority: with that, killing and reaping a job stalled every other process of a
 * busy host for a second at a time. */
void roundel_urgency_raise(void)
{
    struct sched_attr wish = {0};
    if (syscall(SYS_sched_getattr, 0, &wish, sizeof wish, 0) != 0 ||
        wish.sched_policy != SCHED_NORMAL || wish.sched_nice < 0)
        return;
    wish.sched_flags = SCHED_FLAG_RESET_ON_FORK;
    wish.sched_runtime = SHORTEST_SLICE_NS;
    syscall(SYS_sched_setattr, 0, &wish, 0);
}
