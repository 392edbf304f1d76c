/* Preloaded under MPICH, whose ranks never give up the processor while they wait. With more ranks
 * than cores, each message would otherwise cost a time slice. */
#include <dlfcn.h>
#include <sched.h>

__attribute__((visibility("default"))) unsigned ucp_worker_progress(void *worker);

unsigned ucp_worker_progress(void *worker)
{
    static _Thread_local unsigned (*next)(void *);
    if (!next)
        *(void **)&next = dlsym(RTLD_NEXT, "ucp_worker_progress");
    const unsigned events = next(worker);
    if (events == 0)
        sched_yield();
    return events;
}
