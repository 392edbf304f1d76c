/* The member's end of the chain. */
#include "lead/job.h"

#include "base/error.h"
#include "lead/clock.h"
#include "lead/helpers.h"

#include <errno.h>
#include <limits.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define TRIAL_LEASE (60 * ROUNDEL_SECOND)

int roundel_job_start(roundel_job *job, const roundel_job_plan *plan)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;

    /* The helpers are born with all signals blocked, so one that comes during the spawn waits. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t warden = fork();
    if (warden == 0)
        roundel_warden_run(plan, ends[1]);
    const int failure = warden < 0 ? errno : 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    close(ends[1]);
    if (failure)
        close(ends[0]);
    else
        *job = (roundel_job){warden, ends[0]};
    return failure;
}

/* If this fails the old deadlines stand, which is safe. */
void roundel_job_extend(const roundel_job *job, roundel_deadlines deadlines)
{
    if (job->warden)
        send(job->channel, &deadlines, sizeof deadlines, MSG_NOSIGNAL);
}

void roundel_job_stop(const roundel_job *job)
{
    if (job->warden)
        kill(job->warden, SIGTERM);
}

roundel_job_outcome roundel_job_finish(roundel_job *job)
{
    roundel_job_outcome outcome;
    ssize_t size = recv(job->channel, &outcome, sizeof outcome, 0);
    if (size < 0 && errno == ECONNRESET) /* it left deadlines unread; that error comes first */
        size = recv(job->channel, &outcome, sizeof outcome, 0);
    close(job->channel);
    *job = (roundel_job){0};
    return size == sizeof outcome ? outcome : (roundel_job_outcome){.seen_dead = false};
}

static bool is_program(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && access(path, X_OK) == 0;
}

/* As execvp will, so that a typing error shows now and not at the first failover. */
static bool finds_program(const char *name)
{
    if (strchr(name, '/'))
        return is_program(name);
    const char *folders = getenv("PATH");
    for (const char *folder = folders ? folders : "/bin:/usr/bin";; folder++) {
        const int length = (int)strcspn(folder, ":");
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s%s%s", length, folder, length ? "/" : "", name);
        if (is_program(path))
            return true;
        folder += length;
        if (!*folder)
            return false;
    }
}

static bool has_capabilities(void)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = {0};
    return syscall(SYS_capget, &header, sets) != 0 || sets[0].permitted || sets[1].permitted;
}

static roundel_job_outcome try_out(roundel_containment containment)
{
    const roundel_job_plan trial = {.containment = containment,
                                    .grace = TRIAL_LEASE,
                                    .deadlines =
                                        roundel_deadlines_from(roundel_clock_now(), TRIAL_LEASE)};
    roundel_job job = {0};
    const int failure = roundel_job_start(&job, &trial);
    if (failure)
        return (roundel_job_outcome){.failure = failure, .step = "fork"};
    while (waitpid(job.warden, NULL, 0) < 0 && errno == EINTR)
        continue;
    return roundel_job_finish(&job);
}

roundel_status roundel_job_prepare(roundel_job_plan *plan, unsigned allowed, roundel_error *error)
{
    const char *name = plan->command[0];
    if (!finds_program(name))
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "cannot run '%.200s': %s", name,
                            is_program(name)          ? "it is not on PATH; put ./ before it"
                            : access(name, F_OK) == 0 ? "it is not an executable file"
                                                      : "no such program");
    if (has_capabilities()) /* a user namespace would take them from the job */
        allowed &= ~(unsigned)ROUNDEL_USER_NAMESPACE;

    roundel_job_outcome outcome = {0};
    for (unsigned way = 1; way <= ROUNDEL_TRACE; way *= 2) {
        if (!(allowed & way))
            continue;
        plan->containment = (roundel_containment)way;
        outcome = try_out(plan->containment);
        if (outcome.seen_dead && !outcome.failure && outcome.status == 0)
            return ROUNDEL_OK;
    }
    return roundel_fail(error, ROUNDEL_FAILED,
                        "cannot make sure that a job dies here, which takes a PID namespace or "
                        "ptrace (%s: %s)",
                        outcome.failure ? outcome.step : "the trial",
                        outcome.failure ? strerror(outcome.failure) : "killed");
}
