/* The keeper is the process whose death the kernel passes on to every process of the job. While it
 * lives it reaps them, and passes on SIGTERM. */
#include "lead/helpers.h"
#include "lead/urgency.h"

#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* The warden may have died before we asked to die with it; if so, its end has hung up. */
static void tie_to_warden(int channel)
{
    roundel_helper_require(prctl(PR_SET_PDEATHSIG, SIGKILL) == 0, "prctl", channel);
    if (poll(&(struct pollfd){.fd = channel}, 1, 0) != 0)
        _exit(127);
}

/* Gives the job a /proc that agrees with its process numbers, and shares all other mounts. */
static void mount_proc(int channel)
{
    const bool mounted =
        unshare(CLONE_NEWNS) == 0 && mount(NULL, "/proc", NULL, MS_PRIVATE, NULL) == 0 &&
        mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL) == 0;
    roundel_helper_require(mounted, "mounting /proc", channel);
}

static _Noreturn void become_job(const roundel_job_plan *plan, int channel, int gate)
{
    char fence[24], go;
    snprintf(fence, sizeof fence, "%" PRIu64, plan->fence);
    roundel_helper_require(setenv("ROUNDEL_FENCE", fence, 1) == 0, "setenv", channel);
    setsid();
    if (read(gate, &go, 1) != 1) /* the keeper has died before it could trace us */
        _exit(127);
    if (!plan->command)
        _exit(0);

    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execvp(plan->command[0], plan->command);
    roundel_helper_require(false, "exec", channel);
    _exit(127);
}

static pid_t start_job(const roundel_job_plan *plan, int channel)
{
    int gate[2];
    roundel_helper_require(pipe2(gate, O_CLOEXEC) == 0, "pipe", channel);
    const pid_t job = _Fork();
    roundel_helper_require(job >= 0, "fork", channel);
    if (job == 0) {
        close(gate[1]);
        become_job(plan, channel, gate[0]);
    }
    const long options =
        PTRACE_O_EXITKILL | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE;
    if (plan->containment == ROUNDEL_TRACE)
        roundel_helper_require(ptrace(PTRACE_SEIZE, job, 0L, options) == 0, "ptrace", channel);
    roundel_helper_require(write(gate[1], "", 1) == 1, "write", channel);
    return job;
}

/* Lets a tracee go on as if nobody traced it: with its signal, or stopped if it was told to be. */
static void resume(pid_t tracee, int status)
{
    const int event = status >> 16;
    if (event == PTRACE_EVENT_STOP && WSTOPSIG(status) != SIGTRAP)
        ptrace(PTRACE_LISTEN, tracee, 0L, 0L);
    else
        ptrace(PTRACE_CONT, tracee, 0L, event ? 0L : (long)WSTOPSIG(status));
}

/* Returns whether any process is left. */
static bool reap(pid_t job, int channel)
{
    pid_t pid;
    for (int status; (pid = waitpid(-1, &status, WNOHANG | __WALL)) > 0;) {
        const roundel_job_outcome outcome = {.status = status};
        if (WIFSTOPPED(status))
            resume(pid, status);
        else if (pid == job)
            send(channel, &outcome, sizeof outcome, MSG_NOSIGNAL | MSG_DONTWAIT);
    }
    return pid == 0;
}

static void signal_job(int signal_number)
{
    if (getpid() == 1)
        kill(-1, signal_number); /* all others in our namespace */
    else
        roundel_helper_signal_wards(signal_number);
}

void roundel_keeper_run(const roundel_job_plan *plan, int channel)
{
    tie_to_warden(channel);
    prctl(PR_SET_NAME, "roundel-keeper");
    roundel_urgency_raise();
    if (plan->containment != ROUNDEL_TRACE)
        mount_proc(channel);
    const pid_t job = start_job(plan, channel);

    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGCHLD);
    while (reap(job, channel)) {
        if (sigwaitinfo(&signals, NULL) == SIGTERM) {
            sigdelset(&signals, SIGTERM); /* once: to many programs a second one means "now" */
            signal_job(SIGTERM);
            signal_job(SIGCONT);
        }
    }
    _exit(0);
}
