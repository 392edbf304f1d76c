/* The warden ends the job on time, with no help from the member, and sees all of it dead. */
#include "base/arithmetic.h"
#include "lead/clock.h"
#include "lead/helpers.h"
#include "lead/urgency.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CHANNEL = STDERR_FILENO + 1 /* to the member */
};

enum {
    MEMBER,
    KEEPER,
    SIGNALS,
    SOURCES
};

typedef struct {
    const roundel_job_plan *plan;
    roundel_deadlines deadlines;
    timer_t fuse;
    pid_t keeper;            /* 0 once reaped */
    roundel_time grace_ends; /* ROUNDEL_END_OF_TIME before SIGTERM */
    roundel_job_outcome outcome;
    struct pollfd sources[SOURCES];
} warden;

static void require(bool done, const char *step)
{
    roundel_helper_require(done, step, CHANNEL);
}

/* Leaves the member's files, signal handlers and terminal behind. */
static void detach(int channel)
{
    if (channel != CHANNEL)
        roundel_helper_require(dup3(channel, CHANNEL, O_CLOEXEC) >= 0, "dup3", channel);
    closefrom(CHANNEL + 1);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    setsid();
    prctl(PR_SET_NAME, "roundel-warden");
    roundel_urgency_raise();
    require(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0, "prctl");
}

static bool set_fuse(const warden *self)
{
    const struct itimerspec when = {.it_value = roundel_clock_timespec(self->deadlines.fuse)};
    return timer_settime(self->fuse, TIMER_ABSTIME, &when, NULL) == 0;
}

static void write_setting(const char *path, const char *text)
{
    const int file = open(path, O_WRONLY | O_CLOEXEC);
    require(file >= 0 && dprintf(file, "%s", text) >= 0, path);
    close(file);
}

/* The job stays the user that it is, and has no capability once it runs. */
static void enter_user_namespace(void)
{
    char user[32], group[32];
    snprintf(user, sizeof user, "%u %u 1", geteuid(), geteuid());
    snprintf(group, sizeof group, "%u %u 1", getegid(), getegid());
    require(unshare(CLONE_NEWUSER) == 0, "a user namespace");
    write_setting("/proc/self/setgroups", "deny");
    write_setting("/proc/self/uid_map", user);
    write_setting("/proc/self/gid_map", group);
}

static void start_keeper(warden *self)
{
    if (self->plan->containment == ROUNDEL_USER_NAMESPACE)
        enter_user_namespace();
    if (self->plan->containment != ROUNDEL_TRACE)
        require(unshare(CLONE_NEWPID) == 0, "a PID namespace");

    int ends[2];
    require(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0, "socketpair");
    self->keeper = _Fork();
    require(self->keeper >= 0, "fork");
    if (self->keeper == 0) {
        close(CHANNEL);
        close(ends[0]);
        roundel_keeper_run(self->plan, ends[1]);
    }
    close(ends[1]);
    self->sources[KEEPER].fd = ends[0];
}

static void terminate(warden *self)
{
    if (self->grace_ends != ROUNDEL_END_OF_TIME)
        return;
    self->grace_ends = roundel_clock_now() + self->plan->grace;
    if (self->keeper) {
        kill(self->keeper, SIGTERM);
        kill(self->keeper, SIGCONT);
    }
}

static void read_member(warden *self)
{
    ssize_t size;
    for (roundel_deadlines next; (size = recv(CHANNEL, &next, sizeof next, 0)) == sizeof next;)
        self->deadlines = next;
    set_fuse(self);
    if (size == 0 || errno != EAGAIN) {
        self->sources[MEMBER].fd = -1;
        terminate(self);
    }
}

/* The first report is of the job's first process. Whatever that leaves behind must go too. */
static void read_keeper(warden *self)
{
    roundel_job_outcome report;
    if (recv(self->sources[KEEPER].fd, &report, sizeof report, MSG_DONTWAIT) == sizeof report) {
        report.forced = self->outcome.forced;
        self->outcome = report;
    }
    self->sources[KEEPER].fd = -1;
    terminate(self);
}

static void read_signal(warden *self)
{
    struct signalfd_siginfo signal;
    if (read(self->sources[SIGNALS].fd, &signal, sizeof signal) > 0 && signal.ssi_signo == SIGTERM)
        terminate(self);
}

/* Returns whether any child is left. Orphans come to us, so with none the whole job is dead. */
static bool reap(warden *self)
{
    pid_t pid;
    while ((pid = waitpid(-1, NULL, WNOHANG | __WALL)) > 0)
        if (pid == self->keeper)
            self->keeper = 0;
    if (pid == 0 && !self->keeper)
        roundel_helper_signal_wards(SIGKILL); /* any that asked the kernel not to be traced */
    return pid == 0;
}

/* Does what is due, and returns when to look again. */
static roundel_time enforce(warden *self, roundel_time now)
{
    if (now >= self->deadlines.stop)
        terminate(self);
    if (self->grace_ends == ROUNDEL_END_OF_TIME)
        return self->deadlines.stop;
    const roundel_time kill_at = ROUNDEL_MIN(self->grace_ends, self->deadlines.kill);
    if (now < kill_at)
        return kill_at;
    if (self->keeper) {
        kill(self->keeper, SIGKILL);
        self->outcome.forced = true;
    }
    return now + ROUNDEL_SECOND;
}

static void watch(warden *self)
{
    static void (*const read_source[SOURCES])(warden *) = {read_member, read_keeper, read_signal};
    while (reap(self)) {
        const roundel_time now = roundel_clock_now();
        const struct timespec timeout = roundel_clock_timespec(enforce(self, now) - now);
        if (ppoll(self->sources, SOURCES, &timeout, NULL) <= 0)
            continue;
        for (int i = 0; i < SOURCES; i++)
            if (self->sources[i].revents)
                read_source[i](self);
    }
    if (self->sources[KEEPER].fd >= 0)
        read_keeper(self);
}

void roundel_warden_run(const roundel_job_plan *plan, int channel)
{
    detach(channel);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGCHLD);
    warden self = {
        .plan = plan,
        .deadlines = plan->deadlines,
        .grace_ends = ROUNDEL_END_OF_TIME,
        .outcome.status = W_EXITCODE(0, SIGKILL), /* unless the keeper lives to tell */
        .sources = {[MEMBER] = {.fd = CHANNEL, .events = POLLIN},
                    [KEEPER] = {.events = POLLIN},
                    [SIGNALS] = {.fd = signalfd(-1, &signals, SFD_CLOEXEC), .events = POLLIN}}};
    require(self.sources[SIGNALS].fd >= 0, "signalfd");

    struct sigevent death = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGKILL};
    require(timer_create(ROUNDEL_CLOCK, &death, &self.fuse) == 0 && set_fuse(&self), "a timer");
    errno = ETIME;
    require(roundel_clock_now() < self.deadlines.stop, "the lease");
    start_keeper(&self);
    watch(&self);

    self.outcome.seen_dead = true;
    send(CHANNEL, &self.outcome, sizeof self.outcome, MSG_NOSIGNAL);
    _exit(0);
}
