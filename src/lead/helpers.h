/* The two processes between a member and its job; job.h has the picture. Both are forks of the
 * member, keep all signals blocked, and report upwards with a roundel_job_outcome.
 * They fork with _Fork: libuv's handler for fork would close descriptors that are now theirs. */
#ifndef ROUNDEL_LEAD_HELPERS_H
#define ROUNDEL_LEAD_HELPERS_H

#include "lead/job.h"

_Noreturn void roundel_warden_run(const roundel_job_plan *plan, int channel);
_Noreturn void roundel_keeper_run(const roundel_job_plan *plan, int channel);

/* Unless `done`, reports errno as the failure of `step`, and exits. Only for steps before the job
 * runs, so that there is nothing to see dead. */
void roundel_helper_require(bool done, const char *step, int channel);

/* Signals every child and tracee of the caller. */
void roundel_helper_signal_wards(int signal_number);

#endif
