#include "lead/urgency.h"

/* The kernel's headers alone: before 2.41 glibc has no sched_setattr, and its sched.h clashes. */
#include <linux/sched.h>
#include <linux/sched/types.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    SHORTEST_SLICE_NS = 100000
};

void roundel_urgency_raise(void)
{
    struct sched_attr current = {0};
    if (syscall(SYS_sched_getattr, 0, &current, sizeof current, 0) != 0 ||
        current.sched_policy != SCHED_NORMAL || current.sched_nice < 0)
        return;
    current.sched_flags = SCHED_FLAG_RESET_ON_FORK;
    struct sched_attr real_time = current;
    real_time.sched_policy = SCHED_RR;
    real_time.sched_priority = 1;
    /* The children of a real-time thread would lose its niceness. */
    if (current.sched_nice == 0 && syscall(SYS_sched_setattr, 0, &real_time, 0) == 0)
        return;
    /* Anyone may ask for short turns, which since Linux 6.12 also come sooner. */
    current.sched_runtime = SHORTEST_SLICE_NS;
    syscall(SYS_sched_setattr, 0, &current, 0);
}
