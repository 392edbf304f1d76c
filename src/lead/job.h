/* Runs a command so that it and all its descendants die by a deadline, whichever of our own
 * processes are killed or stopped, and with no privilege.
 *
 *   member -- deadlines --> warden --> keeper --> job --> ...
 *
 * Each link of the chain of death is the kernel's, and works on stopped processes too:
 *   1. The warden owns the fuse, a timer that sends it SIGKILL. Only a renewal puts that off.
 *   2. The keeper gets SIGKILL when the warden dies (PR_SET_PDEATHSIG).
 *   3. The job's processes get SIGKILL when the keeper dies, since it is the first process of their
 *      PID namespace, or else their tracer (PTRACE_O_EXITKILL).
 * It takes two helpers because the first process of a namespace ignores its own timer's SIGKILL. */
#ifndef ROUNDEL_LEAD_JOB_H
#define ROUNDEL_LEAD_JOB_H

#include "lease/timing.h"

#include <roundel/base.h>
#include <sys/types.h>

/* In order of preference. */
typedef enum {
    ROUNDEL_PID_NAMESPACE = 1,  /* needs CAP_SYS_ADMIN */
    ROUNDEL_USER_NAMESPACE = 2, /* the same, inside a user namespace */
    ROUNDEL_TRACE = 4
} roundel_containment;

typedef struct {
    char *const *command; /* NULL for a trial, which does all but run one */
    roundel_containment containment;
    roundel_time grace; /* from SIGTERM to SIGKILL, while the lease lasts */
    uint64_t fence;
    roundel_deadlines deadlines;
} roundel_job_plan;

typedef struct {
    bool seen_dead; /* every process of it; false if the warden was killed first */
    bool forced;    /* SIGTERM was not enough */
    int status;     /* of its first process, as from waitpid */
    int failure;    /* the errno of `step`, if it never ran */
    char step[24];
} roundel_job_outcome;

typedef struct {
    pid_t warden; /* 0 while there is no job */
    int channel;
} roundel_job;

/* Checks that the plan's command exists, and sets its containment to the first of the `allowed`
 * ones that works here. There is no way to run a job without one. */
roundel_status roundel_job_prepare(roundel_job_plan *plan, unsigned allowed, roundel_error *error);

/* Returns errno. Failures after the first fork show in the outcome instead. */
int roundel_job_start(roundel_job *job, const roundel_job_plan *plan);

/* None of these blocks. */
void roundel_job_extend(const roundel_job *job, roundel_deadlines deadlines);
void roundel_job_stop(const roundel_job *job);

/* Call it once the warden has been reaped. */
roundel_job_outcome roundel_job_finish(roundel_job *job);

#endif
